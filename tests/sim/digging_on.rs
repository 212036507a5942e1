//! What the game does for a player who holds the dig key or walks with no key, and where it stops.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tuxel::sim::{EventKind, GameMode, Intent, PlayerAction, Refusal};
use tuxel::space::DimensionId::Overworld;

use crate::support::scene::{Scene, at, state};

/// A block of stone from y 4 to 30, whose player has a good pickaxe.
fn quarry() -> Scene {
    let mut scene = Scene::flat();
    scene.fill(at(-4, 4, -30), at(4, 30, 4), "stone");
    scene.hold("diamond_pickaxe", 1);
    scene
}

fn halt(scene: &Scene) -> Option<Refusal> {
    scene.events.iter().find_map(|event| match event {
        EventKind::Halted(_, reason) => Some(reason.clone()),
        _ => None,
    })
}

/// Walks ahead with no key held, until the game stops the walk or `seconds` have passed, and then stands.
fn auto_walk(scene: &mut Scene, seconds: u32, digging: bool) -> Option<Refusal> {
    let intent = Intent { walk: scene.player().look.forward(), is_walk_automatic: true, digging, ..Intent::default() };
    for _ in 0..seconds * 60 {
        if halt(scene).is_none() {
            scene.act(1, intent.clone());
        }
    }
    scene.tick(180);
    halt(scene)
}

#[test]
fn stairs_lead_up_from_a_hole_whichever_blocks_were_tapped_first() {
    for tapped in [&[][..], &[7], &[8], &[7, 8]] {
        let mut scene = quarry();
        scene.fill(at(0, 6, 0), at(0, 7, 0), "air");
        for &y in tapped {
            scene.set(at(0, y, -1), "air");
        }
        scene.teleport(0.5, 6.0, 0.5);
        scene.look(0.0, 35.0);
        assert_eq!(auto_walk(&mut scene, 20, true), None);
        assert!(scene.position().y >= 14.0, "{tapped:?} {}", scene.position());
    }
}

#[test]
fn a_tunnel_that_cannot_go_on_says_why() {
    let mut scene = quarry();
    scene.fill(at(0, 6, 0), at(0, 7, 0), "air");
    scene.set(at(0, 7, -3), "chest");
    scene.teleport(0.5, 6.0, 0.5);
    assert_eq!(auto_walk(&mut scene, 20, true), Some(Refusal::Blocked(state("chest").block)));
}

#[test]
fn stairs_down_stop_over_a_cavern() {
    let mut scene = quarry();
    scene.fill(at(-3, 8, -20), at(3, 22, -4), "air");
    scene.teleport(0.5, 31.0, 0.5);
    scene.look(0.0, -35.0);
    assert_eq!(auto_walk(&mut scene, 30, true), Some(Refusal::Drop(16)));
    assert_eq!((scene.position().y, scene.player().vitals.health), (24.0, 20));
}

#[test]
fn a_tunnel_does_not_let_lava_in_but_a_tap_does() {
    let mut scene = quarry();
    scene.fill(at(0, 6, 0), at(0, 7, 0), "air");
    scene.set(at(1, 7, -3), "lava");
    scene.teleport(0.5, 6.0, 0.5);
    assert_eq!(auto_walk(&mut scene, 20, true), Some(Refusal::LavaBehind));
    scene.act(120, Intent { digging: true, ..Intent::default() });
    assert_eq!(scene.name_at(at(0, 7, -3)), "stone");
    scene.action(PlayerAction::Dig);
    scene.tick(30);
    assert_ne!(scene.name_at(at(0, 7, -3)), "stone");
}

#[test]
fn digging_straight_down_stops_over_a_cavern() {
    let mut scene = quarry();
    scene.fill(at(-3, 8, -3), at(3, 22, 3), "air");
    scene.teleport(0.5, 31.0, 0.5);
    scene.look(0.0, -90.0);
    scene.act(900, Intent { digging: true, ..Intent::default() });
    assert_eq!((halt(&scene), scene.position().y), (Some(Refusal::Drop(16)), 24.0));
}

/// A player walks north on a ledge of `floor`, which ends at z -5, `height` blocks over `below`.
fn ledge(floor: &str, height: i32, below: &str) -> Scene {
    let mut scene = Scene::flat();
    scene.fill(at(-2, 3, -12), at(2, 3, -6), below);
    scene.fill(at(-2, 3 + height, -5), at(2, 3 + height, 1), floor);
    scene.teleport(0.5, f64::from(4 + height), 0.5);
    scene.tick(1);
    scene
}

