//! What natural terrain holds, and that it is a pure function of the seed.

use std::collections::{BTreeMap, BTreeSet};

use tuxel::content::{Content, Tag};
use tuxel::space::{BlockPos, ChunkPos, Face, LocalPos, Region, WORLD_EDGE};
use tuxel::world::Chunk;
use tuxel::worldgen::{Generator, SEA_LEVEL, Terrain, VERSION};

use crate::support::wait::Task;
use crate::world::{light, load, natural, scattered};

/// Hashes the names of a chunk's blocks and biomes, so that the hash does not depend on their ids.
fn hash(chunk: &Chunk, hasher: &mut crc32fast::Hasher) {
    let content = Content::builtin();
    for run in chunk.blocks().chunk_by(|a, b| a == b) {
        hasher.update(format!("{} {},", run.len(), content.state(run[0])).as_bytes());
    }
    for &biome in chunk.biomes.iter() {
        hasher.update(content.biome(biome).name.as_bytes());
    }
    hasher.update(format!("{:?}", chunk.block_entities).as_bytes());
}

/// Saved worlds rely on these hashes: if the test fails, the change needs a new [`VERSION`] beside the old one.
#[test]
fn golden_hashes_pin_the_generator() {
    let hashes = [0, 1, -1, 1 << 32, i64::MIN, i64::MAX].map(|seed| {
        let (generator, mut hasher) = (natural(seed), crc32fast::Hasher::new());
        let edge = WORLD_EDGE / 16;
        let far = [ChunkPos::new(edge, -edge), ChunkPos::new(-edge, edge)];
        let built = scattered(2000).filter(|&pos| !generator.buildings(pos).is_empty());
        for pos in scattered(60).chain(far).chain(built) {
            hash(&generator.chunk(pos), &mut hasher);
        }
        hasher.finalize()
    });
    assert_eq!((VERSION, hashes), (1, [1972145091, 3548399022, 2855372070, 4096835141, 1368865866, 1805406863]));
}

#[test]
fn the_order_of_generation_does_not_matter() {
    let places: Vec<_> = ChunkPos::new(-3, 2).square(3).collect();
    let (one, other) = (natural(7), natural(7));
    let forwards: Vec<_> = places.iter().map(|&pos| one.chunk(pos)).collect();
    let other = std::sync::Arc::new(other);
    let generate = |&pos| {
        let other = std::sync::Arc::clone(&other);
        Task::spawn(move || other.chunk(pos))
    };
    let backwards: Vec<_> = places.iter().rev().map(generate).collect();
    for ((pos, chunk), task) in places.iter().zip(&forwards).rev().zip(backwards) {
        assert!(task.join("a chunk to be generated").blocks() == chunk.blocks(), "{pos}");
    }
}

#[test]
fn flat_terrain_is_four_layers() {
    let generator = Generator::new(Content::builtin(), 5, Terrain::Flat).unwrap();
    let world = load(&generator, ChunkPos::new(-1, -1), 0);
    let column = [0, 1, 2, 3, 4].map(|y| world.get(BlockPos::new(-3, y, -9)).to_string());
    assert_eq!(column, ["bedrock", "dirt", "dirt", "grass_block", "air"]);
    assert_eq!(generator.start().0.to_array(), [0.5, 4.0, 0.5]);
}

#[test]
fn every_biome_and_every_block_of_one_occurs() {
    let (content, generator) = (Content::builtin(), natural(3));
    let (mut states, mut biomes, mut heights) = (vec![false; content.states.len()], BTreeSet::new(), BTreeSet::new());
    for chunk in scattered(3000).map(|pos| generator.chunk(pos)) {
        for id in chunk.blocks().iter() {
            states[id.index()] = true;
        }
        biomes.insert(chunk.biomes[0]);
        heights.insert(chunk.opaque()[0].ilog2());
    }
    let found: BTreeSet<_> = content.states.iter().filter(|s| states[s.id.index()]).map(|s| &s.block.name).collect();
    for biome in content.biomes {
        assert!(biomes.contains(&biome.id), "no {}", biome.name);
        for block in biome.blocks() {
            assert!(found.contains(&block.name), "no {}", block.name);
        }
    }
    let listed: BTreeSet<_> = generator.blocks().into_iter().map(|block| &block.name).collect();
    assert!(found.is_subset(&listed), "{:?} are not listed", found.difference(&listed));
    assert!(heights.is_superset(&(10..=62).collect()), "{heights:?}");
}

