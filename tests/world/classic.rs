//! Classic terrain, which must stay block for block as it was released.

use std::collections::{BTreeMap, BTreeSet};

use tuxel::content::Content;
use tuxel::space::{BlockPos, CHUNK_HEIGHT, ColumnPos, Face, LocalPos, Region};
use tuxel::worldgen::Terrain;

use crate::world::{classic, golden_hashes, load, scattered};

/// Saved worlds rely on these hashes. They must never change.
#[test]
fn golden_hashes_pin_generator_1() {
    let hashes = golden_hashes(Terrain::Classic, 60, 2000);
    assert_eq!(hashes, [1972145091, 3548399022, 2855372070, 4096835141, 1368865866, 1805406863]);
}

#[test]
fn the_start_is_where_it_was_released() {
    let starts = [1, 2, 3, 4].map(|seed| classic(seed).start()).map(|(feet, look)| (feet.to_array(), look.yaw));
    let released = [
        ([-77.5, 30.0, -103.5], 0.0),
        ([104.5, 27.0, 234.5], 180.0),
        ([103.5, 27.0, -130.5], 0.0),
        ([78.5, 32.0, -25.5], 135.0),
    ];
    assert_eq!(starts, released);
}

#[test]
fn the_land_has_every_height_within_one_chunk() {
    let generator = classic(3);
    let sites = scattered(3000).map(|pos| generator.site(pos.origin().x, pos.origin().z).unwrap());
    let heights: BTreeSet<_> = sites.map(|site| site.height).collect();
    assert!(heights.is_superset(&(10..=62).collect()) && heights.last() < Some(&CHUNK_HEIGHT), "{heights:?}");
}

/// How many blocks of a straight tunnel at `y` a player digs for each vein of `ore` that they see.
fn tunnel_per_vein(ore: &str, y: i32) -> usize {
    let (content, generator) = (Content::builtin(), classic(5));
    let ore = content.parse_state(ore).unwrap().id;
    let section = [(y - 1, 0), (y, -1), (y, 0), (y, 1), (y + 1, -1), (y + 1, 0), (y + 1, 1), (y + 2, 0)];
    let mut veins = 0;
    for column in scattered(200).map(|pos| generator.column(pos)) {
        let chunk = column.view().chunk(0);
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
        let generator = classic(seed);
        let middle = ColumnPos::containing(generator.start().0);
        let world = load(&generator, middle, 9);
        let is_cave = |pos: BlockPos| pos.y > 0 && world.get(pos).is_air() && world.light(pos).sky() < 15;
        let blocks = |rings| middle.square(rings).flat_map(|chunk| Region::of_column(chunk).blocks());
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
