//! What stands in for blocks that the game lacks.

use tuxel::content::{Content, Tag};
use tuxel::exchange::{Format, Substitution};

use crate::exchange::files::*;

fn imported(text: &str) -> String {
    at(&read(Format::Sponge, &row(&[text], vec![])), 0, 0, 0)
}

#[test]
fn family_colour_shape_and_properties_are_kept() {
    let cases = [
        ("mangrove_log[axis=x]", "acacia_log[axis=x]"),
        ("stripped_warped_hyphae[axis=z]", "stripped_dark_oak_wood[axis=z]"),
        ("bamboo_mosaic_slab[type=top,waterlogged=true]", "birch_slab[type=top]"),
        ("polished_blackstone_slab[type=double]", "deepslate_brick_slab[type=double]"),
        (
            "waxed_oxidized_cut_copper_stairs[facing=west,half=top]",
            "prismarine_stairs[facing=west,half=top,shape=straight]",
        ),
        (
            "end_stone_brick_wall[east=true,up=false]",
            "sandstone_wall[east=low,north=none,south=none,up=false,west=none]",
        ),
        ("lime_concrete_powder", "lime_concrete"),
        ("copper_wall_torch[facing=south]", "wall_torch[facing=south]"),
        ("oak_stairs[facing=sideways,half=top]", "oak_stairs[facing=north,half=top,shape=straight]"),
        ("somemod:maple_planks", "oak_planks"),
        ("somemod:shiny_light_blue_tiles", "light_blue_concrete"),
        ("somemod:marble_slab[type=top]", "stone_slab[type=top]"),
        ("somemod:thing", "stone"),
    ];
    assert_eq!(cases.map(|(text, _)| imported(text)), cases.map(|(_, expected)| expected));
}

#[test]
fn power_is_carried_as_before() {
    let conducts = |text| {
        let state = Content::builtin().parse_state(&imported(text)).unwrap();
        state.opaque && !state.has(Tag::Insulating)
    };
    for text in
        ["slime_block", "note_block", "dropper", "netherite_block", "white_glazed_terracotta", "red_shulker_box"]
    {
        assert!(conducts(text), "{text}");
    }
    for text in
        ["observer", "hopper", "honey_block", "tinted_glass", "copper_bulb", "cherry_leaves", "tuff_slab", "rail"]
    {
        assert!(!conducts(text), "{text}");
    }
}

#[test]
fn every_rule_leads_to_something_that_the_game_has() {
    let content = Content::builtin();
    let rules: toml::Table = include_str!("../../src/exchange/look-alikes.toml").parse().unwrap();
    let targets = |key: &str| {
        let all = rules[key].as_array().unwrap().iter().map(|rule| rule[1].as_str().unwrap());
        all.filter(|name| !name.contains('*')).collect::<Vec<_>>()
    };
    for name in targets("blocks").into_iter().chain(targets("renamed")) {
        assert!(content.has_block(name), "{name}");
    }
    for name in targets("items") {
        assert!(content.has_item(name), "{name}");
    }
}

#[test]
fn the_summary_counts_what_was_substituted_and_not_what_was_renamed() {
    let blocks = ["lodestone", "observer[facing=up]", "observer[facing=down]", "stone", "grass", "cave_air"];
    let build = read(Format::Sponge, &row(&blocks, vec![]));
    let expected = [("observer", "gray_stained_glass", 2), ("lodestone", "polished_andesite", 1)];
    let expected = expected.map(|(missing, used, count)| Substitution { missing: missing.into(), used, count });
    assert_eq!((build.substitutions(), build.count()), (expected.into(), 5));
}
