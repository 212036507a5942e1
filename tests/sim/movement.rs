//! Walking, falling, swimming and flying.

use glam::DVec3;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tuxel::sim::{GameMode, Intent, PlayerAction, Refusal};
use tuxel::space::{ColumnPos, Face};

use crate::support::scene::{GROUND, Scene, at};

fn jump() -> Intent {
    Intent { jump: true, ..Intent::default() }
}

/// Blocks covered in the second second of a walk.
fn pace(scene: &mut Scene) -> f64 {
    scene.walk(60);
    let from = scene.position();
    scene.walk(60);
    (scene.position().distance(from) * 100.0).round() / 100.0
}

#[test]
fn walking_sprinting_and_sneaking_have_their_speeds_everywhere() {
    for far in [0.0, -1e9, 1.9e9] {
        let mut scene = Scene::flat();
        scene.teleport(far + 0.5, 4.0, 0.5 - far);
        scene.look(30.0, 0.0);
        assert_eq!(pace(&mut scene), 4.3);
        scene.action(PlayerAction::ToggleSprint);
        assert_eq!(pace(&mut scene), 5.8);
        scene.action(PlayerAction::ToggleSneak);
        assert_eq!((pace(&mut scene), scene.position().y), (1.3, 4.0));
    }
}

#[test]
fn a_fall_gains_32_blocks_a_second_each_second() {
    let mut scene = Scene::flat();
    scene.teleport(0.5, 100.0, 0.5);
    scene.tick(60);
    assert!((scene.player().body.velocity.y + 32.0).abs() < 1e-9);
    assert!((scene.position().y - 84.0).abs() < 0.3, "{}", scene.position());
}

#[test]
fn a_jump_clears_a_block_and_a_quarter() {
    let mut scene = Scene::flat();
    scene.act(1, jump());
    let top = (0..60).map(|_| (scene.tick(1), scene.position().y).1).fold(0.0, f64::max);
    assert!((5.2..5.3).contains(&top), "{top}");
    assert_eq!(scene.position().y, 4.0);
}

#[test]
fn one_block_is_stepped_up_and_two_or_a_fence_are_not() {
    for (block, height, feet) in [("stone", 1, 5.0), ("stone", 2, 4.0), ("oak_fence", 1, 4.0), ("stone_slab", 1, 4.5)] {
        let mut scene = Scene::flat();
        scene.fill(at(-2, GROUND, -20), at(2, GROUND + height - 1, -2), block);
        scene.walk(60);
        assert_eq!(scene.position().y, feet, "{block}");
        assert_eq!(scene.position().z < -2.0, feet > 4.0, "{block}");
    }
}

#[test]
fn a_blocked_walk_says_why() {
    let mut scene = Scene::flat();
    scene.set(at(0, GROUND, -1), "stone");
    scene.set(at(0, GROUND + 2, 0), "stone");
    scene.walk(30);
    assert_eq!(scene.player().obstacle(&scene.sim.dimensions.overworld.world, Face::North), Some(Refusal::LowCeiling));
    scene.set(at(0, GROUND + 1, -1), "oak_planks");
    let reason = scene.player().obstacle(&scene.sim.dimensions.overworld.world, Face::North);
    assert_eq!(reason.unwrap().to_string(), "Oak Planks is in the way");
}

#[test]
fn sneaking_stops_at_an_edge() {
    let mut scene = Scene::flat();
    scene.set(at(0, 9, 0), "stone");
    scene.teleport(0.5, 10.0, 0.5);
    scene.tick(1);
    scene.action(PlayerAction::ToggleSneak);
    for yaw in [0.0, 45.0, 200.0] {
        scene.look(yaw, 0.0);
        scene.walk(200);
        assert_eq!(scene.position().y, 10.0);
    }
    scene.action(PlayerAction::ToggleSneak);
    scene.walk(90);
    assert_eq!(scene.position().y, 4.0);
}

#[test]
fn a_swimmer_crosses_a_lake_and_climbs_its_bank_with_one_key() {
    let mut scene = Scene::flat();
    scene.fill(at(-3, GROUND, -30), at(3, 10, 3), "stone");
    scene.fill(at(-1, 10, -12), at(1, 10, 1), "air");
    scene.fill(at(-1, GROUND, -12), at(1, 9, 1), "water");
    scene.walk(420);
    assert_eq!(scene.position().y, 11.0);
    assert_eq!(scene.player().vitals.health, 20);
}

#[test]
fn a_ladder_is_climbed_by_walking_into_it() {
    let mut scene = Scene::flat();
    scene.fill(at(0, GROUND, -9), at(0, 9, -1), "stone");
    scene.fill(at(0, GROUND, 0), at(0, 9, 0), "ladder[facing=south]");
    scene.walk(200);
    assert_eq!(scene.position().y, 10.0);
}

#[test]
fn only_a_creative_player_flies() {
    let mut scene = Scene::flat();
    assert_eq!(scene.action(PlayerAction::ToggleFlight), Some(Refusal::NotCreative));
    scene.player_mut().set_mode(GameMode::Creative);
    scene.action(PlayerAction::ToggleFlight);
    scene.act(60, Intent { rise: 1.0, ..Intent::default() });
    scene.action(PlayerAction::ToggleSprint);
    assert_eq!((pace(&mut scene), scene.position().y), (30.0, 11.5));
}

#[test]
fn nothing_enters_or_falls_through_a_chunk_that_has_not_arrived() {
    let mut scene = Scene::flat();
    scene.sim.dimensions.overworld.unload_column(ColumnPos::new(0, -1));
    scene.walk(60);
    assert!((scene.position().z - 0.3).abs() < 1e-9);
    scene.sim.dimensions.overworld.unload_column(ColumnPos::new(0, 0));
    scene.walk(60);
    assert_eq!(scene.position().y, 4.0);
}

#[test]
fn no_speed_carries_a_body_out_of_a_room() {
    let mut scene = Scene::flat();
    for far in [0, -1_000_000_000] {
        scene.teleport(f64::from(far), 30.0, f64::from(far));
        scene.fill(at(far - 3, 20, far - 3), at(far + 3, 26, far + 3), "glass");
        scene.fill(at(far - 2, 21, far - 2), at(far + 2, 25, far + 2), "air");
        scene.set(at(far + 1, 21, far), "oak_stairs");
        let (world, inside) = (&scene.sim.dimensions.overworld.world, at(far, 23, far).floor_center());
        let config = Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
        proptest!(config, |(moves: [[i16; 3]; 12], scale in -4.0..-1.0f64)| {
            let mut body = scene.player().body;
            body.position = inside;
            for velocity in moves {
                body.velocity = DVec3::from(velocity.map(f64::from)) * 10f64.powf(scale);
                body.advance(world, 1.0);
                let solids = body.bounds().blocks().blocks().flat_map(|pos| {
                    world.get(pos).collision.iter().map(move |solid| solid.moved(pos.corner()))
                });
                prop_assert_eq!(solids.filter(|solid| solid.overlaps(body.bounds())).count(), 0);
                prop_assert!((body.position - inside).abs().max_element() < 2.3);
            }
        });
    }
}
