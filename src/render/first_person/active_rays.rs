//! The heights that the rays of a slice can still reach, as masks.

use glam::{BVec4A, Vec4};

use super::math::{Float, round, round_small};
use super::ray_set::MAX_RAYS;
use super::rays::Rays;
use crate::space::CHUNK_HEIGHT;
use crate::world::HeightMask;

/// A block's height in its chunk: from -1, for anything below the chunk, to 64.
pub type Level = i8;

const LOWEST: f32 = -1.0;
pub const HIGHEST: f32 = CHUNK_HEIGHT as f32;

/// Two masks for each level, indexed by its byte: the heights from that level up, and the heights from that level down.
static HEIGHTS: [[HeightMask; 256]; 2] = {
    let mut masks = [[0; 256]; 2];
    let mut level = 0;
    while level <= CHUNK_HEIGHT as usize {
        masks[0][level] = HeightMask::MAX.unbounded_shl(level as u32);
        masks[1][level] = !HeightMask::MAX.unbounded_shl(level as u32 + 1);
        level += 1;
    }
    masks[0][255] = HeightMask::MAX;
    masks
};

/// The level of a `height` that is counted from the middle of the lowest block.
#[inline(always)]
pub fn level(height: f32) -> Level {
    round(height.clamped(LOWEST, HIGHEST)) as Level
}

#[inline(always)]
pub fn between(low: Level, high: Level) -> HeightMask {
    HEIGHTS[0][usize::from(low as u8)] & HEIGHTS[1][usize::from(high as u8)]
}

/// The rays that are still going, and the slopes of the outermost.
#[derive(Clone, Copy)]
pub struct ActiveRays {
    /// The rays in water that see this far.
    pub wet: u64,
    /// The lowest and the highest slope out of water, and then the lowest and the highest in water.
    slopes: Vec4,
    /// Which of `slopes` diverge with distance.
    widens: BVec4A,
}

impl ActiveRays {
    #[inline(always)]
    pub fn new(rays: &Rays, distance: f32) -> Self {
        let outermost = |set: u64| {
            let (first, last) = (set.trailing_zeros() as usize % MAX_RAYS, (set | 1).ilog2() as usize);
            if set == 0 { (1e30, -1e30) } else { (rays.slopes[first], rays.slopes[last]) }
        };
        // Rays that see no further in water are left out here, and ended when the slice is finished.
        let wet = if distance > rays.water_end { 0 } else { rays.wet };
        let dry_slopes = outermost(rays.dry);
        let wet_slopes = outermost(wet);
        let slopes = Vec4::new(dry_slopes.0, dry_slopes.1, wet_slopes.0, wet_slopes.1);
        Self { wet, slopes, widens: (slopes * Vec4::new(1.0, -1.0, 1.0, -1.0)).cmplt(Vec4::ZERO) }
    }

    /// The extreme heights that the rays reach between two distances, in the order of `slopes`.
    #[inline(always)]
    pub fn heights(&self, eye: f32, near: f32, far: f32) -> Vec4 {
        eye + self.slopes * Vec4::select(self.widens, Vec4::splat(far), Vec4::splat(near))
    }

    /// The levels that the rays out of water may pass between two distances, and the levels for the rays in water.
    /// `eye` is counted as in [`level`].
    #[inline(always)]
    pub fn reach(&self, eye: f32, near: f32, far: f32) -> (HeightMask, HeightMask) {
        let heights = self.heights(eye, near, far);
        let levels = round_small(heights.max(Vec4::splat(LOWEST)).min(Vec4::splat(HIGHEST)));
        (between(levels[0], levels[1]), between(levels[2], levels[3]))
    }
}
