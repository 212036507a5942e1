//! Incremental light against a full recompute.

use std::collections::{BTreeMap, BTreeSet};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tuxel::content::{Content, State};
use tuxel::space::{BlockPos, ChunkPos, Face, Region, WORLD_HEIGHT};
use tuxel::world::{Chunk, Light, World};

fn state(text: &str) -> &'static State {
    Content::builtin().parse_state(text).unwrap()
}

fn fill(world: &mut World, region: Region, state: &'static State) {
    world.edit(|edit| {
        for pos in region.blocks() {
            edit.set(pos, state);
        }
    });
}

/// Passes light from block to block until nothing changes. The result is by chunk, then by
/// [`tuxel::space::LocalPos::index`].
fn recompute(world: &World) -> BTreeMap<ChunkPos, Vec<Light>> {
    let blocks = |chunk| Region::of_chunk(chunk).blocks();
    let mut all: BTreeMap<_, Vec<_>> = world
        .loaded()
        .map(|chunk| (chunk, blocks(chunk).map(|pos| Light::new(0, world.get(pos).light)).collect()))
        .collect();
    let mut offers: std::collections::VecDeque<(BlockPos, Light)> = Default::default();
    for pos in world.loaded().flat_map(blocks) {
        if pos.y == WORLD_HEIGHT - 1 {
            offers.push_back((pos.above(), Light::OPEN_SKY));
        }
        if world.get(pos).light > 0 {
            offers.push_back((pos, Light::new(0, world.get(pos).light)));
        }
    }
    while let Some((from, light)) = offers.pop_front() {
        for face in Face::ALL {
            let to = from.step(face);
            let (Some(chunk), Some(local)) = (all.get_mut(&to.chunk()), to.local()) else { continue };
            let (source, target) = (world.get(from), world.get(to));
            if target.opaque
                || target.sealed.contains(face.opposite())
                || source.sealed.contains(face) && !source.opaque
            {
                continue;
            }
            let falls = face == Face::Down && light.sky() == 15 && !target.dims;
            let (sky, block) =
                (if falls { 15 } else { light.sky().saturating_sub(1) }, light.block().saturating_sub(1));
            let old = chunk[local.index()];
            let new = Light::new(sky.max(old.sky()), block.max(old.block()));
            if new != old {
                chunk[local.index()] = new;
                offers.push_back((to, new));
            }
        }
    }
    all
}

pub fn assert_light_is_right(world: &World, when: &str) {
    for (chunk, expected) in recompute(world) {
        for (pos, light) in Region::of_chunk(chunk).blocks().zip(expected) {
            assert_eq!(world.light(pos), light, "at {pos}, in {}, {when}", world.get(pos));
        }
    }
}

/// One state for each way of treating light, and enough air and stone to make caves.
fn palette() -> Vec<&'static State> {
    let mut seen = BTreeSet::new();
    let kinds = Content::builtin().states.iter().copied();
    let mut kinds: Vec<_> =
        kinds.filter(|s| seen.insert((s.opaque, format!("{:?}", s.sealed), s.dims, s.light))).collect();
    kinds.extend([state("air"), state("stone")].repeat(kinds.len() / 2));
    kinds
}

fn random_region(random: &mut ChaCha8Rng, reach: i32) -> Region {
    // Most changes are near the top, where the sky comes in.
    let y = if random.random_bool(0.8) { random.random_range(46..64) } else { random.random_range(0..64) };
    let min = BlockPos::new(random.random_range(-16..16), y, random.random_range(-16..16));
    let mut side = || random.random_range(-reach..=reach);
    Region::between(min, min.offset(side(), side() / 3, side()))
}

#[test]
fn light_equals_a_full_recompute_after_any_edits_and_loading() {
    let palette = palette();
    let places = [(-1, -1), (0, -1), (-1, 0), (0, 0)].map(|(x, z)| ChunkPos::new(x, z));
    for seed in 0..6 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut world = World::new(Content::builtin());
        let mut unloaded = BTreeMap::new();
        for &pos in places.iter() {
            world.insert(pos, Chunk::empty());
        }
        fill(&mut world, Region::between(BlockPos::new(-16, 0, -16), BlockPos::new(15, 54, 15)), state("stone"));
        for step in 0..40 {
            let place = places[random.random_range(0..4)];
            let before: Vec<_> = world.loaded().map(|pos| (pos, world.chunk(pos).unwrap().clone())).collect();
            match random.random_range(0..10) {
                0 | 1 => match unloaded.pop_first() {
                    Some((pos, chunk)) => world.insert(pos, chunk),
                    None => unloaded.extend(world.remove(place).map(|chunk| (place, chunk))),
                },
                2 => world.insert(place, Box::new(before[0].1.clone())),
                kind => world.edit(|edit| {
                    let (count, reach) = [(1, 0), (60, 0), (6, 1), (3, 12)][kind % 4];
                    for _ in 0..count {
                        let state = palette[random.random_range(0..palette.len())];
                        for pos in random_region(&mut random, reach).blocks() {
                            edit.set(pos, state);
                        }
                    }
                }),
            }
            assert_light_is_right(&world, &format!("seed {seed}, step {step}"));
            for (pos, old) in before {
                let unnoticed = |new: &Chunk| new.light() != old.light() && new.revision() == old.revision();
                assert!(!world.chunk(pos).is_some_and(unnoticed), "{pos} changed, seed {seed}, step {step}");
            }
        }
    }
}

#[test]
fn sky_light_fades_under_a_roof_and_in_water() {
    let mut world = World::new(Content::builtin());
    for pos in ChunkPos::default().square(1) {
        world.insert(pos, Chunk::empty());
    }
    fill(&mut world, Region::between(BlockPos::new(-16, 10, -16), BlockPos::new(1, 10, 31)), state("stone"));
    let sky = |world: &World, x, y| world.light(BlockPos::new(x, y, 8)).sky();
    assert_eq!([2, 1, 0, -1, -12, -13].map(|x| sky(&world, x, 5)), [15, 14, 13, 12, 1, 0]);
    fill(&mut world, Region::between(BlockPos::new(-16, 20, -16), BlockPos::new(31, 22, 31)), state("water"));
    assert_eq!([23, 22, 21, 20, 19].map(|y| sky(&world, 8, y)), [15, 14, 13, 12, 11]);
}