#[test]
fn the_far_lands_are_as_varied_as_the_near() {
    let generator = natural(11);
    for corner in [0, 1_000_000_000, -WORLD_EDGE] {
        let places = (0..200).map(|step| ChunkPos::of_column(corner + step * 48, corner));
        let chunks: Vec<_> = places.map(|pos| generator.chunk(pos)).collect();
        let biomes: BTreeSet<_> = chunks.iter().map(|chunk| chunk.biomes[0]).collect();
        let shapes: BTreeSet<_> = chunks.iter().map(|chunk| chunk.opaque()).collect();
        assert!(biomes.len() >= 12 && shapes.len() == chunks.len(), "{} biomes at {corner}", biomes.len());
    }
}

#[test]
fn the_start_is_dry_open_and_near_wood() {
    for seed in (0..24).chain([i64::MIN, i64::MAX]) {
        let generator = natural(seed);
        let (feet, look) = generator.start();
        let (pos, world) = (BlockPos::containing(feet), load(&generator, ChunkPos::containing(feet), 2));
        assert!(world.get(pos.below()).opaque && pos.y > SEA_LEVEL, "seed {seed}");
        assert_eq!(world.top(pos.x, pos.z), Some(pos.y - 1), "seed {seed}");
        let logs = Region::around(pos, 32).blocks().filter(|&near| world.get(near).has(Tag::Log)).count();
        assert!(logs >= 12, "seed {seed} has {logs} logs");
        for ahead in (1..16).map(|step| BlockPos::containing(feet + look.forward() * f64::from(step)).above()) {
            assert!(!world.get(ahead).is_solid(), "seed {seed} looks at {} at {ahead}", world.get(ahead));
        }
    }
}

/// How many blocks of a straight tunnel at `y` a player digs for each vein of `ore` that they see.
fn tunnel_per_vein(ore: &str, y: i32) -> usize {
    let (content, generator) = (Content::builtin(), natural(5));
    let ore = content.parse_state(ore).unwrap().id;
    let section = [(y - 1, 0), (y, -1), (y, 0), (y, 1), (y + 1, -1), (y + 1, 0), (y + 1, 1), (y + 2, 0)];
    let mut veins = 0;
    for chunk in scattered(200).map(|pos| generator.chunk(pos)) {
        for z in [2, 6, 10, 14] {
            let shows = |x| section.iter().any(|&(y, aside)| chunk.get(LocalPos::new(x, y, z + aside)) == ore);
            veins += (0..16).filter(|&x| shows(x) && (x == 0 || !shows(x - 1))).count();
        }
    }
    200 * 4 * 16 / veins.max(1)
}

#[test]
fn ores_are_found_at_their_depths() {
    let lengths = [("coal_ore", 15), ("iron_ore", 12), ("gold_ore", 6), ("redstone_ore", 6), ("diamond_ore", 5)]
        .map(|(ore, y)| tunnel_per_vein(ore, y));
    let limits = [24..40, 28..42, 100..150, 60..90, 140..200];
    assert!(limits.iter().zip(&lengths).all(|(limit, length)| limit.contains(length)), "{lengths:?}");
    assert!(tunnel_per_vein("diamond_ore", 12) > 10_000);
}

#[test]
fn most_caves_are_one_network_that_opens_to_the_sky() {
    for seed in 0..3 {
        let generator = natural(seed);
        let middle = ChunkPos::containing(generator.start().0);
        let world = load(&generator, middle, 9);
        let is_cave = |pos: BlockPos| pos.y > 0 && world.get(pos).is_air() && world.light(pos).sky() < 15;
        let blocks = |rings| middle.square(rings).flat_map(|chunk| Region::of_chunk(chunk).blocks());
        let mut open: Vec<_> = blocks(9).filter(|&pos| is_cave(pos) && world.light(pos).sky() == 14).collect();
        let mut reached: rustc_hash::FxHashSet<_> = open.iter().copied().collect();
        while let Some(pos) = open.pop() {
            open.extend(Face::ALL.map(|face| pos.step(face)).into_iter().filter(|&n| is_cave(n) && reached.insert(n)));
        }
        let mut deep = BTreeMap::from([(true, 0), (false, 0)]);
        for pos in blocks(4).filter(|&pos| pos.y < 16 && is_cave(pos)) {
            *deep.entry(reached.contains(&pos)).or_default() += 1;
        }
        assert!(deep[&true] > 8000 && deep[&true] > deep[&false] * 4, "seed {seed}: {deep:?}");
    }
}

#[test]
fn generated_land_is_lit_as_a_full_recompute_would() {
    let generator = natural(2);
    let world = load(&generator, ChunkPos::containing(generator.start().0), 2);
    light::assert_light_is_right(&world, "after loading");
}
