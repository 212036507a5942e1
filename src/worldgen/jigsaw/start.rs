//! Choosing where a jigsaw structure starts, by the land alone.

use glam::{DVec2, IVec2, dvec2, ivec2};

use super::{CELL, INFLUENCE, START_MARGIN, cell_at};
use crate::content::{JigsawStructure, StructureRing};
use crate::space::{BlockPos, Heights, Region};
use crate::worldgen::landscape::Landscape;
use crate::worldgen::rings::ring;
use crate::worldgen::rng::PositionalRng;
use crate::worldgen::site::Site;

/// The places that are tried for one kind of structure, and the kinds that are tried in a cell.
const PLACES: usize = 10;
const KINDS: usize = 3;
const PLACES_ON_RING: usize = 40;
/// How many of the 16 samples on the rim of the level land may be steep or wet.
const ROUGH_SAMPLES: usize = 4;

#[derive(Clone, Copy)]
pub struct JigsawStart {
    pub structure: &'static JigsawStructure,
    /// The block just above the ground, in the middle of the first piece.
    pub pos: BlockPos,
}

impl JigsawStart {
    fn new(structure: &'static JigsawStructure, site: &Site) -> Self {
        Self { structure, pos: BlockPos::new(site.x, site.surface() + 1, site.z) }
    }

    pub fn point(&self) -> IVec2 {
        ivec2(self.pos.x, self.pos.z)
    }

    pub(super) fn cell(&self) -> IVec2 {
        cell_at(self.point())
    }

    /// Where the pieces may be, at any height.
    pub(super) fn room(&self) -> Region {
        self.around(0)
    }

    /// Where the pieces may change anything, at any height.
    pub(super) fn influence(&self) -> Region {
        self.around(INFLUENCE)
    }

    fn around(&self, margin: i32) -> Region {
        let corner = self.cell() * CELL;
        let min = (self.point() - self.structure.reach).max(corner + INFLUENCE) - margin;
        let max = (self.point() + self.structure.reach).min(corner + CELL - 1 - INFLUENCE) + margin;
        Region {
            min: BlockPos::new(min.x, Heights::ALL.bottom(), min.y),
            max: BlockPos::new(max.x, Heights::ALL.top(), max.y),
        }
    }
}

pub fn in_cell(
    land: &dyn Landscape,
    structures: &[&'static JigsawStructure],
    cell: IVec2,
    rng: PositionalRng,
) -> Option<JigsawStart> {
    let mut rng = rng.at(cell.x, cell.y);
    for _ in 0..KINDS {
        // One roll chooses for several places, so that a structure which is hard to please keeps its share.
        let kind_rng = rng.named("kind");
        for _ in 0..PLACES {
            let inside = START_MARGIN..=CELL - 1 - START_MARGIN;
            let at = land.start_in(cell, cell * CELL + ivec2(rng.within(&inside), rng.within(&inside)))?;
            let site = land.site(at.x, at.y);
            let suitable = structures.iter().filter(|one| one.ring.is_none() && is_in_biome(one, &site));
            let mut roll = kind_rng;
            if let Some(structure) = roll.choose_weighted(suitable, |one| one.weight)
                && is_level(land, &site, structure.level_radius)
            {
                return Some(JigsawStart::new(structure, &site));
            }
        }
    }
    None
}

pub fn on_rings(land: &dyn Landscape, structures: &[&'static JigsawStructure], rng: PositionalRng) -> Vec<JigsawStart> {
    let mut starts: Vec<JigsawStart> = Vec::new();
    for &structure in structures {
        let Some(StructureRing { count, distance }) = &structure.ring else { continue };
        let mut rng = rng.named(&structure.name);
        let first_turn = rng.fraction();
        for number in 0..*count {
            // The first place is taken if none is dry, and the first dry place if none is level.
            let mut best: Option<Site> = None;
            for _ in 0..PLACES_ON_RING {
                let turn = first_turn + (f64::from(number) + rng.fraction() * 0.7) / f64::from(*count);
                let aim = (direction(turn.fract()) * f64::from(rng.within(distance))).as_ivec2();
                let corner = cell_at(aim) * CELL;
                let at = aim.clamp(corner + START_MARGIN, corner + CELL - 1 - START_MARGIN);
                let is_on_ring = distance.contains(&(at.as_dvec2().length() as i32));
                if !is_on_ring || starts.iter().any(|other| other.cell() == cell_at(at)) {
                    continue;
                }
                let site = land.site(at.x, at.y);
                let is_good = is_in_biome(structure, &site) && is_level(land, &site, structure.level_radius);
                if is_good || best.is_none_or(|best| site.is_dry() && !best.is_dry()) {
                    best = Some(site);
                }
                if is_good {
                    break;
                }
            }
            starts.extend(best.map(|site| JigsawStart::new(structure, &site)));
        }
    }
    starts
}

/// A unit vector that goes once around as `turn` goes from 0 to 1. Unlike a sine, it is the same on every machine.
fn direction(turn: f64) -> DVec2 {
    let quarter = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y][(turn * 4.0) as usize];
    let part = (turn * 4.0).fract();
    quarter.rotate(dvec2(1.0 - part, part).normalize())
}

fn is_in_biome(structure: &JigsawStructure, site: &Site) -> bool {
    structure.biomes.is_empty() || structure.biomes.contains(&site.biome.id)
}

/// Whether the land is dry and level for half of `radius` around `site`, and mostly so for all of it.
fn is_level(land: &dyn Landscape, site: &Site, radius: i32) -> bool {
    let is_rough = |step: &IVec2| {
        let at = ivec2(site.x, site.z) + *step * radius / 2;
        let near = land.site(at.x, at.y);
        !near.is_dry() || (near.height - site.height).abs() > 2 + radius * step.abs().max_element() / 16
    };
    site.is_dry() && !ring(1).any(|step| is_rough(&step)) && ring(2).filter(is_rough).nth(ROUGH_SAMPLES).is_none()
}
