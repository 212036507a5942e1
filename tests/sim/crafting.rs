//! Crafting through the steps between.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tuxel::content::{Content, Item, ItemStack, Recipe, Station};
use tuxel::sim::{Craftability, CraftingPlanner, Inventory, InventoryAction};

use crate::support::pack::load_pack;
use crate::support::scene::{GROUND, Scene, at, item};

fn recipe_in(content: &Content, name: &str) -> &'static Recipe {
    let by_hand_first = |recipe: &&Recipe| recipe.station;
    content.recipes().iter().filter(|recipe| recipe.makes.name == name).min_by_key(by_hand_first).unwrap()
}

fn at_table(stacks: &[(&str, u32)]) -> Scene {
    let mut scene = Scene::flat();
    scene.set(at(2, GROUND, 0), "crafting_table");
    for &(name, count) in stacks {
        scene.hold(name, count);
    }
    scene
}

/// How many there are of each item, carried or lying about.
fn census(scene: &Scene) -> BTreeMap<&'static str, u32> {
    let mut census = BTreeMap::new();
    for stack in scene.player().inventory.stacks().chain(scene.lying()) {
        *census.entry(stack.item.name.as_str()).or_default() += u32::from(stack.count);
    }
    census
}

/// What there is after crafting, or the refusal.
fn craft(scene: &mut Scene, name: &str, times: u32) -> String {
    let before = scene.player().inventory.clone();
    let recipe = recipe_in(Content::builtin(), name);
    if let Err(refusal) = scene.sim.acting(scene.id).perform(InventoryAction::Craft { recipe, times }) {
        assert_eq!(scene.player().inventory, before);
        return refusal.to_string();
    }
    census(scene).iter().map(|(name, count)| format!("{count} {name}")).collect::<Vec<_>>().join(", ")
}

fn craft_from(stacks: &[(&str, u32)], name: &str) -> String {
    craft(&mut at_table(stacks), name, 1)
}

#[test]
fn what_is_carried_is_used_before_anything_is_crafted() {
    assert_eq!(
        craft_from(&[("oak_log", 5), ("birch_planks", 3), ("stick", 2)], "wooden_pickaxe"),
        "5 oak_log, 1 wooden_pickaxe"
    );
    assert_eq!(craft_from(&[("granite", 8), ("cobblestone", 6)], "furnace"), "1 furnace, 6 granite");
}

#[test]
fn woods_are_mixed() {
    let woods = [("oak_log", 1), ("spruce_planks", 1), ("stripped_birch_wood", 1)];
    assert_eq!(craft_from(&woods, "chest"), "1 birch_planks, 1 chest");
}

#[test]
fn an_ingredient_leaves_to_another_what_only_that_one_can_use() {
    let content = load_pack(&[("recipes/a.toml", b"[bow]\nneeds = { stick = 2, stripped_oak_wood = 3 }")]).unwrap();
    let inventory = inventory_of(content, &[("stripped_oak_log", 4), ("birch_log", 1)]);
    let plan = CraftingPlanner::new(content, &inventory, false).plan(recipe_in(content, "bow"), 1);
    assert_eq!((plan.times, plan.used.len()), (1, 2));
}

#[test]
fn blocks_are_taken_apart_but_never_to_make_themselves() {
    assert_eq!(craft_from(&[("iron_block", 1)], "bucket"), "1 bucket, 6 iron_ingot");
    assert_eq!(craft_from(&[("iron_block", 1)], "iron_block"), "You need 9 more Iron Ingot");
    assert_eq!(craft_from(&[("iron_ingot", 9)], "iron_ingot"), "You need 1 more Iron Block");
}

#[test]
fn no_step_smelts() {
    assert_eq!(craft_from(&[("raw_iron", 3), ("oak_log", 9)], "iron_pickaxe"), "You need 3 more Iron Ingot");
    assert_eq!(craft_from(&[("sand", 3)], "glass"), "That is made in a furnace");
}

