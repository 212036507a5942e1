//! The built-in items and recipes.

use std::collections::BTreeSet;

use tuxel::content::{Content, Station, matches_any};

use crate::support::pack::load_pack;

#[test]
fn every_item_has_a_use() {
    let content = Content::builtin();
    let ingredients: Vec<_> =
        content.recipes().iter().flat_map(|recipe| &recipe.needs).flat_map(|need| &need.choices).collect();
    for item in content.items().iter().filter(|item| !item.creative_only) {
        let acts = item.places.is_some() || item.tool.is_some() || item.armor.is_some() || item.r#use.is_some();
        let is_paid = content
            .professions()
            .iter()
            .flat_map(|it| &it.trades)
            .any(|trade| trade.takes.iter().any(|(paid, _)| paid == item));
        let is_book = item.name == "enchanted_book";
        assert!(
            acts || item.ability.is_some()
                || is_paid
                || is_book
                || item.food > 0
                || item.fuel > 0.0
                || ingredients.contains(&item),
            "{}",
            item.name
        );
    }
}

#[test]
fn the_first_recipes_are_the_familiar_ones() {
    let described = |name: &str| {
        let recipe = Content::builtin().recipes().iter().find(|recipe| recipe.makes.name == name).unwrap();
        let needs: Vec<String> = recipe.needs.iter().map(|need| format!("{} {}", need.count, need.label)).collect();
        format!("{} from {} by {:?}", recipe.count, needs.join(" and "), recipe.station)
    };
    assert_eq!(described("oak_planks"), "4 from 1 Oak Log by Hand");
    assert_eq!(described("stick"), "4 from 2 Planks by Hand");
    assert_eq!(described("crafting_table"), "1 from 4 Planks by Hand");
    assert_eq!(described("wooden_pickaxe"), "1 from 3 Planks and 2 Stick by Table");
}

#[test]
fn nothing_smelts_into_two_things() {
    let recipes = Content::builtin().recipes().iter().filter(|recipe| recipe.station == Station::Furnace);
    let mut seen = BTreeSet::new();
    for item in recipes.flat_map(|recipe| &recipe.needs[0].choices) {
        assert!(seen.insert(&item.name), "{}", item.name);
    }
}

/// Whether the first recipe for `made` takes `ingredient`.
fn takes(content: &Content, made: &str, ingredient: &str) -> bool {
    let recipe = content.recipes().iter().find(|recipe| recipe.makes.name == made).unwrap();
    recipe.needs.iter().any(|need| need.choices.contains(&content.item(ingredient).unwrap()))
}

#[test]
fn recipes_take_any_fitting_material() {
    let content = Content::builtin();
    let fitting = [
        ("furnace", "deepslate"),
        ("stone_pickaxe", "deepslate"),
        ("stone_sword", "andesite"),
        ("lever", "deepslate"),
        ("piston", "granite"),
        ("birch_planks", "stripped_birch_wood"),
        ("charcoal", "oak_wood"),
        ("white_bed", "red_wool"),
        ("red_wool", "blue_wool"),
        ("tnt", "red_sand"),
        ("lime_concrete", "red_sand"),
    ];
    for (made, ingredient) in fitting {
        assert!(takes(content, made, ingredient), "{made} from {ingredient}");
    }
    for (made, ingredient) in [("oak_planks", "dark_oak_log"), ("red_wool", "red_wool"), ("red_bed", "blue_wool")] {
        assert!(!takes(content, made, ingredient), "{made} from {ingredient}");
    }
}

#[test]
fn only_its_own_shapes_need_cobblestone_itself() {
    for recipe in Content::builtin().recipes() {
        if recipe.needs.iter().any(|need| matches!(need.choices[..], [only] if only.name == "cobblestone")) {
            assert!(recipe.makes.name.contains("cobblestone") || recipe.makes.name == "stone", "{}", recipe.makes.name);
        }
    }
}

#[test]
fn a_pack_joins_patterns_and_adds_to_a_tag() {
    let content = load_pack(&[
        ("tags/a.toml", b"[stone_crafting_materials]\nnames = ['cobblestone', 'obsidian']"),
        ("recipes/a.toml", b"[bowl]\nneeds = { '*_log|#logs|stick' = 1 }"),
    ])
    .unwrap();
    assert!(takes(content, "furnace", "obsidian"));
    assert!(["oak_log", "oak_wood", "stick"].iter().all(|ingredient| takes(content, "bowl", ingredient)));
    let error = load_pack(&[("recipes/a.toml", b"[bowl]\nneeds = { '#slates' = 1 }")]).err().unwrap();
    assert!(error.contains("there is no tag `slates`"), "{error}");
}

#[test]
fn every_shape_of_a_building_block_can_be_crafted() {
    let content = Content::builtin();
    let shapes = "*_slab *_stairs *_wall *_fence *_fence_gate *_door *_trapdoor *_planks *_pane *_carpet *bricks *_tiles \
        *_sign *_button *_pressure_plate *_concrete *_concrete_powder *_terracotta *_shelf *_bars *_chain *_banner \
        chiseled_* polished_* cut_* smooth_* waxed_*";
    let is_made = |item| content.recipes().iter().any(|recipe| recipe.makes == item);
    let missing = content
        .items()
        .iter()
        .filter(|item| matches_any(shapes, &item.name) && !matches_any("infested_*", &item.name) && !is_made(**item));
    assert_eq!(missing.map(|item| item.name.as_str()).collect::<Vec<_>>(), [""; 0]);
}
