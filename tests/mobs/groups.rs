//! Fights with many at once.

use glam::DVec3;
use tuxel::content::{Answer, AttackKind};
use tuxel::sim::{Difficulty, GameRng, PlayerAction};

use crate::mobs::keyboard::Key;
use crate::mobs::zoo::SECOND;
use crate::support::scene::{GROUND, Scene, at};

const GROUPS: [[&str; 8]; 3] = [
    ["zombie"; 8],
    ["zombie", "zombie", "zombie", "zombie", "spider", "spider", "skeleton", "skeleton"],
    ["husk", "husk", "zombie", "zombie", "vindicator", "wither_skeleton", "slime", "stray"],
];

/// They all come from the front, which is the easiest for someone who stands still.
fn against(group: [&str; 8], seed: i64) -> Scene {
    let mut scene = Scene::night();
    scene.sim.rng = GameRng::new(seed, 0);
    scene.sim.options.difficulty = Difficulty::Hard;
    scene.wear("diamond");
    scene.hold("shield", 1);
    scene.hold("diamond_sword", 1);
    for (name, index) in group.into_iter().zip(0..) {
        scene.summon(name, index % 4 - 2 + seed as i32, -8 - index / 4 * 2);
    }
    scene
}

fn fight(scene: &mut Scene, choose: impl Fn(&Scene) -> Key) {
    for _ in 0..180 * SECOND {
        if scene.player().is_dead() || scene.mobs().next().is_none() {
            break;
        }
        scene.press(choose(scene));
        scene.load_around_player();
    }
}

#[test]
fn standing_still_and_holding_the_key_loses_to_eight_on_hard() {
    for (group, seed) in GROUPS.into_iter().flat_map(|group| (0..3).map(move |seed| (group, seed))) {
        let mut scene = against(group, seed);
        fight(&mut scene, |_| Key::Strike);
        assert!(scene.player().is_dead(), "{group:?} {seed}: {} left", scene.player().vitals.health);
    }
}

/// Faces the nearest, strikes what is in reach, gives ground when others get round or a blow is about to land, and
/// raises the shield against what is shot from ahead.
fn moving_and_blocking(scene: &Scene) -> Key {
    let (player, here) = (scene.player(), scene.position());
    let distance = |position: DVec3| position.distance(here);
    let (nearest, _) =
        scene.mobs().min_by(|a, b| distance(a.0.body.position).total_cmp(&distance(b.0.body.position))).unwrap();
    let is_ahead = |position| Key::facing(player, position, 60.0).is_none();
    let threats = || scene.mobs().filter_map(|(entity, mob)| Some((entity.body.position, mob.threat()?)));
    let is_flying = scene.sim.dimensions.overworld.entities.values().any(|entity| entity.projectile().is_some());
    let is_shot_at =
        threats().any(|(from, threat)| threat.answer == Answer::Block && threat.ticks_left < 20 && is_ahead(from));
    let wants_shield = distance(nearest.body.position) > 5.0 && (is_shot_at || is_flying && player.sneaking);
    let pressing =
        scene.mobs().map(|(entity, _)| entity.body.position).find(|&from| distance(from) < 2.6 && !is_ahead(from));
    let heavy = threats().find(|(from, threat)| {
        threat.kind == AttackKind::Strike && threat.ticks_left < 25 && distance(*from) < threat.radius + 0.3
    });
    let is_charged = threats().any(|(_, threat)| threat.kind == AttackKind::Charge && distance(threat.aim) < 1.5);
    match pressing.or(heavy.map(|(from, _)| from)) {
        _ if wants_shield != player.sneaking => Key::Tap(PlayerAction::ToggleSneak),
        _ if wants_shield => Key::None,
        None if is_charged => Key::Strafe(1.0),
        Some(from) => Key::walking(player, here - from),
        None if player.attack_target(&scene.sim.dimensions.overworld).is_some() && player.busy <= 1 => Key::Strike,
        None => Key::facing(player, nearest.body.position, 10.0).unwrap_or(if distance(nearest.body.position) > 3.2 {
            Key::Forward
        } else {
            Key::Back
        }),
    }
}

#[test]
fn moving_and_blocking_beats_the_same_eight() {
    for (group, seed) in GROUPS.into_iter().flat_map(|group| (0..3).map(move |seed| (group, seed))) {
        let mut scene = against(group, seed);
        fight(&mut scene, moving_and_blocking);
        assert!(
            !scene.player().is_dead() && scene.mobs().count() == 0,
            "{group:?} {seed}: {} left, {:?}",
            scene.mobs().count(),
            scene.hurts().iter().map(|hurt| (hurt.amount, hurt.cause)).collect::<Vec<_>>()
        );
    }
}

#[test]
fn a_hostile_blocks_a_corridor_and_an_animal_does_not() {
    for (name, gets_past) in [("zombie", false), ("cow", true)] {
        let mut scene = Scene::night();
        for x in [-1, 1] {
            scene.fill(at(x, GROUND, -20), at(x, GROUND + 2, 2), "stone");
        }
        let mob = scene.summon(name, 0, -4);
        scene.walk(3 * SECOND);
        assert_eq!(scene.position().z < scene.place_of(mob).z, gets_past, "{name}");
    }
}
