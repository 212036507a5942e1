//! The patches in which the blocks and plants of cave biomes lie.

use glam::dvec2;

use crate::content::{GroundPatch, State};
use crate::space::BlockPos;
use crate::worldgen::noise_field::NoiseField;
use crate::worldgen::rng::PositionalRng;

/// A list of a biome. Each entry of each list has a pattern of its own.
#[derive(Clone, Copy)]
pub enum CaveList {
    Floor,
    Lining,
    Pools,
    Plants,
    HangingPlants,
    WallPlants,
    SurfaceBiomePlants,
}

/// No list has more entries than this.
const PATTERNS_IN_LIST: usize = 32;

pub struct CavePatterns(NoiseField);

impl CavePatterns {
    pub fn new(rng: PositionalRng) -> Self {
        Self(NoiseField::new(rng.named("cave patterns"), 12.0, 1))
    }

    /// Whether `pos` is in a patch of the `entry`th pattern of `list`, whose patches cover `share` of all places.
    #[inline]
    pub fn covers(&self, list: CaveList, entry: usize, share: f64, pos: BlockPos) -> bool {
        // The pattern is sheared with height, so that it makes no upright stripes on walls.
        let point = dvec2(pos.x.into(), pos.z.into()) + dvec2(0.6, 0.45) * f64::from(pos.y);
        self.0.covers(point, list as usize * PATTERNS_IN_LIST + entry, share)
    }

    /// The block of the first of `patches` that covers `pos`.
    #[inline]
    pub fn patch(&self, list: CaveList, patches: &[GroundPatch], pos: BlockPos) -> Option<&'static State> {
        let mut entries = patches.iter().enumerate();
        entries.find(|(entry, patch)| self.covers(list, *entry, patch.share, pos)).map(|(_, patch)| patch.state)
    }
}
