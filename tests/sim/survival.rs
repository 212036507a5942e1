//! What hurts and heals the body.

use tuxel::sim::{Damage, DamageCause, Difficulty, GameMode, PlayerAction, Refusal};

use crate::support::scene::{GROUND, Scene, at};

fn health(scene: &Scene) -> u8 {
    scene.player().vitals.health
}

#[test]
fn a_fall_costs_a_point_for_each_block_past_three() {
    for (height, left) in [(3.0, 20), (4.0, 19), (10.0, 13), (22.0, 1), (23.0, 0), (500.0, 0)] {
        let mut scene = Scene::flat();
        scene.teleport(0.5, 4.0 + height, 0.5);
        scene.tick_until("the landing", |scene| scene.player().body.on_ground);
        assert_eq!(health(&scene), left, "from {height}");
    }
}

#[test]
fn water_of_any_depth_breaks_a_fall_and_creative_feels_none() {
    for height in [10.0, 33.3, 200.0] {
        let mut scene = Scene::flat();
        scene.set(at(0, 3, 0), "water");
        scene.teleport(0.5, height, 0.5);
        scene.tick(300);
        assert_eq!(health(&scene), 20, "from {height}");
    }
    let mut scene = Scene::flat();
    scene.player_mut().set_mode(GameMode::Creative);
    scene.teleport(0.5, 60.0, 0.5);
    scene.tick(200);
    assert_eq!((health(&scene), scene.position().y), (20, 4.0));
}

#[test]
fn breath_runs_out_under_water_and_then_it_hurts() {
    let mut scene = Scene::flat();
    scene.fill(at(-1, GROUND, -1), at(1, 8, 1), "stone");
    scene.fill(at(0, GROUND, 0), at(0, 8, 0), "water");
    scene.tick(14 * 60);
    assert_eq!(health(&scene), 20);
    scene.tick(12 * 60);
    assert_eq!(scene.player().killed_by.as_deref(), Some("lack of air"));
}

#[test]
fn lava_hurts_and_burns_on_until_water_puts_it_out() {
    let mut scene = Scene::flat();
    scene.set(at(0, 3, 0), "lava");
    scene.set(at(9, 3, 0), "water");
    scene.tick(30);
    assert_eq!(health(&scene), 16);
    scene.teleport(5.5, 4.0, 0.5);
    scene.tick(125);
    assert_eq!(health(&scene), 14);
    scene.teleport(9.5, 3.0, 0.5);
    scene.tick(100);
    assert_eq!(health(&scene), 14);
}

#[test]
fn hunger_goes_as_far_as_the_difficulty_allows() {
    for (difficulty, left) in
        [(Difficulty::Peaceful, 20), (Difficulty::Easy, 10), (Difficulty::Normal, 1), (Difficulty::Hard, 0)]
    {
        let mut scene = Scene::flat();
        scene.sim.options.difficulty = difficulty;
        scene.player_mut().vitals.food = 0;
        scene.tick(120 * 60);
        assert_eq!(health(&scene), left, "{difficulty}");
    }
}

#[test]
fn eating_restores_food_and_food_restores_health() {
    let mut scene = Scene::flat();
    scene.hold("bread", 2);
    assert_eq!(scene.action(PlayerAction::Place), Some(Refusal::NotHungry));
    (scene.player_mut().vitals.food, scene.player_mut().vitals.health) = (14, 15);
    scene.tick(600);
    assert_eq!(health(&scene), 15);
    scene.action(PlayerAction::Place);
    assert_eq!((scene.player().vitals.food, scene.carried("bread")), (19, 1));
    scene.tick(1200);
    assert_eq!(health(&scene), 20);
}

#[test]
fn armour_is_worn_by_using_it_and_softens_blows_but_not_falls() {
    let mut scene = Scene::flat();
    for piece in ["iron_helmet", "iron_chestplate", "iron_leggings", "iron_boots"] {
        scene.hold(piece, 1);
        scene.action(PlayerAction::Place);
    }
    scene.sim.acting(scene.id).hurt(Damage::new(10, DamageCause::Explosion));
    assert_eq!(health(&scene), 16);
    scene.sim.acting(scene.id).hurt(Damage::new(10, DamageCause::Fall));
    assert_eq!(health(&scene), 6);
    assert!(scene.player().inventory.armor.iter().all(|piece| piece.unwrap().wear == 1));
}
