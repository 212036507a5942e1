//! Looking for blocks, and for room to stand.

use std::f64::consts::TAU;
use std::ops::Range;

use glam::DVec3;

use super::PathRules;
use crate::content::{Species, State};
use crate::sim::GameRng;
use crate::space::{BlockPos, ColumnPos, Region};
use crate::world::World;

/// The places that are tried for a mob that needs room.
const TRIES: usize = 12;

/// The first space on an opaque block, at `pos` or up to `depth` blocks under it.
pub(super) fn floor_below(world: &World, pos: BlockPos, depth: i32) -> Option<BlockPos> {
    let mut column = (0..=depth).map(|down| pos.offset(0, -down, 0));
    column.find(|&feet| !world.get(feet).opaque && world.get(feet.below()).opaque)
}

/// A place at random where the species can stand, at about the height of `center`, and this far from it.
pub(super) fn free_place_near(
    world: &World,
    rng: &mut GameRng,
    species: &Species,
    center: DVec3,
    distances: Range<f64>,
) -> Option<BlockPos> {
    (0..TRIES).find_map(|_| {
        let distance = distances.start + (distances.end - distances.start) * rng.fraction();
        let spot = BlockPos::containing(center + DVec3::X.rotate_y(rng.fraction() * TAU) * distance);
        standing_place(world, species, spot)
    })
}

/// Where the species can stand in the stack of `spot`, within two blocks of it.
pub(super) fn standing_place(world: &World, species: &Species, spot: BlockPos) -> Option<BlockPos> {
    let rules = PathRules::of(species, false);
    [0, 1, -1, 2, -2].into_iter().map(|up| spot.offset(0, up, 0)).find(|&feet| rules.fits(world, feet))
}

/// The blocks that are `wanted`, up to `reach` blocks to each side of `center` and `rise` above or below it.
pub(super) fn blocks_near(
    world: &World,
    center: BlockPos,
    reach: i32,
    rise: i32,
    wanted: &dyn Fn(&State) -> bool,
) -> Vec<BlockPos> {
    let region = Region::between(center.offset(-reach, -rise, -reach), center.offset(reach, rise, reach));
    let mut found = Vec::new();
    let (first, last) = (region.min.column(), region.max.column());
    for column in (first.z..=last.z).flat_map(|z| (first.x..=last.x).map(move |x| ColumnPos::new(x, z))) {
        for (y, chunk) in world.column(column).iter().flat_map(|column| column.chunks()) {
            let is_wanted = |state| wanted(world.content.state(state));
            if let Some(part) = region.intersection(Region::of_chunk(column.chunk(y)))
                && chunk.may_have(is_wanted)
            {
                found.extend(
                    chunk.find(part.blocks().map(BlockPos::local), &is_wanted).map(|it| column.chunk(y).block(it)),
                );
            }
        }
    }
    found
}

/// The first of the places that are nearest to `point`.
pub(super) fn nearest(places: impl IntoIterator<Item = BlockPos>, point: DVec3) -> Option<BlockPos> {
    let distance = |pos: &BlockPos| pos.center().distance_squared(point);
    places.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

pub(super) fn flowers_near(world: &World, center: BlockPos, reach: i32) -> Vec<BlockPos> {
    let Ok(flowers) = world.content.block_tag("flowers") else { return Vec::new() };
    blocks_near(world, center, reach, reach.min(8), &|state| !state.opaque && flowers.contains(state.block))
}
