//! Choosing where a new player stands and looks.

use glam::{DVec3, IVec2, ivec2};
use rayon::prelude::*;

use super::column_cache::SlopedColumn;
use super::land::{SEA_LEVEL, TerrainColumn};
use super::natural::NaturalGenerator;
use super::spawn_view::SpawnView;
use super::trees::PlacedTree;
use crate::content::{Behaviour, Tag};
use crate::space::{BlockPos, Look, Region, WORLD_HEIGHT};

/// The distance in blocks between the positions that are tried.
const STRIDE: i32 = 26;
/// The search ends this many strides out. Only a pack can make a world that has no level grass by then.
const LAST_RING: i32 = 120;
/// Candidates are compared by their view this many at a time. Trees take longer to find, so they are looked at only for
/// the best few candidates.
const BATCH_SIZE: usize = 40;
const MAX_BATCHES: usize = 10;
const FINALISTS: usize = 5;
const WOOD_WITHIN: i32 = 22;
const MIN_TREES: usize = 4;

pub fn find(natural: &NaturalGenerator) -> (DVec3, Look) {
    let columns = || (0..=LAST_RING).flat_map(ring).map(|at| natural.land.column(at.x * STRIDE, at.y * STRIDE));
    let mut level_grass =
        columns().filter(|column| is_level_grass(natural, column)).take(BATCH_SIZE * MAX_BATCHES).peekable();
    while level_grass.peek().is_some() {
        let batch: Vec<TerrainColumn> = level_grass.by_ref().take(BATCH_SIZE).collect();
        let mut batch: Vec<_> = batch.into_par_iter().map(|column| SpawnView::new(&natural.land, column)).collect();
        batch.sort_by(|a, b| b.best().0.total_cmp(&a.best().0));
        let mut candidates = batch.into_iter();
        let mut finalists = Vec::new();
        while finalists.len() < FINALISTS && candidates.len() > 0 {
            let next: Vec<_> = candidates.by_ref().take(FINALISTS - finalists.len()).collect();
            finalists.par_extend(next.into_par_iter().filter_map(|mut view| {
                view.add_trees(&nearby_trees(natural, &view.from)?);
                Some(view)
            }));
        }
        if let Some(best) = finalists.into_iter().max_by(|a, b| a.best().0.total_cmp(&b.best().0)) {
            return (feet(natural, &best.from), best.best().1);
        }
    }
    let dry = columns().find(|column| column.is_dry() && natural.caves.hollow(column) >> column.height == 0);
    (feet(natural, &dry.unwrap_or_else(|| natural.land.column(0, 0))), Look::default())
}

/// The points of a square around the origin.
fn ring(radius: i32) -> impl Iterator<Item = IVec2> {
    let side = move |step| [ivec2(step, -radius), ivec2(radius, step), ivec2(-step, radius), ivec2(-radius, -step)];
    (-radius..radius).flat_map(side).chain((radius == 0).then_some(IVec2::ZERO))
}

/// Whether `column` is level grass, with no water, pit or cliff within a few steps.
fn is_level_grass(natural: &NaturalGenerator, column: &TerrainColumn) -> bool {
    if column.height <= SEA_LEVEL || column.biome.ground.top.behaviour() != Behaviour::Grass {
        return false;
    }
    let land = |x, z| natural.land.column(x, z);
    let is_safe = |at: IVec2| {
        let near = land(column.x + at.x * 3, column.z + at.y * 3);
        near.is_dry() && (near.height - column.height).abs() < 4 && natural.caves.hollow(&near) >> near.height == 0
    };
    let sloped = SlopedColumn::new(column.x, column.z, land);
    sloped.drop <= 1 && sloped.rise == 0 && ring(0).chain(ring(1)).all(is_safe)
}

/// The trees around `column`, if the column is in the open and enough trees are near and give wood.
fn nearby_trees<'a>(natural: &'a NaturalGenerator, column: &TerrainColumn) -> Option<Vec<PlacedTree<'a>>> {
    let land = |x, z| natural.land.column(x, z);
    let feet = BlockPos::new(column.x, column.height + 1, column.z);
    let room = Region::between(feet.offset(-2, 0, -2), feet.offset(2, WORLD_HEIGHT, 2));
    let buildings = natural.buildings(feet.chunk());
    let is_close = |bounds: Region| bounds.max.y > feet.y && bounds.intersection(Region::around(feet, 16)).is_some();
    if buildings.iter().any(|building| is_close(building.bounds)) || !natural.trees(room, &buildings, land).is_empty() {
        return None;
    }
    let trees = natural.trees(Region::around(feet, WOOD_WITHIN), &buildings, land);
    let gives_wood = |tree: &&PlacedTree| tree.kind.log.has(Tag::Log) && tree.bounds.size().y > 4;
    let is_level = |tree: &&PlacedTree| (tree.foot.y - feet.y).abs() < 8;
    (trees.iter().filter(gives_wood).filter(is_level).count() >= MIN_TREES).then_some(trees)
}

/// The position of the feet on `column`, or next to the column if a plant stands there.
fn feet(natural: &NaturalGenerator, column: &TerrainColumn) -> DVec3 {
    let ground = BlockPos::new(column.x, column.height, column.z);
    let chunk = natural.chunk(ground.chunk());
    let top = |pos: BlockPos| Some(BlockPos { y: chunk.filled()[pos.local()?.column()].ilog2() as i32, ..pos });
    let near =
        ring(0).chain(ring(1)).map(|at| ground.offset(at.x, 0, at.y)).filter(|pos| pos.chunk() == ground.chunk());
    near.filter_map(top).find(|top| top.y == ground.y).or(top(ground)).unwrap_or(ground).above().floor_center()
}
