//! Biomes, trees and structures as data.

use std::collections::BTreeSet;

use tuxel::content::{Content, Tree};
use tuxel::space::{BlockPos, Face};
use tuxel::worldgen::{Generator, Site, Terrain};

use crate::support::pack::load_pack;
use crate::world::{LANDSCAPES, ORIGIN, scattered};

#[test]
fn every_tree_stands_on_its_sapling_and_holds_together() {
    let mut state = 1_u32;
    let mut random = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        state >> 8
    };
    for tree in Content::builtin().trees().iter().flat_map(|tree| [tree; 20]) {
        let blocks = tree.grow(&mut random);
        let offsets: BTreeSet<_> = blocks.iter().map(|&(offset, _)| BlockPos::from(offset)).collect();
        assert_eq!(offsets.len(), blocks.len(), "{}", tree.name);
        assert!(
            blocks.iter().any(|&(at, state)| at == glam::IVec3::ZERO && state.block == tree.log.block),
            "{}",
            tree.name
        );
        assert!(offsets.iter().all(|at| at.y >= 0 && at.x.abs().max(at.z.abs()) <= Tree::REACH), "{}", tree.name);
        for &(offset, _) in blocks.iter().filter(|(_, state)| state.block != tree.log.block) {
            let touches = |face| offsets.contains(&BlockPos::from(offset).step(face));
            assert!(Face::ALL.into_iter().any(touches), "{} has a loose leaf", tree.name);
        }
    }
}

#[test]
fn a_pack_adds_a_biome_with_its_tree_and_structure() {
    let content = load_pack(&[
        ("trees/a.toml", b"[pole]\nlog = 'gold_block'\nheight = 3"),
        ("biomes/a.toml", b"[moon]\ntop = 'white_wool'\ntrees = { pole = 2 }"),
        (
            "structures/a.toml",
            b"[mast]\r\nweight = 1000\r\nblocks = { m = 'iron_block' }\r\nplan = '''\r\nm m m\r\n\r\n'''",
        ),
    ])
    .unwrap();
    for terrain in LANDSCAPES {
        let generator = Generator::new(content, 1, terrain).unwrap();
        let mast = generator.locate_structure("mast", ORIGIN).unwrap();
        let columns: Vec<_> = mast.column().square(2).map(|pos| generator.column(pos)).collect();
        for name in ["gold_block", "white_wool", "iron_block"] {
            let id = content.parse_state(name).unwrap().id;
            let mut chunks = columns.iter().flat_map(|column| column.view().chunks());
            assert!(chunks.any(|(_, chunk)| chunk.blocks().contains(&id)), "no {name} in {terrain}");
        }
        assert!(columns.iter().flat_map(|column| column.biomes.ids).all(|id| content.biome(id).name == "moon"));
    }
}

/// The sites of a pack's one biome, which has these `keys`.
fn sites_of_biome(keys: &str, terrain: Terrain) -> Vec<Site> {
    let content = load_pack(&[("biomes/a.toml", format!("[own]\n{keys}").as_bytes())]).unwrap();
    let generator = Generator::new(content, 1, terrain).unwrap();
    let sites = scattered(3000).filter_map(|pos| generator.site(pos.origin().x, pos.origin().z));
    sites.filter(|site| site.biome.name == "own").collect()
}

#[test]
fn a_biomes_height_means_the_same_on_natural_terrain_as_on_classic() {
    let all_are = |keys, test: fn(&Site) -> bool| {
        let sites = sites_of_biome(keys, Terrain::Natural);
        assert!(sites.len() > 30 && sites.iter().all(test), "{keys}");
    };
    all_are("height = [0, 21]", |site| !site.is_dry());
    all_are("height = [23, 37]", |site| site.is_dry() && site.height < 160);
    all_are("height = [49, 63]", |site| site.height > 135);
}

#[test]
fn a_biome_can_keep_to_one_terrain_and_to_real_heights() {
    let sites = sites_of_biome("y = [100, 110]", Terrain::Natural);
    assert!(sites.len() > 30 && sites.iter().all(|site| (94..=116).contains(&site.height)));
    assert!(sites_of_biome("terrain = 'classic'", Terrain::Natural).is_empty());
    assert!(sites_of_biome("terrain = 'natural'", Terrain::Classic).is_empty());
    assert_eq!(sites_of_biome("terrain = 'classic'", Terrain::Classic).len(), 3000);
}

#[test]
fn a_world_without_trees_or_grass_still_has_a_dry_start() {
    for biome in ["[lawn]", "[waste]\ntop = 'stone'"] {
        let content = load_pack(&[("biomes/a.toml", biome.as_bytes())]).unwrap();
        for terrain in LANDSCAPES {
            let generator = Generator::new(content, 1, terrain).unwrap();
            let pos = BlockPos::containing(generator.start().0);
            let column = generator.column(pos.column());
            let state = |pos| content.state(column.view().get(pos));
            assert!(state(pos).is_air() && state(pos.below()).opaque, "{biome} in {terrain}");
        }
    }
}

#[test]
fn mistakes_are_named_with_their_line() {
    let wide = format!("[a]\nplan = '{}'", ".".repeat(33));
    let cases = [
        ("trees", "[a]\nlog = 'stone'\nheight = [9, 2]", ":3: `height` of `a`: the least comes first"),
        ("trees", "[a]\nlog = 'stone'\ncrown = [9]", ":3: `crown` of `a`: a radius is from 0 to 5"),
        ("trees", "[a]\nheight = 3", ":1: `log` of `a`: a tree needs one"),
        (
            "blocks",
            "[a]\nlike = 'oak_sapling'\ntexture = 'stone'\ntree = 'elm'",
            ":4: `tree` of `a`: there is no tree `elm`",
        ),
        ("biomes", "[a]\ntrees = { elm = 1 }", ":2: `trees` of `a`: there is no tree `elm`"),
        ("biomes", "[a]\ntrees = { oak = 17 }", "add up to between 0 and 16"),
        ("biomes", "[a]\nmoisture = [0, nan]", "NaN is not from 0 to 1"),
        ("biomes", "[a]\ny = [0, 320]", "320 is not from -64 to 319"),
        ("biomes", "[a]\nterrain = 'flat'", "expected one of `natural`, `classic`, `the_nether`, `the_end`"),
        ("biomes", "[a]\nrock = []", "the list has no block"),
        ("biomes", "[a]\nplants = [{ block = 'poppy', chance = 2 }]", "`chance` is from 0 to 1"),
        ("biomes", "[a]\nveins = [{ block = 'dirt', height = 64, count = 1, size = 1 }]", "64 is not from 0 to 63"),
        ("structures", "[a]\nplan = '.é'", "row 1 has 'é', which is not in `blocks`"),
        ("structures", "[a]\nplan = '''\n.. ..\n.. .'''", "row 2 is not 2 layers of 2 blocks"),
        ("structures", &wide, "the limit is 32 blocks each way"),
        ("structures", "[a]\nplan = '.'\nloot = 'hoard'", ":3: `loot` of `a`: there is no loot `hoard`"),
        ("structures", "[a]\nplan = '.'\ncompany = ['b']", "there is no structure `b`"),
    ];
    for (folder, text, expected) in cases {
        let error = load_pack(&[(&format!("{folder}/a.toml"), text.as_bytes())]).err().expect(text);
        assert!(error.contains(expected), "{error}");
    }
}
