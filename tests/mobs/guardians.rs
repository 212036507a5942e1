//! Whole fights with the guardians, in iron gear.

use tuxel::content::Answer;
use tuxel::sim::{EntityId, PlayerAction};

use crate::mobs::keyboard::{Key, REACTION};
use crate::mobs::zoo::SECOND;
use crate::support::scene::Scene;

const GUARDIANS: [&str; 4] = ["crypt_lord", "broodmother", "mummy", "wither_knight"];

/// Faces the nearest mob, walks up to it and strikes, whatever it does.
fn heedless(scene: &Scene, _: EntityId) -> Key {
    let distance = |position: glam::DVec3| position.distance(scene.position());
    let nearest =
        scene.mobs().map(|(entity, _)| entity.body.position).min_by(|a, b| distance(*a).total_cmp(&distance(*b)));
    match scene.player().attack_target(&scene.sim.dimensions.overworld) {
        Some(_) => Key::Strike,
        None => Key::facing(scene.player(), nearest.unwrap(), 10.0).unwrap_or(Key::Forward),
    }
}

/// Does the same, but gives each attack its answer.
fn careful(scene: &Scene, id: EntityId) -> Key {
    let (player, guardian) = (scene.player(), scene.mob(id));
    let threat = guardian.threat().filter(|_| guardian.windup == 0 || u32::from(guardian.windup) > REACTION);
    let (here, there) = (scene.position(), scene.place_of(id));
    match threat.map(|threat| (threat.answer, threat)) {
        Some((Answer::Block, _)) if player.sneaking => Key::facing(player, there, 30.0).unwrap_or(Key::None),
        Some((Answer::Block, _)) => Key::Tap(PlayerAction::ToggleSneak),
        _ if player.sneaking => Key::Tap(PlayerAction::ToggleSneak),
        Some((Answer::BackAway, threat)) if scene.distance(id) < threat.radius + 0.5 => {
            Key::walking(player, here - there)
        }
        Some((Answer::StepAside, threat)) if here.distance(threat.aim) < threat.radius + 1.0 => Key::Strafe(1.0),
        Some((Answer::LookAway, _)) if Key::facing(player, there, 55.0).is_none() => Key::Turn(1.0),
        None | Some((Answer::StrikeFirst, _)) => heedless(scene, id),
        Some(_) => Key::None,
    }
}

/// Whether the player wins, the seconds that the fight takes, and the health that it costs.
fn fight(name: &str, choose: fn(&Scene, EntityId) -> Key) -> (bool, u32, u32) {
    let mut scene = Scene::night();
    scene.wear("iron");
    scene.hold("shield", 1);
    scene.hold("iron_sword", 1);
    let guardian = scene.summon(name, 0, -8);
    let mut ticks = 0;
    while ticks < 300 * SECOND && scene.has(guardian) && !scene.player().is_dead() {
        scene.press(choose(&scene, guardian));
        ticks += 1;
    }
    (!scene.has(guardian), ticks / SECOND, scene.hurts().iter().map(|hurt| u32::from(hurt.amount)).sum())
}

#[test]
fn each_kills_a_heedless_player_and_falls_to_a_careful_one() {
    let outcomes = GUARDIANS.map(|name| (name, fight(name, heedless), fight(name, careful)));
    println!("{outcomes:?}");
    for (_, (has_won_anyway, ..), (has_won, seconds, loss)) in outcomes {
        assert!(!has_won_anyway && has_won && (20..150).contains(&seconds) && loss < 15, "{outcomes:?}");
    }
}
