//! Blocks of mods and of newer versions of Minecraft, and what they are drawn as.

use glam::IVec3;
use tuxel::content::Content;
use tuxel::exchange::{Format, Substitution};

use crate::exchange::files::*;

#[test]
fn a_foreign_block_keeps_its_text_and_looks_like_its_family_colour_and_shape() {
    for (text, look_alike) in [
        ("somemod:maple_planks", "oak_planks"),
        ("somemod:fancy_birch_stairs[facing=west,half=top]", "birch_stairs[facing=west,half=top]"),
        ("somemod:shiny_light_blue_tiles", "light_blue_concrete"),
        ("somemod:marble_slab[type=top,wet=true]", "stone_slab[type=top]"),
        ("somemod:thin_air", "stone"),
        ("somemod:thing", "stone"),
    ] {
        let found = read(Format::Sponge, &row(&[text], vec![])).get(IVec3::ZERO);
        let look_alike = Content::builtin().parse_state(look_alike).unwrap();
        assert_eq!((found.to_string().as_str(), found.block.foreign.unwrap().look_alike), (text, look_alike.block));
        assert_eq!(found.collision, look_alike.collision, "{text}");
    }
}

#[test]
fn every_rule_leads_to_a_block_that_the_game_has() {
    let rules: toml::Table = include_str!("../../src/content/look-alikes.toml").parse().unwrap();
    for name in rules["rules"].as_array().unwrap().iter().map(|rule| rule[1].as_str().unwrap()) {
        assert!(Content::builtin().has_block(name), "{name}");
    }
}

#[test]
fn the_summary_counts_what_is_foreign_and_not_what_was_renamed() {
    let blocks = ["somemod:oak_log", "somemod:pipe[axis=x]", "somemod:pipe[axis=y]", "stone", "grass", "cave_air"];
    let build = read(Format::Sponge, &row(&blocks, vec![]));
    let expected = [("somemod:pipe", "iron_chain", 2), ("somemod:oak_log", "oak_log", 1)];
    let expected = expected.map(|(missing, used, count)| Substitution { missing: missing.into(), used, count });
    assert_eq!((build.substitutions(), build.count()), (expected.into(), 5));
}
