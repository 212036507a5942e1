//! The surface of natural terrain.

use tuxel::content::Tag;
use tuxel::content::property::LEVEL;
use tuxel::space::{BlockPos, Face, Region};
use tuxel::worldgen::{Generator, Site, Terrain};

use crate::world::{ORIGIN, golden_hashes, load, natural, scattered, waterfalls};

const SEA_LEVEL: i32 = 62;

/// The sites of a grid 6,000 blocks across.
fn survey(generator: &Generator) -> Vec<Site> {
    (0..150 * 150).map(|at| generator.site(at % 150 * 40 - 3000, at / 150 * 40 - 3000).unwrap()).collect()
}

/// These hashes may change until generator 2 is released. After that, a change needs a new version beside this one.
#[test]
fn golden_hashes_pin_generator_2() {
    assert_eq!(Terrain::Natural.generator_version(), 2);
    assert_eq!(
        golden_hashes(Terrain::Natural, 30, 200),
        [2678011682, 3465798604, 3109873662, 2154852598, 450709858, 468074083]
    );
}

#[test]
fn worlds_have_high_peaks_deep_oceans_and_lakes_above_the_sea() {
    let (mut with_giants, mut with_deeps) = (0, 0);
    for seed in 0..20 {
        let sites = survey(&natural(seed));
        let count = |test: fn(&Site) -> bool| sites.iter().filter(|site| test(site)).count();
        assert!(count(|site| site.height > 180) > 100, "seed {seed}");
        with_giants += usize::from(count(|site| site.height > 230) > 0);
        with_deeps += usize::from(count(|site| site.height < SEA_LEVEL - 30) > 100);
        assert!(
            count(|site| site.water_level > SEA_LEVEL + 5 && site.height < site.water_level - 5) > 5,
            "seed {seed}"
        );
        assert_eq!(count(|site| !(-10..300).contains(&site.height)), 0, "seed {seed}");
    }
    assert!(with_giants >= 15 && with_deeps >= 15, "{with_giants} and {with_deeps}");
}

#[test]
fn fjords_and_canyons_run_between_high_walls() {
    let generator = natural(1);
    let is_walled = |site: &Site, distance: i32, height: i32| {
        let is_wall = |x, z| generator.site(site.x + x, site.z + z).unwrap().height > site.water_level + height;
        is_wall(distance, 0) && is_wall(-distance, 0) || is_wall(0, distance) && is_wall(0, -distance)
    };
    let water: Vec<_> = survey(&generator).into_iter().filter(|site| !site.is_dry()).collect();
    let is_fjord =
        |site: &Site| site.water_level == SEA_LEVEL && site.height < SEA_LEVEL - 5 && is_walled(site, 90, 55);
    assert!(water.iter().any(is_fjord));
    assert!(water.iter().any(|site| site.biome.dry && is_walled(site, 45, 30)));
}

#[test]
fn mountains_have_a_tree_line_and_a_snow_line() {
    let sites = survey(&natural(1));
    assert!(sites.iter().any(|site| site.height > 195));
    assert!(sites.iter().filter(|site| site.height > 175).all(|site| site.biome.trees.is_empty()));
    assert!(sites.iter().filter(|site| site.height > 195).all(|site| site.biome.name == "snowy_peaks"));
    assert!(sites.iter().any(|site| site.height > 125 && site.biome.name == "mountain_forest"));
}

#[test]
fn a_site_tells_the_height_of_the_ground_and_of_the_water() {
    let generator = natural(2);
    let matches = |pos: BlockPos| {
        let (site, world) = (generator.site(pos.x, pos.z).unwrap(), load(&generator, pos.column(), 0));
        let block = |y| world.get(BlockPos { y, ..pos });
        assert_eq!(world.biome(pos.x, pos.z).unwrap().id, site.biome.id);
        block(site.height).opaque && !block(site.surface()).is_air() && !block(site.surface() + 1).opaque
    };
    // Caves, trees and structures change a few.
    assert!(scattered(200).filter(|pos| matches(pos.origin())).count() >= 185);
}

#[test]
fn rivers_fall_from_one_level_to_the_next() {
    let generator = natural(3);
    let (lip, drop) = waterfalls(&generator, 2000).max_by_key(|&(_, drop)| drop).unwrap();
    assert!(drop >= 15, "{drop}");
    let world = load(&generator, lip.column(), 1);
    let levels = (0..=drop).map(|down| world.get(lip.offset(0, -down, 0))).map(|water| water.amount(LEVEL));
    let expected = [vec![1], vec![8; drop as usize - 1], vec![0]].concat();
    assert_eq!(levels.collect::<Vec<_>>(), expected);
    assert_eq!(world.get(lip.step(Face::East)).to_string(), "water[level=0]");
}

#[test]
fn giant_trees_are_over_thirty_blocks_tall() {
    let generator = natural(4);
    for biome in ["giant_forest", "rainforest"] {
        let pos = generator.locate_biome(biome, ORIGIN).unwrap();
        let world = load(&generator, pos.column(), 2);
        let trunk = |foot: BlockPos| (0..50).filter(|&up| world.get(foot.offset(0, up, 0)).has(Tag::Log)).count();
        let tallest = Region::between(pos.offset(-24, 0, -24), pos.offset(24, 0, 24)).blocks().map(trunk).max();
        assert!(tallest >= Some(30), "{biome}: {tallest:?}");
    }
}

#[test]
fn the_first_steps_from_the_start_lead_over_no_cliff() {
    for seed in 24..48 {
        let generator = natural(seed);
        let (feet, look) = generator.start();
        let world = load(&generator, BlockPos::containing(feet).column(), 1);
        let mut y = feet.y as i32;
        for ahead in (1..12).map(|step| BlockPos::containing(feet + look.forward() * f64::from(step))) {
            let holds =
                |y: &i32| Some(world.get(BlockPos { y: y - 1, ..ahead })).is_some_and(|s| s.opaque || s.is_water());
            y = (y - 4..=y + 2).rev().find(holds).unwrap_or_else(|| panic!("seed {seed} falls at {ahead}"));
        }
    }
}

#[test]
fn the_start_faces_water_a_height_or_a_valley() {
    for seed in 0..24 {
        let generator = natural(seed);
        let (feet, look) = generator.start();
        let directions = [-23.0, 0.0, 23.0].map(|yaw| look.turned(yaw, 0.0).forward());
        let points = directions.into_iter().flat_map(|ahead| (12..112).map(move |far| feet + ahead * f64::from(far)));
        let sites = points.map(BlockPos::containing).filter_map(|pos| generator.site(pos.x, pos.z));
        let sights = sites.filter(|site| !site.is_dry() || (site.height - feet.y as i32).abs() > 20).count();
        assert!(sights >= 20, "seed {seed}: {sights}");
    }
}
