//! Finding biomes and structures.

use tuxel::content::{BiomeTerrain, Content};
use tuxel::space::{BlockPos, WORLD_EDGE};
use tuxel::worldgen::{Generator, Terrain};

use crate::support::pack::load_pack;
use crate::world::{LANDSCAPES, ORIGIN, classic, generator, load, natural, plain_structures};

pub(super) fn assert_player_fits(generator: &Generator, pos: BlockPos, name: &str) {
    let world = load(generator, pos.column(), 0);
    let is_held = world.get(pos.below()).is_solid() || world.get(pos.below()).is_water();
    assert!(is_held && !world.get(pos).is_solid() && !world.get(pos.above()).is_solid(), "{name} at {pos}");
}

#[test]
fn every_biome_is_found_with_room_to_stand() {
    for (terrain, kind) in LANDSCAPES.into_iter().zip([BiomeTerrain::Natural, BiomeTerrain::Classic]) {
        let generator = generator(terrain, 1);
        for biome in Content::builtin().biomes().iter().filter(|biome| biome.is_in(kind)) {
            let pos = generator.locate_biome(&biome.name, BlockPos::new(-700, 70, 900)).unwrap();
            assert_eq!(generator.site(pos.x, pos.z).unwrap().biome.name, biome.name);
            assert_player_fits(&generator, pos, &biome.name);
        }
    }
}

#[test]
fn every_structure_is_found_with_room_to_stand() {
    for generator in LANDSCAPES.map(|terrain| generator(terrain, 1)) {
        for name in plain_structures(&generator).into_iter().map(|structure| &structure.name) {
            let pos = generator.locate_structure(name, ORIGIN).unwrap();
            let mut here = generator.buildings(pos.column()).into_iter().filter(|one| one.bounds.contains(pos.below()));
            assert!(here.any(|building| building.structure.name.ends_with(name)), "{name} at {pos}");
            assert_player_fits(&generator, pos, name);
        }
    }
}

#[test]
fn a_search_finds_what_is_nearest_however_its_name_is_written() {
    let generator = natural(5);
    for name in ["village", "dungeon"] {
        let pos = generator.locate_structure(name, BlockPos::new(40_000, 0, -9000)).unwrap();
        assert!((pos.x - 40_000).abs().max((pos.z + 9000).abs()) < 3000, "{name} at {pos}");
        let loud = format!("Minecraft:{}", name.to_uppercase());
        assert_eq!(generator.locate_structure(&loud, pos.offset(9, 0, -9)).unwrap(), pos);
    }
    let forest = generator.locate_biome("forest", ORIGIN).unwrap();
    let again = generator.locate_biome("minecraft:FOREST", forest).unwrap();
    assert!((again - forest).abs().max_element() <= 48, "{forest} and {again}");
}

#[test]
fn a_search_stays_within_the_world() {
    let (generator, corner) = (natural(5), BlockPos::new(WORLD_EDGE, 0, -WORLD_EDGE));
    for found in [generator.locate_biome("plains", corner), generator.locate_structure("ruin", corner)] {
        let pos = found.unwrap();
        assert!(pos.x.abs().max(pos.z.abs()) <= WORLD_EDGE, "{pos}");
    }
    assert!(generator.locate_biome("plains", BlockPos::new(i32::MAX, 0, i32::MIN)).is_err());
}

#[test]
fn a_search_that_fails_says_why() {
    let biome = |generator: &Generator, name| generator.locate_biome(name, ORIGIN).unwrap_err().to_string();
    let structure = |generator: &Generator, name| generator.locate_structure(name, ORIGIN).unwrap_err().to_string();
    assert_eq!(biome(&natural(1), "dessert"), "there is no biome `dessert`; perhaps desert");
    assert_eq!(structure(&natural(1), "vilage"), "there is no structure `vilage`; perhaps village");
    assert_eq!(structure(&natural(1), "fortress"), "this terrain has no structure `fortress`");
    assert_eq!(structure(&classic(1), "stronghold"), "this terrain has no structure `stronghold`");
    assert_eq!(biome(&classic(1), "cherry_grove"), "this terrain has no biome `cherry_grove`");
    for generator in [Terrain::Flat, Terrain::Void].map(|terrain| generator(terrain, 1)) {
        assert_eq!(biome(&generator, "plains"), "this terrain has no biomes to find");
        assert_eq!(structure(&generator, "village"), "this terrain has no structures");
    }
    let moon = Generator::new(load_pack(&[("biomes/a.toml", b"[moon]")]).unwrap(), 1, Terrain::Natural).unwrap();
    assert_eq!(biome(&moon, "plains"), "there is no plains within 4000 blocks");
    assert_eq!(structure(&moon, "igloo"), "there is no igloo within 4000 blocks");
}