#[test]
fn a_walk_with_no_key_stops_only_before_harm() {
    for (floor, height, below, expected) in [
        ("stone", 3, "stone", None),
        ("stone", 4, "stone", Some(Refusal::Drop(4))),
        ("ice", 9, "stone", Some(Refusal::Drop(9))),
        ("stone", 9, "water", None),
        ("stone", 0, "lava", Some(Refusal::Harmful(state("lava").block))),
    ] {
        let mut scene = ledge(floor, height, below);
        assert_eq!(auto_walk(&mut scene, 4, false), expected, "{floor} {height} {below}");
        assert_eq!(scene.player().vitals.health, 20);
        assert_eq!(scene.position().z > -5.3, expected.is_some(), "{floor} {height} {below}");
    }
}

#[test]
fn a_held_key_and_a_creative_player_go_over_the_edge() {
    let mut scene = ledge("stone", 6, "stone");
    scene.walk(240);
    assert_eq!((halt(&scene), scene.player().vitals.health), (None, 17));
    let mut scene = ledge("stone", 6, "stone");
    scene.player_mut().set_mode(GameMode::Creative);
    assert_eq!((auto_walk(&mut scene, 4, false), scene.position().y), (None, 4.0));
}

#[test]
fn a_walk_with_no_key_can_jump_a_gap() {
    let mut scene = ledge("stone", 9, "stone");
    scene.fill(at(-2, 12, -12), at(2, 12, -7), "stone");
    let walk = Intent { walk: scene.player().look.forward(), is_walk_automatic: true, ..Intent::default() };
    while scene.position().z > -4.2 {
        assert!(scene.sim.ticks < 600, "the walk never reached the edge");
        scene.act(1, walk.clone());
    }
    scene.act(9, Intent { jump: true, ..walk.clone() });
    scene.act(45, walk);
    assert!(halt(&scene).is_none() && scene.position().y == 13.0 && scene.position().z < -7.0, "{}", scene.position());
}

#[test]
fn no_walk_with_no_key_comes_to_harm_in_broken_land() {
    let mut rng = ChaCha8Rng::seed_from_u64(15);
    let mut halts = 0;
    for round in 0..20 {
        let mut scene = quarry();
        for _ in 0..12 {
            let corner = at(rng.random_range(-4..2), rng.random_range(12..30), rng.random_range(-24..-3));
            scene.fill(corner, corner.offset(2, rng.random_range(1..9), 2), "air");
        }
        scene.teleport(0.5, 31.0, 0.5);
        scene.look(rng.random_range(-20.0..20.0), -35.0);
        scene.player_mut().sprinting = rng.random();
        halts += usize::from(auto_walk(&mut scene, 20, round % 2 == 0).is_some());
        assert!(!scene.events.iter().any(|event| matches!(event, EventKind::Hurt(..))), "round {round}");
    }
    assert!(halts >= 10, "{halts}");
}

#[test]
fn holding_dig_harvests_a_row_and_leaves_its_soil_and_what_is_unripe() {
    let mut scene = Scene::flat();
    scene.fill(at(0, 3, -8), at(0, 3, -1), "farmland[moisture=7]");
    scene.fill(at(0, 4, -8), at(0, 4, -1), "wheat[age=7]");
    scene.set(at(0, 4, -5), "wheat[age=2]");
    scene.look(0.0, -40.0);
    // A terminal with no releases sends a press, and after a delay what looks like another.
    for _ in 0..2 {
        scene.action(PlayerAction::Dig);
        scene.tick(39);
    }
    scene.act(120, Intent { digging: true, ..Intent::default() });
    scene.act(240, Intent { digging: true, walk: scene.player().look.forward(), ..Intent::default() });
    assert_eq!((scene.carried("wheat"), scene.carried("dirt"), scene.name_at(at(0, 4, -5))), (7, 0, "wheat"));
    assert!((-8..=-1).all(|z| scene.name_at(at(0, 3, z)) == "farmland"));

    scene.tick(61);
    scene.action(PlayerAction::Dig);
    scene.tick(60);
    assert_eq!(scene.carried("dirt"), 1);
}

#[test]
fn digging_in_creative_drops_nothing() {
    for (y, z) in [(5.5, -1.9), (4.3, -1.9), (3.99, -1.1)] {
        let mut scene = Scene::flat();
        scene.player_mut().set_mode(GameMode::Creative);
        let halves =
            [(at(0, 4, -2), "oak_door[half=lower,facing=south]"), (at(0, 5, -2), "oak_door[half=upper,facing=south]")];
        scene.sim.blocks(Overworld).set_blocks(halves.map(|(pos, door)| (pos, state(door))));
        scene.look_at(glam::DVec3::new(0.5, y, z));
        scene.action(PlayerAction::Dig);
        scene.tick(5);
        assert_eq!([scene.name_at(at(0, 4, -2)), scene.name_at(at(0, 5, -2))], ["air"; 2], "{y}");
        assert_eq!((scene.sim.dimensions.overworld.entities.len(), scene.carried("oak_door")), (0, 0));
    }
}
