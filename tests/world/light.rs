//! Incremental light against a full recompute.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tuxel::content::{Content, State};
use tuxel::space::{BlockPos, ColumnPos, Face, Heights, Region};
use tuxel::world::{Light, World};

use crate::support::columns::air_world;
use crate::support::scene::state;

fn fill(world: &mut World, region: Region, state: &'static State) {
    world.edit(|edit| {
        for pos in region.blocks() {
            edit.set(pos, state);
        }
    });
}

/// The part of a column at `heights`.
fn part(column: ColumnPos, heights: &RangeInclusive<i32>) -> Region {
    let Region { min, max } = Region::of_column(column);
    Region { min: BlockPos { y: *heights.start(), ..min }, max: BlockPos { y: *heights.end(), ..max } }
}

/// Passes light from block to block at `heights`, under open sky, until nothing changes. The result is by column, then
/// in the order of [`Region::blocks`].
fn recompute(world: &World, heights: &RangeInclusive<i32>) -> BTreeMap<ColumnPos, Vec<Light>> {
    let blocks = |column| part(column, heights).blocks();
    let size = heights.clone().count();
    let mut all: BTreeMap<_, Vec<_>> = world
        .loaded()
        .map(|column| (column, blocks(column).map(|pos| Light::new(0, world.get(pos).light_colors)).collect()))
        .collect();
    let mut offers: std::collections::VecDeque<(BlockPos, Light)> = Default::default();
    for pos in world.loaded().flat_map(blocks) {
        if pos.y == *heights.end() {
            offers.push_back((pos.above(), Light::OPEN_SKY));
        }
        if world.get(pos).light > 0 {
            offers.push_back((pos, Light::new(0, world.get(pos).light_colors)));
        }
    }
    while let Some((from, light)) = offers.pop_front() {
        for face in Face::ALL {
            let to = from.step(face);
            let Some(column) = all.get_mut(&to.column()).filter(|_| heights.contains(&to.y)) else { continue };
            let index = to.local().stack() * size + (to.y - heights.start()) as usize;
            let (source, target) = (world.get(from), world.get(to));
            if target.opaque
                || target.sealed.contains(face.opposite())
                || source.sealed.contains(face) && !source.opaque
            {
                continue;
            }
            let falls = face == Face::Down && light.sky() == 15 && !target.dims;
            let sky = if falls { 15 } else { light.sky().saturating_sub(1) };
            let old = column[index];
            let new = Light::new(sky, light.colors().map(|level| level.saturating_sub(1))).brightest(old);
            if new != old {
                column[index] = new;
                offers.push_back((to, new));
            }
        }
    }
    all
}

pub fn assert_light_is_right(world: &World, when: &str) {
    assert_light_is_right_at(world, &world.heights().blocks(), when);
}

/// Nothing above `heights` may give or stop light, and nothing within 15 blocks of their bottom.
fn assert_light_is_right_at(world: &World, heights: &RangeInclusive<i32>, when: &str) {
    for (column, expected) in recompute(world, heights) {
        for (pos, light) in part(column, heights).blocks().zip(expected) {
            assert_eq!(world.light(pos), light, "at {pos}, in {}, {when}", world.get(pos));
        }
    }
}

/// One state for each way of treating light, and enough air and stone to make caves.
fn palette() -> Vec<&'static State> {
    let mut seen = BTreeSet::new();
    let kinds = Content::builtin().states().into_iter();
    let mut kinds: Vec<_> =
        kinds.filter(|s| seen.insert((s.opaque, format!("{:?}", s.sealed), s.dims, s.light))).collect();
    kinds.extend([state("air"), state("stone")].repeat(kinds.len() / 2));
    kinds
}

/// A region that is from 19 blocks under `floor` to 12 over it.
fn random_region(random: &mut ChaCha8Rng, floor: i32, reach: i32) -> Region {
    let y = if random.random_bool(0.6) { random.random_range(-3..3) } else { random.random_range(-15..8) };
    let min = BlockPos::new(random.random_range(-16..16), floor + y, random.random_range(-16..16));
    let mut side = || random.random_range(-reach..=reach);
    Region::between(min, min.offset(side(), side() / 3, side()))
}

