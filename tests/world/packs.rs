//! Biomes, trees and structures as data.

use std::collections::BTreeSet;

use tuxel::content::{Content, Tree};
use tuxel::space::{BlockPos, ChunkPos, Face};
use tuxel::worldgen::{Generator, Terrain};

use crate::support::pack::load_pack;
use crate::world::{load, scattered};

#[test]
fn every_tree_stands_on_its_sapling_and_holds_together() {
    let mut state = 1_u32;
    let mut random = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        state >> 8
    };
    for tree in Content::builtin().trees.iter().flat_map(|tree| [tree; 20]) {
        let blocks = tree.grow(&mut random);
        let offsets: BTreeSet<_> = blocks.iter().map(|&(offset, _)| BlockPos::from(offset)).collect();
        assert_eq!(offsets.len(), blocks.len(), "{}", tree.name);
        assert!(blocks.contains(&(glam::IVec3::ZERO, tree.log)), "{}", tree.name);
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
    let generator = Generator::new(content, 1, Terrain::Natural).unwrap();
    let mast =
        scattered(5000).flat_map(|pos| generator.buildings(pos)).find(|one| one.structure.name == "mast").unwrap();
    let chunks: Vec<_> = mast.bounds.min.chunk().square(2).map(|pos| generator.chunk(pos)).collect();
    for name in ["gold_block", "white_wool", "iron_block"] {
        let id = content.parse_state(name).unwrap().id;
        assert!(chunks.iter().any(|chunk| chunk.blocks().contains(&id)), "no {name}");
    }
    assert!(chunks.iter().flat_map(|chunk| chunk.biomes).all(|id| content.biome(id).name == "moon"));
}

#[test]
fn a_world_without_trees_or_grass_still_has_a_dry_start() {
    for biome in ["[lawn]", "[waste]\ntop = 'stone'"] {
        let generator =
            Generator::new(load_pack(&[("biomes/a.toml", biome.as_bytes())]).unwrap(), 1, Terrain::Natural).unwrap();
        let feet = generator.start().0;
        let (pos, world) = (BlockPos::containing(feet), load(&generator, ChunkPos::containing(feet), 0));
        assert!(world.get(pos).is_air() && world.get(pos.below()).opaque, "{biome}");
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