#[test]
fn crafting_is_all_or_nothing() {
    let mut scene = at_table(&[("oak_log", 3)]);
    assert_eq!(craft(&mut scene, "crafting_table", 4), "You need 4 more Planks");
    assert!(craft(&mut scene, "crafting_table", u32::MAX).starts_with("You need"));
    assert_eq!(craft(&mut scene, "crafting_table", 3), "3 crafting_table");
}

#[test]
fn a_step_that_needs_a_table_needs_it_near() {
    let mut scene = at_table(&[("sugar_cane", 3), ("leather", 1)]);
    scene.teleport(20.5, 4.0, 0.5);
    assert_eq!(craft(&mut scene, "book", 1), "That needs a crafting table nearby");
    scene.teleport(0.5, 4.0, 0.5);
    assert_eq!(craft(&mut scene, "book", 1), "1 book");
}

#[test]
fn what_is_made_on_the_way_counts_for_the_goals() {
    let mut scene = at_table(&[("oak_log", 1)]);
    assert_eq!(craft(&mut scene, "crafting_table", 1), "1 crafting_table");
    assert!(scene.player().achieved.contains("planks"));
}

#[test]
fn a_full_inventory_keeps_the_product_and_drops_what_is_left_over() {
    let mut scene = at_table(&[("oak_log", 2), ("dirt", 35 * 64)]);
    assert_eq!(craft(&mut scene, "wooden_pickaxe", 1), "2240 dirt, 3 oak_planks, 2 stick, 1 wooden_pickaxe");
    assert_eq!(scene.carried("wooden_pickaxe"), 1);
}

#[test]
fn the_consoles_craft_takes_no_steps_and_prefers_the_usual_material() {
    let mut scene = at_table(&[("oak_log", 9), ("cobblestone", 8), ("deepslate", 8)]);
    let refusal = scene.sim.acting(scene.id).craft_item(item("stick"), 1).unwrap_err();
    assert_eq!(refusal.to_string(), "You need 2 more Planks");
    scene.sim.acting(scene.id).craft_item(item("furnace"), 1).unwrap();
    assert_eq!([scene.carried("cobblestone"), scene.carried("deepslate")], [0, 8]);
}

/// The slow twin of a plan is to count what its recipes make and need.
#[test]
fn every_craft_is_paid_for_by_its_recipes_and_the_survey_agrees() {
    let content = Content::builtin();
    let needs = content.recipes().iter().flat_map(|recipe| &recipe.needs);
    let ingredients: Vec<&Item> = needs.map(|need| need.choices[0]).collect();
    let (rng, mut scene, mut with_steps) = (&mut ChaCha8Rng::seed_from_u64(1), at_table(&[]), 0);
    for _ in 0..8 {
        let mut inventory = Inventory::default();
        for slot in &mut inventory.slots[..20] {
            let item = ingredients[rng.random_range(0..ingredients.len())];
            *slot = Some(ItemStack::new(item, rng.random_range(1..=item.stack.min(9))));
        }
        let planner = CraftingPlanner::new(content, &inventory, true);
        for (recipe, craftability) in content.recipes().iter().zip(planner.survey()) {
            scene.player_mut().inventory = inventory.clone();
            let before = census(&scene);
            let result = scene.sim.acting(scene.id).perform(InventoryAction::Craft { recipe, times: 1 });
            assert_eq!(result.is_ok(), craftability == Craftability::Ready, "{}", recipe.makes.name);
            if result.is_err() {
                assert_eq!(scene.player().inventory, inventory);
                continue;
            }
            let mut crafts = planner.plan(recipe, 1).steps;
            with_steps += u32::from(!crafts.is_empty());
            crafts.push((recipe, 1));
            assert_paid_for(before, &crafts, &census(&scene));
        }
    }
    assert!(with_steps > 100, "only {with_steps} crafts took steps");
}