/// Each round has a floor of chunks, or the top of the world, and may have rock up to near there.
#[test]
fn light_equals_a_full_recompute_after_any_edits_and_loading() {
    let palette = palette();
    let places = [(-1, -1), (0, -1), (-1, 0), (0, 0)].map(|(x, z)| ColumnPos::new(x, z));
    let rounds =
        [(0, Some(3)), (64, Some(-1)), (64, Some(-6)), (128, None), (320, Some(-9)), (0, None), (192, Some(0))];
    for (seed, (floor, rock)) in (0..).zip(rounds) {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut world = air_world(places);
        let mut unloaded = BTreeMap::new();
        let heights = floor - 35..=Heights::ALL.top().min(floor + 28);
        let lights =
            |world: &World, pos| -> Vec<_> { part(pos, &heights).blocks().map(|pos| world.light(pos)).collect() };
        if let Some(rock) = rock {
            let rock = Region::between(BlockPos::new(-16, floor - 14, -16), BlockPos::new(15, floor + rock, 15));
            fill(&mut world, rock, state("stone"));
        }
        for step in 0..36 {
            let place = places[random.random_range(0..4)];
            let revision = |world: &World, pos| world.column(pos).map(|column| column.revision());
            let before: Vec<_> = world.loaded().map(|pos| (pos, lights(&world, pos), revision(&world, pos))).collect();
            match random.random_range(0..10) {
                0 | 1 => match unloaded.pop_first() {
                    Some((pos, column)) => world.insert(pos, column),
                    None => unloaded.extend(world.remove(place).map(|column| (place, column))),
                },
                2 => world.insert(place, world.column(before[0].0).unwrap().to_column()),
                kind => world.edit(|edit| {
                    let (count, reach) = [(1, 0), (60, 0), (6, 1), (3, 12)][kind % 4];
                    for _ in 0..count {
                        let state = palette[random.random_range(0..palette.len())];
                        for pos in random_region(&mut random, floor, reach).blocks() {
                            edit.set(pos, state);
                        }
                    }
                }),
            }
            assert_light_is_right_at(&world, &heights, &format!("seed {seed}, step {step}"));
            for (pos, old_lights, old_revision) in before {
                let is_noticed = revision(&world, pos) != old_revision || lights(&world, pos) == old_lights;
                assert!(is_noticed, "{pos} changed, seed {seed}, step {step}");
            }
        }
        assert_light_is_right(&world, &format!("seed {seed}, at every height"));
    }
}

#[test]
fn a_roof_at_the_top_shades_the_bottom_and_a_hole_in_it_lets_the_sun_down() {
    let mut world = air_world(ColumnPos::default().square(1));
    let (hole, far_below) = (BlockPos::new(8, 319, 8), BlockPos::new(8, -64, 8));
    fill(&mut world, Region::between(BlockPos::new(-16, 319, -16), BlockPos::new(31, 319, 31)), state("stone"));
    assert_eq!(world.light(far_below).sky(), 0);
    world.set(hole, state("air"));
    assert_eq!([0, 1].map(|x| world.light(far_below.offset(x, 0, 0)).sky()), [15, 14]);
    world.set(hole, state("stone"));
    assert_eq!(world.light(far_below).sky(), 0);
}

#[test]
fn sky_light_fades_under_a_roof_and_in_water() {
    let mut world = air_world(ColumnPos::default().square(1));
    fill(&mut world, Region::between(BlockPos::new(-16, 10, -16), BlockPos::new(1, 10, 31)), state("stone"));
    let sky = |world: &World, x, y| world.light(BlockPos::new(x, y, 8)).sky();
    assert_eq!([2, 1, 0, -1, -12, -13].map(|x| sky(&world, x, 5)), [15, 14, 13, 12, 1, 0]);
    fill(&mut world, Region::between(BlockPos::new(-16, 20, -16), BlockPos::new(31, 22, 31)), state("water"));
    assert_eq!([23, 22, 21, 20, 19].map(|y| sky(&world, 8, y)), [15, 14, 13, 12, 11]);
}
