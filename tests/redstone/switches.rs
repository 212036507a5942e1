//! Levers, buttons, plates and targets, and the doors and TNT that they work.

use glam::DVec3;
use tuxel::content::ItemStack;
use tuxel::content::property::OPEN;
use tuxel::sim::{EntityKind, EventKind, Shooter, TNT_FUSE};
use tuxel::space::BlockPos;
use tuxel::space::DimensionId::Overworld;

use crate::support::circuit::{ORIGIN, spot};
use crate::support::scene::{Scene, item};

fn shoot_north_at(scene: &mut Scene, point: DVec3) {
    let arrow = scene.sim.spawn(
        Overworld,
        point + DVec3::Z * 0.3,
        EntityKind::Arrow { damage: 1, shooter: Shooter::Player(None), item: None },
    );
    arrow.body.velocity = DVec3::NEG_Z * 30.0;
    scene.tick(1);
}

fn stand_on(scene: &mut Scene, pos: BlockPos) {
    let DVec3 { x, y, z } = pos.floor_center();
    scene.teleport(x, y, z);
    scene.tick(1);
}

#[test]
fn a_lever_powers_the_block_that_holds_it() {
    let mut scene = Scene::wired([".#-", "#..", "-.."]);
    scene.set(ORIGIN, "lever[face=wall,facing=west]");
    scene.work(ORIGIN);
    assert_eq!((scene.power(spot(2, 0)), scene.power(spot(0, 2))), (15, 0));
    scene.set(ORIGIN, "air");
    assert_eq!(scene.power(spot(2, 0)), 0);
}

#[test]
fn a_button_stays_down_for_ten_ticks_and_a_wooden_one_for_fifteen() {
    for (button, ticks) in [("stone_button", 10), ("oak_button", 15)] {
        let mut scene = Scene::wired([".-"]);
        scene.set(ORIGIN, button);
        scene.work(ORIGIN);
        scene.wait(1);
        scene.work(ORIGIN);
        assert_eq!(scene.trace(spot(1, 0), ticks), "1".repeat(ticks - 1) + "0");
    }
}

#[test]
fn a_button_put_down_pressed_comes_up() {
    let mut scene = Scene::wired([".-"]);
    scene.set(ORIGIN, "stone_button[powered=true]");
    assert_eq!(scene.trace(spot(1, 0), 11), "11111111110");
}

#[test]
fn a_plate_is_down_while_someone_stands_on_it() {
    let mut scene = Scene::wired([".-"]);
    scene.set(ORIGIN, "stone_pressure_plate");
    stand_on(&mut scene, ORIGIN);
    assert_eq!(scene.trace(spot(1, 0), 25), "1".repeat(25));
    stand_on(&mut scene, spot(0, 1));
    assert_eq!(scene.trace(spot(1, 0), 7), "1111100");
}

#[test]
fn an_item_presses_only_a_wooden_plate() {
    for (plate, is_on) in [("stone_pressure_plate", false), ("oak_pressure_plate", true)] {
        let mut scene = Scene::wired([".*"]);
        scene.set(ORIGIN, plate);
        scene.sim.spawn(
            Overworld,
            ORIGIN.center(),
            EntityKind::Item { stack: ItemStack::new(item("dirt"), 1), persistent: true },
        );
        scene.wait(30);
        assert_eq!(scene.is_on(spot(1, 0)), is_on, "{plate}");
    }
}

#[test]
fn a_target_gives_more_for_a_better_shot() {
    let mut scene = Scene::wired(["o-"]);
    for (miss, power) in [(0.0, 15), (0.25, 8), (0.49, 1)] {
        shoot_north_at(&mut scene, ORIGIN.center() + DVec3::new(miss, 0.0, 0.5));
        assert_eq!(scene.power(spot(1, 0)), power);
        assert_eq!(scene.trace(spot(1, 0), 11), "11111111110");
    }
}

#[test]
fn an_arrow_presses_only_a_wooden_button() {
    for (button, is_on) in [("stone_button", false), ("oak_button", true)] {
        let mut scene = Scene::wired(["*"]);
        scene.set(spot(0, 1), &format!("{button}[face=wall,facing=south]"));
        shoot_north_at(&mut scene, ORIGIN.center() + DVec3::Z * 0.5);
        assert_eq!(scene.is_on(ORIGIN), is_on, "{button}");
    }
}

#[test]
fn power_at_either_half_opens_a_door() {
    for height in [0, 1] {
        let mut scene = Scene::flat();
        scene.set(ORIGIN, "iron_door");
        scene.set(ORIGIN.above(), "iron_door[half=upper]");
        assert!(scene.sim.blocks(Overworld).operate(ORIGIN).is_err());
        for (block, is_open) in [("redstone_block", true), ("air", false)] {
            scene.set(ORIGIN.offset(1, height, 0), block);
            assert_eq!(
                [ORIGIN, ORIGIN.above()].map(|half| scene.sim.dimensions.overworld.world.get(half).is(OPEN)),
                [is_open; 2]
            );
        }
    }
}

#[test]
fn a_hand_can_shut_a_hatch_that_power_has_opened() {
    for hatch in ["oak_trapdoor", "oak_fence_gate"] {
        let mut scene = Scene::wired(["R"]);
        scene.set(spot(1, 0), hatch);
        assert!(scene.sim.dimensions.overworld.world.get(spot(1, 0)).is(OPEN));
        scene.work(spot(1, 0));
        scene.set(spot(2, 0), "stone");
        assert!(!scene.sim.dimensions.overworld.world.get(spot(1, 0)).is(OPEN));
    }
}

#[test]
fn power_lights_tnt_and_tnt_lights_more() {
    let mut scene = Scene::wired(["/-T.T"]);
    let explosions = |scene: &Scene| scene.events.iter().filter(|event| matches!(event, EventKind::Exploded)).count();
    scene.work(ORIGIN);
    scene.tick(TNT_FUSE);
    assert_eq!((scene.row(5).as_str(), explosions(&scene)), ("/-..T", 0));
    scene.tick(100);
    assert_eq!((scene.row(5).as_str(), explosions(&scene)), (".....", 2));
}
