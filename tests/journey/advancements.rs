//! The tree of goals, and which one the HUD follows.

use tuxel::content::{Content, Goal};
use tuxel::sim::InventoryAction;
use tuxel::space::DimensionId;
use tuxel::worldgen::{Generator, Terrain};

use crate::support::pack::load_pack;
use crate::support::scene::{Scene, at};

fn goal(name: &str) -> &'static Goal {
    Content::builtin().goals().iter().find(|goal| goal.name == name).unwrap()
}

fn followed(scene: &Scene) -> &'static str {
    &scene.player().goal(scene.sim.content()).unwrap().name
}

#[test]
fn the_goals_are_one_tree_whose_trunk_is_in_the_order_of_play() {
    let goals = Content::builtin().goals();
    assert_eq!(goals.iter().filter(|goal| goal.parent.is_none()).count(), 1);
    let trunk: Vec<_> = goals.iter().filter(|goal| !goal.is_optional).collect();
    assert!(trunk.windows(2).all(|pair| &goals[pair[1].parent.unwrap()] == pair[0]));
    assert!(goals.iter().all(|goal| goal.text.len() <= 72), "each fits a line of 80 columns");
}

#[test]
fn every_mob_and_structure_that_a_goal_names_is_there() {
    let content = Content::builtin();
    let generators = DimensionId::ALL.map(|id| Generator::of_dimension(id, content, 1, Terrain::Natural).unwrap());
    for goal in content.goals() {
        assert!(
            goal.slay.iter().chain(&goal.tame).all(|name| content.species().iter().any(|it| it.name == *name)),
            "{}",
            goal.name
        );
        let is_found =
            |name: &String| generators.iter().any(|land| land.locate_structure(name, at(800, 64, 0)).is_ok());
        assert!(goal.leads_to.iter().all(is_found), "{}", goal.name);
    }
}

#[test]
fn a_chosen_goal_is_followed_along_its_branch_and_then_the_trunk_is() {
    let mut scene = Scene::flat();
    scene.sim.acting(scene.id).perform(InventoryAction::Follow(Some(goal("compass")))).unwrap();
    for (name, next) in [("compass", "clock"), ("clock", "wood")] {
        assert_eq!(followed(&scene), name);
        scene.hold(name, 1);
        scene.tick(20);
        assert_eq!(followed(&scene), next);
    }
}

#[test]
fn diamonds_are_not_the_last_goal() {
    let mut scene = Scene::flat();
    let first_days = Content::builtin().goals().iter().take_while(|goal| goal.name != "diamond");
    scene.player_mut().achieved.extend(first_days.map(|goal| goal.name.clone()));
    scene.hold("diamond", 1);
    scene.tick(20);
    assert_eq!(followed(&scene), "shield");
}

#[test]
fn a_pack_adds_a_goal_an_enchantment_a_potion_and_a_profession() {
    let content = load_pack(&[
        ("goals/a.toml", b"[moo]\ntext = 'Slay a cow'\nafter = 'food'\nslay = 'cow'"),
        ("enchantments/a.toml", b"[keen]\nperk = 'damage'\non = 'shears'\nlevels = 2"),
        ("items/a.toml", b"[tea]\nuse = 'drink'\neffects = [{ effect = 'haste', seconds = 9 }]"),
        ("recipes/a.toml", b"[tea]\nat = 'brewing'\nneeds = { water_bottle = 1 }"),
        ("professions/a.toml", b"[baker]\nworkplace = 'cake'\ntrades = [{ rank = 1, takes = { emerald = 1 }, gives = 'shears', enchanted = { keen = 2 } }]"),
    ])
    .unwrap();
    assert_eq!(content.professions().last().unwrap().trades[0].gives.enchantment_labels(), "Keen II");
    for (file, text, cause) in [
        ("goals/a.toml", "[a]\ntext = 'x'\nday = 1\nafter = 'a'", "must be defined before it"),
        ("items/a.toml", "[a]\neffects = [{ effect = 'speed' }]", "speed needs `seconds`"),
        ("items/a.toml", "[a]\neffects = [{ effect = 'speed', seconds = 1, level = 99 }]", "from 1 to 5"),
        ("enchantments/a.toml", "[a]\non = 'bow'", "`perk` of `a`: it is missing"),
        (
            "professions/a.toml",
            "[a]\nworkplace = 'cake'\ntrades = [{ rank = 9, takes = { coal = 1 }, gives = 'coal' }]",
            "from 1 to 5",
        ),
    ] {
        let error = load_pack(&[(file, text.as_bytes())]).err().unwrap();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn land_with_no_villages_passes_over_their_goals() {
    let mut scene = Scene::flat();
    let earlier = Content::builtin().goals().iter().take_while(|goal| goal.name != "village");
    scene.player_mut().achieved.extend(earlier.map(|goal| goal.name.clone()));
    scene.tick(20);
    assert_eq!(followed(&scene), "obsidian");
}
