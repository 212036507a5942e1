//! The land of the Nether.

use std::collections::BTreeMap;

use tuxel::content::{BiomeTerrain, Content};
use tuxel::space::DimensionId::{End, Nether};
use tuxel::space::{BlockPos, ColumnPos, Region, WORLD_EDGE};
use tuxel::world::BlockEntity;
use tuxel::worldgen::{Generator, Terrain};

use crate::world::at_rest::{assert_at_rest, faults_around};
use crate::world::locate::assert_player_fits;
use crate::world::visit::{Visit, is_at_hand, walk};
use crate::world::{ORIGIN, hash, load, of_dimension, scattered};

/// Hashes some columns near the origin, some far off, and two at the world's edge.
fn hash_of(generator: &Generator) -> u32 {
    let (mut hasher, edge) = (crc32fast::Hasher::new(), WORLD_EDGE / 16);
    let far = [ColumnPos::new(edge, -edge), ColumnPos::new(-edge, edge)];
    for pos in ColumnPos::default().square(1).chain(scattered(30)).chain(far) {
        hash(&generator.column(pos), &mut hasher);
    }
    hasher.finalize()
}

/// These hashes may change until these dimensions are released.
#[test]
fn golden_hashes_pin_both_dimensions_in_every_terrain_but_void() {
    let made = |dimension, terrain| Generator::of_dimension(dimension, Content::builtin(), 1, terrain).unwrap();
    for terrain in [Terrain::Natural, Terrain::Classic, Terrain::Flat] {
        assert_eq!([Nether, End].map(|dimension| hash_of(&made(dimension, terrain))), [4265764718, 3866643584]);
    }
    for dimension in [Nether, End] {
        assert_eq!(made(dimension, Terrain::Void).column(ColumnPos::default()).view().chunks().count(), 0);
    }
}

#[test]
fn the_cavern_is_closed_by_bedrock_and_has_lava_light_and_ores() {
    let generator = of_dimension(Nether, 2);
    let mut counts = BTreeMap::<&str, usize>::new();
    for column in scattered(200) {
        let world = load(&generator, column, 0);
        for pos in Region::of_column(column).blocks().filter(|pos| (-1..=128).contains(&pos.y)) {
            let name = world.get(pos).block.name.as_str();
            match pos.y {
                -1 | 128 => assert_eq!(name, "air"),
                0 | 127 => assert_eq!(name, "bedrock"),
                _ => *counts.entry(name).or_default() += 1,
            }
        }
    }
    for name in ["lava", "glowstone", "nether_quartz_ore", "nether_gold_ore", "magma_block", "fire", "crimson_stem"] {
        assert!(counts.get(name) > Some(&20), "{name}: {counts:?}");
    }
    assert!((300..1000).contains(&counts["ancient_debris"]), "{counts:?}");
}

#[test]
fn every_biome_is_found_and_is_at_rest() {
    let generator = of_dimension(Nether, 3);
    let biomes = Content::builtin().biomes().iter().filter(|biome| biome.is_in(BiomeTerrain::Nether));
    let places: Vec<_> = biomes.map(|biome| (biome, generator.locate_biome(&biome.name, ORIGIN).unwrap())).collect();
    assert_eq!(places.len(), 5);
    for &(biome, pos) in &places {
        assert!(pos.x.abs().max(pos.z.abs()) < 700, "{} at {pos}", biome.name);
        assert_player_fits(&generator, pos, &biome.name);
    }
    assert_at_rest(faults_around(&generator, places.iter().map(|place| place.1.column()).chain(scattered(8))));
}

#[test]
fn a_fortress_is_near_any_place() {
    let distance = |(seed, from): (i64, ColumnPos)| {
        let gate = of_dimension(Nether, seed).locate_structure("fortress", from.origin()).unwrap();
        (gate - from.origin()).with_y(0).length_squared().isqrt()
    };
    let distances: Vec<i32> = (0..).zip(scattered(60)).map(distance).collect();
    assert!(distances.iter().all(|&blocks| blocks <= 260), "{distances:?}");
}

#[test]
fn a_fortress_has_blazes_and_nether_wart() {
    for seed in 5..9 {
        let visit = Visit::to("fortress", seed);
        let (reached, blazes) = (visit.walk(), visit.holding(BlockEntity::Spawner("blaze".to_owned())));
        assert!(blazes.len() >= 2 && blazes.iter().all(|&pos| is_at_hand(&reached, pos)), "seed {seed}");
        let warts = visit.find("nether_wart");
        assert!(warts.len() >= 20 && warts.iter().all(|pos| visit.world.get(pos.below()).block.name == "soul_sand"));
        assert!(!visit.chests("fortress").is_empty(), "seed {seed}");
    }
}

#[test]
fn as_a_rule_the_gate_of_a_fortress_can_be_walked_to() {
    let is_walked_to = |&seed: &i64| {
        let generator = of_dimension(Nether, seed);
        let start = BlockPos::containing(generator.start().0);
        let gate = generator.locate_structure("fortress", start).unwrap();
        let middle = ColumnPos::of_block(start.x.midpoint(gate.x), start.z.midpoint(gate.z));
        let world = load(&generator, middle, middle.rings_from(gate.column()) + 4);
        let reached = walk(&world, gate, |pos| world.is_loaded(pos.column()));
        is_at_hand(&reached, start)
    };
    let walked = (0..10).filter(is_walked_to).count();
    assert!(walked >= 7, "{walked} of 10");
}