/// Asserts that what is gone, of what there was and what was made, is just what the recipes need.
fn assert_paid_for(mut gone: BTreeMap<&str, u32>, crafts: &[(&'static Recipe, u32)], after: &BTreeMap<&str, u32>) {
    let mut needs = Vec::new();
    for &(recipe, times) in crafts {
        assert_ne!(recipe.station, Station::Furnace);
        *gone.entry(&recipe.makes.name).or_default() += times * u32::from(recipe.count);
        needs.extend(recipe.needs.iter().map(|need| (need, times * u32::from(need.count))));
    }
    for (name, count) in after {
        *gone.get_mut(*name).expect("an item appeared") -= count;
    }
    needs.sort_by_key(|(need, _)| need.choices.len());
    for (need, mut count) in needs {
        for choice in &need.choices {
            if let Some(left) = gone.get_mut(choice.name.as_str()) {
                let paid = count.min(*left);
                *left -= paid;
                count -= paid;
            }
        }
        assert_eq!(count, 0, "{} is not paid for", need.label);
    }
    assert!(gone.values().all(|&left| left == 0), "items vanished: {gone:?}");
}

fn inventory_of(content: &Content, stacks: &[(&str, u8)]) -> Inventory {
    let mut inventory = Inventory::default();
    for &(name, count) in stacks {
        inventory.stow(ItemStack::new(content.item(name).unwrap(), count));
    }
    inventory
}

/// Each of 1,200 parts is made of any two parts of the tier below, so a search without a limit would never end.
#[test]
fn a_tangle_of_over_a_thousand_recipes_is_surveyed() {
    let (mut items, mut recipes) = (String::new(), String::new());
    for tier in 0..12 {
        for part in 0..100 {
            items += &format!("[part_{part}_tier_{tier}]\n");
            let below = if tier == 0 { "flint".to_owned() } else { format!("*_tier_{}", tier - 1) };
            recipes += &format!("[part_{part}_tier_{tier}]\nneeds = {{ '{below}' = 2 }}\n");
        }
    }
    let content = load_pack(&[("items/a.toml", items.as_bytes()), ("recipes/a.toml", recipes.as_bytes())]).unwrap();
    let planner = CraftingPlanner::new(content, &inventory_of(content, &[("flint", 9)]), true);
    let surveyed = content.recipes().iter().zip(planner.survey());
    let ready =
        surveyed.filter(|&(recipe, state)| recipe.makes.name.starts_with("part") && state == Craftability::Ready);
    assert_eq!(ready.count(), 300);
    assert_eq!(planner.plan(recipe_in(content, "part_7_tier_7"), 64).times, 0);
    assert_eq!(planner.shortfall(recipe_in(content, "part_7_tier_7"), 1), [2]);
}

#[test]
fn the_first_recipes_are_the_familiar_ones() {
    let craft = |scene: &mut Scene, name, times| {
        scene.sim.acting(scene.id).craft_item(item(name), times).map_err(|refusal| refusal.to_string())
    };
    let mut scene = Scene::flat();
    scene.hold("oak_log", 3);
    assert_eq!(craft(&mut scene, "oak_planks", 4), Err("You need 1 more Oak Log".to_owned()));
    craft(&mut scene, "oak_planks", 3).unwrap();
    craft(&mut scene, "stick", 1).unwrap();
    craft(&mut scene, "crafting_table", 1).unwrap();
    assert_eq!([scene.carried("oak_planks"), scene.carried("stick"), scene.carried("crafting_table")], [6, 4, 1]);
    assert_eq!(craft(&mut scene, "wooden_pickaxe", 1), Err("That needs a crafting table nearby".to_owned()));
    scene.set(at(2, GROUND, 2), "crafting_table");
    craft(&mut scene, "wooden_pickaxe", 1).unwrap();
    assert_eq!([scene.carried("oak_planks"), scene.carried("stick"), scene.carried("wooden_pickaxe")], [3, 2, 1]);
    assert_eq!(craft(&mut scene, "glass", 1), Err("That is made in a furnace".to_owned()));
}
