//! Where structures stand. The map is cut into plots of whole chunks, and a plot's structures stay well inside the
//! plot.

use glam::{IVec2, ivec2};

use super::building::Building;
use super::caves::{Caves, LAVA_LEVEL};
use super::land::{LandShape, SEA_LEVEL, TerrainColumn, height_mask};
use super::rng::PositionalRng;
use crate::content::{Content, Structure, StructurePlacement, Tree};
use crate::space::{BlockPos, ChunkPos, Face, Region, WORLD_HEIGHT};

/// The side of a plot, in blocks. A plot on the surface has room for the largest structure, its company and the trees
/// that they push aside.
const SURFACE_PLOT: i32 = 144;
const UNDERGROUND_PLOT: i32 = 96;
/// How many positions are tried in a plot before the plot is left empty.
const TRIES: usize = 8;
/// The gap in blocks between a structure and its company, and between the members of the company.
const LANE: i32 = 3;
/// The directions from a structure to the members of its company, in order.
const AROUND: [(i32, i32); Structure::MAX_COMPANY] =
    [(0, -1), (1, 0), (-1, 0), (0, 1), (1, 1), (-1, -1), (1, -1), (-1, 1)];

pub struct StructurePlacer<'a> {
    pub content: &'static Content,
    pub rng: PositionalRng,
    pub land: &'a LandShape,
    pub caves: &'a Caves,
}

impl StructurePlacer<'_> {
    /// All buildings in the same plots as `chunk`. Any other building is too far off to touch the chunk or a tree that
    /// reaches it.
    pub fn near(&self, chunk: ChunkPos) -> Vec<Building> {
        let mut all = self.in_plot(chunk, false);
        all.extend(self.in_plot(chunk, true));
        all
    }

    fn in_plot(&self, chunk: ChunkPos, underground: bool) -> Vec<Building> {
        let (side, margin) = if underground { (UNDERGROUND_PLOT, 0) } else { (SURFACE_PLOT, 2 * Tree::REACH + 2) };
        let corner = ivec2(chunk.origin().x, chunk.origin().z).div_euclid(IVec2::splat(side)) * side;
        let is_inside = |building: &Building| {
            let Region { min, max } = building.bounds;
            (ivec2(min.x, min.z) - corner).min_element() >= margin
                && (ivec2(max.x, max.z) - corner).max_element() < side - margin
        };
        let mut rng = self.rng.with(underground.into()).at(corner.x, corner.y);
        for _ in 0..TRIES {
            let middle = side / 4..=side * 3 / 4;
            let column = self.land.column(corner.x + rng.within(&middle), corner.y + rng.within(&middle));
            let place = if underground {
                StructurePlacement::Underground
            } else if column.is_dry() {
                StructurePlacement::Ground
            } else {
                StructurePlacement::Seabed
            };
            let Some(structure) = self.choose(place, &column, &mut rng) else { continue };
            let facing = Face::COMPASS[rng.below(4)];
            let Some(first) = self.fit(structure, ivec2(column.x, column.z), facing).filter(is_inside) else {
                continue;
            };

            let company = || structure.company.iter().map(|&index| &self.content.structures[index]);
            let widest = company().chain([structure]).map(|one| one.size.x.max(one.size.z)).max().unwrap_or(0);
            let others = company().zip(AROUND).filter_map(|(other, (x, z))| {
                let facing = if z == 0 { Face::along(0, x < 0) } else { Face::along(2, z < 0) };
                let stray = ivec2(z.abs(), x.abs() * (1 - z.abs())) * rng.within(&(-1..=1));
                self.fit(other, ivec2(column.x, column.z) + ivec2(x, z) * (widest + LANE) + stray, facing)
            });
            let mut all: Vec<_> = others.filter(is_inside).collect();
            if all.len() * 2 >= structure.company.len() {
                all.push(first);
                return all;
            }
        }
        Vec::new()
    }

    fn choose(
        &self,
        place: StructurePlacement,
        column: &TerrainColumn,
        rng: &mut PositionalRng,
    ) -> Option<&'static Structure> {
        let suitable = || {
            let all = self.content.structures.iter().filter(move |structure| structure.place == place);
            all.filter(|structure| structure.biomes.is_empty() || structure.biomes.contains(&column.biome.id))
        };
        let mut roll = rng.below(suitable().map(|structure| structure.weight as usize).sum()) as i64;
        suitable().find(|structure| {
            roll -= i64::from(structure.weight);
            roll < 0
        })
    }

    /// Places a structure with its middle at `middle`, if the land there suits it.
    fn fit(&self, structure: &'static Structure, middle: IVec2, facing: Face) -> Option<Building> {
        let size = Building::footprint(structure, facing);
        let corner = middle - size / 2;
        let column = |part: IVec2| {
            let at = corner + (size - 1) * part / 2;
            self.land.column(at.x, at.y)
        };
        let hollow = self.caves.hollow(&column(IVec2::ONE));
        let cave_floor =
            (hollow & !(hollow << 1) & height_mask(LAVA_LEVEL + 2 + structure.floor, WORLD_HEIGHT)).trailing_zeros();
        if structure.place == StructurePlacement::Underground && cave_floor >= WORLD_HEIGHT as u32 {
            return None;
        }
        let columns: Vec<TerrainColumn> = (0..9).map(|at| column(ivec2(at % 3, at / 3))).collect();
        let heights = || columns.iter().map(|column| column.height);
        let (lowest, highest) = (heights().min()?, heights().max()?);
        let doorstep = column(IVec2::ONE + ivec2(facing.normal().x, facing.normal().z)).height;
        let is_whole = |column: &TerrainColumn| {
            (column.rock & !self.caves.hollow(column) | height_mask(0, column.height - 3))
                == height_mask(0, column.height)
        };
        let is_level = highest - lowest <= 2 + size.max_element() / 10 && columns.iter().all(is_whole);
        let floor = if structure.place == StructurePlacement::Underground { cave_floor as i32 - 1 } else { doorstep };
        let (bottom, top) = (floor - structure.floor, floor - structure.floor + structure.size.y - 1);
        let fits = match structure.place {
            StructurePlacement::Ground => is_level && lowest >= SEA_LEVEL && highest <= floor + size.max_element() / 9,
            StructurePlacement::Seabed => is_level && highest < SEA_LEVEL - 3,
            StructurePlacement::Underground => top + 2 < lowest,
        };
        let min = BlockPos::new(corner.x, bottom, corner.y);
        let bounds = Region { min, max: BlockPos { y: top, ..min.offset(size.x - 1, 0, size.y - 1) } };
        let rng = self.rng.at(middle.x, middle.y);
        (fits && bottom > LAVA_LEVEL && top < WORLD_HEIGHT).then_some(Building { structure, bounds, facing, rng })
    }
}
