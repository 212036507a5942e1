//! A goal passes when what it asks for has been done, and not before.

use tuxel::sim::{EventKind, PlayerAction};

use crate::support::scene::{Scene, at, item};

fn has_reached(scene: &mut Scene, goal: &str) -> bool {
    scene.tick(20);
    scene.player().achieved.contains(goal)
}

#[test]
fn wood_takes_three_logs_or_the_pickaxe_that_they_make() {
    let mut scene = Scene::flat();
    scene.hold("oak_log", 2);
    assert!(!has_reached(&mut scene, "wood"));
    scene.hold("birch_log", 1);
    assert!(has_reached(&mut scene, "wood"));

    let mut scene = Scene::flat();
    scene.hold("wooden_pickaxe", 1);
    assert!(has_reached(&mut scene, "wood"));
}

#[test]
fn stone_tools_take_the_sword_too() {
    let mut scene = Scene::flat();
    scene.hold("stone_pickaxe", 1);
    assert!(!has_reached(&mut scene, "stone_tools"));
    scene.hold("stone_sword", 1);
    assert!(has_reached(&mut scene, "stone_tools"));
}

#[test]
fn a_shelter_is_closed_and_lit() {
    let mut scene = Scene::flat();
    scene.hold("torch", 1);
    scene.look(0.0, -55.0);
    assert_eq!(scene.action(PlayerAction::Place), None);
    assert!(!has_reached(&mut scene, "shelter"), "a field");

    scene.fill(at(-3, 4, -3), at(3, 7, 3), "oak_planks");
    scene.fill(at(-2, 4, -2), at(2, 6, 2), "air");
    scene.set(at(4, 4, 0), "torch");
    scene.set(at(3, 5, 0), "air");
    assert!(!has_reached(&mut scene, "shelter"), "lit only through a window");
    scene.set(at(0, 7, 0), "air");
    scene.set(at(1, 4, 1), "torch");
    assert!(!has_reached(&mut scene, "shelter"), "a hole in the roof");
    scene.fill(at(0, 4, -3), at(0, 5, -3), "air");
    scene.set(at(0, 7, 0), "glass");
    assert!(!has_reached(&mut scene, "shelter"), "a doorway");
    scene.set(at(0, 4, -3), "oak_fence");
    assert!(has_reached(&mut scene, "shelter"));
}

#[test]
fn someone_who_arrives_on_a_later_day_has_not_lasted_the_night() {
    let mut scene = Scene::flat();
    scene.sim.sky.day = 5;
    assert!(!has_reached(&mut scene, "night"));
    scene.sim.sky.set_clock(23_999);
    assert!(has_reached(&mut scene, "night"));
}

#[test]
fn goals_follow_one_another_and_stay_reached() {
    let mut scene = Scene::flat();
    let goal = |scene: &Scene| scene.player().goal(scene.sim.content()).unwrap().name.as_str();
    assert_eq!(goal(&scene), "wood");
    scene.hold("birch_log", 3);
    scene.tick(20);
    scene.sim.acting(scene.id).craft_item(item("birch_planks"), 1).unwrap();
    scene.tick(20);
    assert_eq!(goal(&scene), "table");
    assert_eq!(scene.events.iter().filter(|event| matches!(event, EventKind::Achieved(..))).count(), 2);
}
