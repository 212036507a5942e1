//! What the dead leave, and where they come back.

use glam::DVec3;
use tuxel::sim::{Damage, DamageCause, GameMode, InventoryAction, Refusal, TimeOfDay};
use tuxel::space::BlockPos;
use tuxel::space::DimensionId::Overworld;

use crate::support::scene::{GROUND, Scene, at, state};

/// Returns where they stand ten seconds after coming back.
fn die_and_come_back(scene: &mut Scene) -> BlockPos {
    scene.sim.acting(scene.id).kill();
    scene.sim.acting(scene.id).respawn();
    scene.tick(600);
    assert_eq!(scene.player().vitals.health, 20);
    scene.player().body.feet()
}

#[test]
fn the_dead_leave_their_items_for_good_at_a_marked_place() {
    let mut scene = Scene::flat();
    scene.hold("diamond", 70);
    scene.teleport(20.5, 40.0, 0.5);
    scene.tick(200);
    assert_eq!((scene.carried("diamond"), scene.player().grave.map(|grave| grave.pos)), (0, Some(at(20, GROUND, 0))));
    scene.sim.acting(scene.id).perform(InventoryAction::Respawn).unwrap();
    assert_eq!((scene.player().vitals.health, scene.position()), (20, DVec3::new(0.5, 4.0, 0.5)));
    scene.tick(10 * 3600);
    scene.look(90.0, 0.0);
    scene.walk(330);
    assert_eq!((scene.carried("diamond"), scene.player().grave), (70, None));
}

#[test]
fn a_world_can_let_the_dead_keep_their_items() {
    let mut scene = Scene::flat();
    scene.sim.options.keep_inventory = true;
    scene.hold("diamond", 3);
    scene.sim.acting(scene.id).hurt(Damage::new(20, DamageCause::Fall));
    scene.sim.acting(scene.id).perform(InventoryAction::Respawn).unwrap();
    assert_eq!((scene.carried("diamond"), scene.sim.dimensions.overworld.entities.len()), (3, 0));
}

#[test]
fn a_bed_skips_the_night_and_is_where_one_comes_back() {
    let (mut scene, bed) = (Scene::flat(), at(30, GROUND, 30));
    scene.set(bed, "red_bed");
    assert_eq!(scene.sim.acting(scene.id).use_block(bed), Ok(()));
    assert_eq!(scene.sim.acting(scene.id).use_block(bed), Err(Refusal::NotNight));
    scene.sim.sky.time = TimeOfDay::Midnight.ticks();
    scene.sim.acting(scene.id).use_block(bed).unwrap();
    assert_eq!((scene.sim.sky.day, scene.sim.sky.is_night()), (2, false));
    scene.sim.acting(scene.id).hurt(Damage::new(20, DamageCause::Fall));
    scene.sim.acting(scene.id).perform(InventoryAction::Respawn).unwrap();
    assert_eq!(scene.player().body.feet(), bed.above());
}

#[test]
fn a_shaft_under_the_start_does_not_kill_again_and_again() {
    for (bottom, reach, ends_at) in [("lava", 0, 40), ("air", 0, 40), ("air", 6, GROUND)] {
        let mut scene = Scene::flat();
        scene.sim.start.0.y = 40.0;
        scene.fill(at(-7, GROUND, -7), at(7, 39, 7), "stone");
        scene.fill(at(-reach, GROUND, -reach), at(reach, 39, reach), "air");
        scene.set(at(0, GROUND, 0), bottom);
        assert_eq!(die_and_come_back(&mut scene).y, ends_at, "{bottom}, {reach}");
    }
}

#[test]
fn one_comes_back_beside_a_bed_that_has_no_headroom() {
    let (mut scene, foot, head) = (Scene::flat(), at(10, GROUND, 0), at(11, GROUND, 0));
    scene.fill(at(8, GROUND, -1), at(12, GROUND + 2, 1), "stone");
    scene.fill(at(9, GROUND, 0), at(11, GROUND + 1, 0), "air");
    let half = |part| state(&format!("red_bed[facing=east,part={part}]"));
    scene.sim.blocks(Overworld).set_blocks([(foot, half("foot")), (head, half("head"))]);
    for bed in [foot, head] {
        scene.sim.acting(scene.id).use_block(bed).unwrap();
        assert_eq!(die_and_come_back(&mut scene), at(9, GROUND, 0));
    }
}

#[test]
fn one_rises_out_of_a_mountain_that_has_been_built_on_the_start() {
    for height in [4.0, 4.5] {
        let mut scene = Scene::flat();
        scene.sim.start.0.y = height;
        scene.fill(at(-6, GROUND, -6), at(6, 19, 6), "stone");
        assert_eq!(die_and_come_back(&mut scene), at(0, 20, 0), "from {height}");
    }
}

#[test]
fn a_creative_player_too_comes_back_clear_of_what_stands_on_the_start() {
    let mut scene = Scene::flat();
    scene.player_mut().mode = GameMode::Creative;
    scene.fill(at(-1, GROUND, -1), at(1, GROUND + 3, 1), "stone");
    let feet = die_and_come_back(&mut scene);
    assert_eq!([feet, feet.above()].map(|pos| scene.name_at(pos)), ["air"; 2]);
}
