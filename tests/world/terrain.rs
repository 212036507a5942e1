//! What every terrain holds, and that it is a pure function of the seed.

use std::collections::BTreeSet;
use std::sync::Arc;

use tuxel::content::{BiomeTerrain, Content, Tag};
use tuxel::space::{BlockPos, ColumnPos, Region, WORLD_EDGE};
use tuxel::world::Column;
use tuxel::worldgen::Terrain;

use crate::support::generated;
use crate::support::wait::Task;
use crate::world::{LANDSCAPES, generator, hash, light, load, scattered};

fn hash_of(column: &Column) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hash(column, &mut hasher);
    hasher.finalize()
}

#[test]
fn the_order_of_generation_does_not_matter() {
    // The scattered columns push the others' rivers and structures out of the generator's caches.
    let places: Vec<_> = ColumnPos::new(-3, 2).square(3).zip(scattered(49)).flat_map(<[_; 2]>::from).collect();
    for terrain in LANDSCAPES {
        let (one, other) = (generator(terrain, 7), Arc::new(generator(terrain, 7)));
        let forwards: Vec<_> = places.iter().map(|&pos| hash_of(&one.column(pos))).collect();
        let generate = |&pos| {
            let other = Arc::clone(&other);
            Task::spawn(move || hash_of(&other.column(pos)))
        };
        let backwards: Vec<_> = places.iter().rev().map(generate).collect();
        for ((pos, hash), task) in places.iter().zip(forwards).rev().zip(backwards) {
            assert_eq!(task.join("a column to be generated"), hash, "{pos} of {terrain}");
        }
    }
}

#[test]
fn flat_terrain_is_four_layers() {
    let generator = generator(Terrain::Flat, 5);
    let world = load(&generator, ColumnPos::new(-1, -1), 0);
    let stack = [0, 1, 2, 3, 4].map(|y| world.get(BlockPos::new(-3, y, -9)).to_string());
    assert_eq!(stack, ["bedrock", "dirt", "dirt", "grass_block", "air"]);
    assert_eq!(generator.start().0.to_array(), [0.5, 4.0, 0.5]);
}

#[test]
fn every_biome_and_every_block_of_one_occurs() {
    let content = Content::builtin();
    let cases = [(Terrain::Natural, BiomeTerrain::Natural, 1200), (Terrain::Classic, BiomeTerrain::Classic, 3000)];
    for (terrain, kind, count) in cases {
        let generator = generator(terrain, 3);
        let (mut states, mut biomes) = (vec![false; 1 << u16::BITS], BTreeSet::new());
        for column in scattered(count).map(|pos| generator.column(pos)) {
            for id in column.view().chunks().flat_map(|(_, chunk)| chunk.blocks()) {
                states[id.index()] = true;
            }
            biomes.insert(column.biomes.ids[0]);
        }
        let found = content.states().into_iter().filter(|state| states[state.id.index()]);
        let found: BTreeSet<_> = found.map(|state| state.block.name.as_str()).collect();
        for biome in content.biomes() {
            assert_eq!(biomes.contains(&biome.id), biome.is_in(kind), "{} in {terrain}", biome.name);
            for block in generated::of_biome(biome).into_iter().filter(|_| biome.is_in(kind)) {
                assert!(found.contains(block), "no {block} in {terrain}");
            }
        }
        let listed = match terrain {
            Terrain::Classic => generated::in_classic_terrain(content),
            _ => generated::in_dimension(content, tuxel::space::DimensionId::Overworld),
        };
        assert!(found.is_subset(&listed), "{:?} are not listed for {terrain}", found.difference(&listed));
    }
}

#[test]
fn the_far_lands_are_as_varied_as_the_near() {
    for (terrain, stride) in LANDSCAPES.into_iter().zip([160, 48]) {
        let generator = generator(terrain, 11);
        for corner in [0, 1_000_000_000, -WORLD_EDGE] {
            let places = (0..200).map(|step| ColumnPos::of_block(corner + step * stride, corner));
            let columns: Vec<_> = places.map(|pos| generator.column(pos)).collect();
            let biomes: BTreeSet<_> = columns.iter().map(|column| column.biomes.ids[0]).collect();
            let masks = |column: &Column| column.view().chunks().map(|(_, chunk)| *chunk.opaque()).collect::<Vec<_>>();
            let shapes: BTreeSet<_> = columns.iter().map(masks).collect();
            assert!(biomes.len() >= 12, "{} biomes at {corner} of {terrain}", biomes.len());
            assert_eq!(shapes.len(), columns.len(), "at {corner} of {terrain}");
        }
    }
}

#[test]
fn the_start_is_dry_open_and_near_wood() {
    for (terrain, sea_level) in LANDSCAPES.into_iter().zip([62, 22]) {
        for seed in (0..24).chain([i64::MIN, i64::MAX]) {
            let generator = generator(terrain, seed);
            let (feet, look) = generator.start();
            let (pos, world) = (BlockPos::containing(feet), load(&generator, ColumnPos::containing(feet), 2));
            let start = format!("seed {seed} of {terrain}");
            assert!(world.get(pos.below()).opaque && pos.y > sea_level, "{start}");
            assert_eq!(world.top(pos.x, pos.z), Some(pos.y - 1), "{start}");
            let logs = Region::around(pos, 32).blocks().filter(|&near| world.get(near).has(Tag::Log)).count();
            assert!(logs >= 12, "{start} has {logs} logs");
            for ahead in (1..16).map(|step| BlockPos::containing(feet + look.forward() * f64::from(step)).above()) {
                assert!(!world.get(ahead).is_solid(), "{start} looks at {} at {ahead}", world.get(ahead));
            }
        }
    }
}

#[test]
fn generated_land_is_lit_as_a_full_recompute_would() {
    for terrain in LANDSCAPES {
        let generator = generator(terrain, 2);
        let world = load(&generator, ColumnPos::containing(generator.start().0), 2);
        light::assert_light_is_right(&world, "after loading");
    }
}
