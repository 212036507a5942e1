//! Every attack of every later hostile harms a player who does nothing, and not one who gives its answer, late and slowly.

use std::collections::BTreeSet;

use tuxel::content::{Answer, Attack, AttackKind, Content, MobBehaviour, Species};
use tuxel::sim::{EntityId, EventKind, MobEvent, PlayerAction};

use crate::mobs::keyboard::{Key, REACTION};
use crate::mobs::zoo::SECOND;
use crate::support::scene::{GROUND, Scene, at};

/// A mob that has just begun the attack, north of a player with a sword and a shield.
fn facing(species: &'static Species, index: usize) -> (Scene, EntityId) {
    let attack = &species.attacks[index];
    let mut scene = Scene::night();
    scene.hold("shield", 1);
    scene.hold("stone_sword", 1);
    let distance = if attack.answer == Answer::StrikeFirst { 5.0 } else { 7.0 };
    let id = scene.summon_at(&species.name, scene.position().with_z(0.5 - (attack.range.end() - 0.1).min(distance)));
    let mob = scene.mob_mut(id);
    mob.fight.attack = ((index + species.attacks.len() - 1) % species.attacks.len()) as u8;
    mob.fight.grudge = Some("player".to_owned());
    mob.timers.alert = 600;
    mob.health = if attack.kind == AttackKind::Heal { species.health / 2 } else { species.health };
    scene.until(1, |scene| scene.mob(id).threat().is_some()).expect(&species.name);
    assert_eq!(usize::from(scene.mob(id).fight.attack), index);
    (scene, id)
}

fn key_for(scene: &Scene, answer: Answer, mob: EntityId, ticks: u32) -> Key {
    let target = scene.player().attack_target(&scene.sim.dimensions.overworld);
    match answer {
        Answer::Block if ticks == 0 => Key::Tap(PlayerAction::ToggleSneak),
        Answer::Block => Key::None,
        Answer::StepAside | Answer::Hide => Key::Strafe(1.0),
        Answer::BackAway => Key::Back,
        Answer::LookAway => Key::Turn(1.0),
        Answer::StrikeFirst | Answer::CloseIn if target != Some(mob) => Key::Forward,
        Answer::StrikeFirst | Answer::CloseIn | Answer::Deflect => Key::Strike,
    }
}

/// Whether the attack does what it is for.
fn succeeds(species: &'static Species, index: usize, answer: Option<Answer>) -> bool {
    let (mut scene, id) = facing(species, index);
    let health = scene.mob(id).health;
    if answer == Some(Answer::Hide) {
        scene.fill(at(2, GROUND, -2), at(12, GROUND + 2, -2), "stone");
    }
    scene.tick(REACTION);
    for ticks in 0..8 * SECOND {
        let is_in_flight = scene.sim.dimensions.overworld.entities.values().any(|entity| entity.projectile().is_some());
        if !is_in_flight && (!scene.has(id) || scene.mob(id).threat().is_none()) {
            break;
        }
        if scene.has(id) {
            scene.mob_mut(id).timers.attack_cooldown = 600;
        }
        scene.press(answer.map_or(Key::None, |answer| key_for(&scene, answer, id, ticks)));
    }
    match species.attacks[index].kind {
        AttackKind::Summon => scene.mobs().count() > 1,
        AttackKind::Heal => scene.has(id) && scene.mob(id).health > health,
        _ => scene.is_hurt() || !scene.player().effects.0.is_empty(),
    }
}

fn warned_attacks() -> impl Iterator<Item = (&'static Species, usize, &'static Attack)> {
    let fighters = Content::builtin()
        .species()
        .iter()
        .filter(|species| matches!(species.behaviour, MobBehaviour::Chaser | MobBehaviour::Archer));
    let attacks = fighters
        .flat_map(|species| species.attacks.iter().enumerate().map(move |(index, attack)| (species, index, attack)));
    attacks.filter(|(.., attack)| attack.text.is_some())
}

#[test]
fn each_attack_lands_unless_it_is_answered() {
    let outcomes = warned_attacks().map(|(species, index, attack)| {
        (&species.name, index, succeeds(species, index, None), succeeds(species, index, Some(attack.answer)))
    });
    assert_eq!(Vec::from_iter(outcomes.filter(|&(.., ignored, answered)| !ignored || answered)), []);
}

#[test]
fn at_least_twenty_kinds_ask_for_all_eight_answers() {
    assert!(BTreeSet::from_iter(warned_attacks().map(|(species, ..)| &species.name)).len() >= 20);
    assert_eq!(BTreeSet::from_iter(warned_attacks().map(|(.., attack)| attack.answer as u8)).len(), 8);
}

#[test]
fn a_warning_names_its_answer_five_times_and_then_comes_only_from_out_of_view() {
    let mut scene = Scene::night();
    let mut warning = |z| {
        scene.events.clear();
        let hoglin = scene.summon("hoglin", 0, z);
        scene.tick(6);
        scene.sim.dimensions.overworld.entities.remove(&hoglin);
        scene.events.iter().find_map(|event| match event {
            EventKind::Mob(MobEvent::Warned(_, warning)) => Some(warning.answer),
            _ => None,
        })
    };
    assert_eq!([-5; 5].map(&mut warning), [Some(Some(Answer::StepAside)); 5]);
    assert_eq!([-5, 5].map(&mut warning), [None, Some(None)]);
}
