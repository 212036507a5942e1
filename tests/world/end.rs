//! The land of the End.

use tuxel::space::DimensionId::End;
use tuxel::space::{BlockPos, ColumnPos, Region};
use tuxel::world::{BlockEntity, World};

use crate::world::at_rest::{assert_at_rest, faults_around};
use crate::world::visit::walk;
use crate::world::{ORIGIN, load, of_dimension};

fn markers(world: &World, mob: &str) -> Vec<BlockPos> {
    let marker = BlockEntity::Dormant(mob.to_owned());
    let arena = Region::between(BlockPos::new(-30, 55, -30), BlockPos::new(30, 90, 30));
    arena.blocks().filter(|&pos| world.block_entity(pos) == Some(&marker)).collect()
}

#[test]
fn the_fountain_stands_on_level_ground_at_the_origin() {
    for seed in 0..4 {
        let world = load(&of_dimension(End, seed), ColumnPos::default(), 1);
        for pos in Region::between(BlockPos::new(-8, 60, -8), BlockPos::new(8, 66, 8)).blocks() {
            let expected = match (pos.x * pos.x + pos.z * pos.z, pos.y) {
                (65.., _) => continue,
                (0..=12, 60) | (7..=12, 61) | (0, 61..=63) => "bedrock",
                (_, 60) => "end_stone",
                _ => "air",
            };
            assert_eq!(world.get(pos).block.name, expected, "seed {seed}: {pos}");
        }
    }
}

#[test]
fn the_dragon_and_a_ring_of_crystals_on_pillars_wait_within_a_walk_of_the_arrival() {
    for seed in 0..4 {
        let generator = of_dimension(End, seed);
        let world = load(&generator, ColumnPos::default(), 3);
        assert_eq!(markers(&world, "ender_dragon"), [BlockPos::new(4, 62, 4)]);
        let crystals = markers(&world, "end_crystal");
        assert_eq!(crystals.len(), 8);
        for pos in crystals {
            assert!((23..=24).contains(&(pos.x * pos.x + pos.z * pos.z).isqrt()) && pos.y <= 78, "{pos}");
            assert!(world.get(pos).is_air() && world.get(pos.below()).opaque);
            assert!((60..pos.y - 1).all(|y| world.get(BlockPos { y, ..pos }).block.name == "obsidian"), "{pos}");
        }
        let arrival = BlockPos::containing(generator.start().0);
        assert!((arrival.x, arrival.z) == (40, 0) && (59..=63).contains(&arrival.y), "{arrival}");
        assert!(walk(&world, arrival, |_| true).contains(&BlockPos::new(1, 61, 1)), "seed {seed}");
    }
}

#[test]
fn a_wide_void_lies_between_the_main_island_and_the_outer_ones() {
    let generator = of_dimension(End, 1);
    for (x, z) in (-90..90).flat_map(|x| (-90..90).map(move |z| (x * 9, z * 9))) {
        let is_land = generator.site(x, z).unwrap().is_dry();
        match i32::isqrt(x * x + z * z) {
            ..50 => assert!(is_land, "{x} {z}"),
            72..650 => assert!(!is_land, "{x} {z}"),
            _ => {}
        }
    }
    assert_eq!(generator.column(ColumnPos::new(20, 0)).view().chunks().count(), 0);
}

#[test]
fn the_gateway_leads_to_open_land_near_a_city() {
    for seed in 0..20 {
        let generator = of_dimension(End, seed);
        let gateway = BlockPos::new(800, 60, 0);
        let world = load(&generator, gateway.column(), 1);
        for (x, z) in (796..=804).flat_map(|x| (-4..=4).map(move |z| (x, z))) {
            let top = BlockPos::new(x, world.top(x, z).unwrap(), z);
            assert_eq!(world.get(top).block.name, "end_stone", "seed {seed}: {top}");
        }
        let city = generator.locate_structure("end_city", gateway).unwrap();
        assert!((city - gateway).length_squared() < 150 * 150, "seed {seed}: {city}");
    }
}

#[test]
fn outer_islands_grow_chorus_and_are_a_short_bridge_apart() {
    let generator = of_dimension(End, 2);
    let is_land = |x, z| generator.site(x, z).unwrap().is_dry();
    for (x, z) in (0..40).flat_map(|x| (0..40).map(move |z| (900 + x * 23, z * 23))) {
        assert!((-5..=5).any(|east| (-5..=5).any(|south| is_land(x + east * 5, z + south * 5))), "{x} {z}");
    }
    let highlands = generator.locate_biome("end_highlands", ORIGIN).unwrap().column();
    assert_at_rest(faults_around(&generator, [highlands].into_iter()));
    let world = load(&generator, highlands, 4);
    let blocks = highlands
        .square(4)
        .flat_map(|column| Region::of_column(column).blocks())
        .filter(|pos| (50..80).contains(&pos.y));
    assert!(blocks.filter(|&pos| world.get(pos).block.name == "chorus_flower").count() > 10);
}
