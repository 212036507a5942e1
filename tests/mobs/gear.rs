//! The shield, the totem, and what enchantments and effects do in a fight.

use glam::DVec3;
use tuxel::content::{Dose, Effect};
use tuxel::sim::{Damage, DamageCause, MobEvent, PlayerAction};

use crate::mobs::zoo::{SECOND, enchanted};
use crate::support::scene::{GROUND, Scene, at, state};

fn shielded() -> Scene {
    let mut scene = Scene::night();
    scene.hold("shield", 1);
    scene.action(PlayerAction::ToggleSneak);
    scene
}

#[test]
fn a_shield_stops_what_comes_from_the_front_and_wears() {
    for name in ["zombie", "skeleton"] {
        let mut scene = shielded();
        scene.summon(name, 0, -6);
        assert_eq!(scene.until(12, Scene::is_hurt), None, "{name}");
        assert!(scene.has_seen(MobEvent::Blocked(scene.id)) && scene.player().inventory.held().unwrap().wear > 0);
        assert!(scene.player().achieved.contains("shield"));
        scene.look(180.0, 0.0);
        assert!(scene.until(12, Scene::is_hurt).is_some(), "{name}");
    }
}

#[test]
fn a_blocked_blow_staggers_and_a_heavy_one_breaks_the_guard() {
    let mut scene = shielded();
    let zombie = scene.summon("zombie", 0, -2);
    assert!(scene.until(3, |scene| scene.mob(zombie).is_stunned()).is_some());

    let mut scene = shielded();
    scene.summon("vindicator", 0, -2);
    scene.until(3, |scene| scene.has_seen(MobEvent::GuardBroken(scene.id))).unwrap();
    assert!(!scene.is_hurt() && !scene.player().is_blocking());
    scene.sim.dimensions.overworld.entities = Default::default();
    assert!(scene.until(4, |scene| scene.player().is_blocking()).is_some());
}

#[test]
fn a_shield_is_of_no_use_against_a_slam() {
    let mut scene = shielded();
    scene.summon("magma_cube", 0, -2);
    assert!(scene.until(3, Scene::is_hurt).is_some());
}

#[test]
fn a_totem_is_used_up_in_place_of_a_life() {
    let mut scene = Scene::flat();
    scene.hold("totem_of_undying", 1);
    for is_dead in [false, true] {
        scene.sim.acting(scene.id).hurt(Damage::new(40, DamageCause::Explosion));
        assert_eq!((scene.player().is_dead(), scene.carried("totem_of_undying")), (is_dead, 0));
        scene.tick(3 * SECOND);
    }
}

#[test]
fn a_blow_throws_a_player_back_but_not_into_a_pit_or_lava() {
    for (ground, is_thrown) in [("stone", true), ("lava", false), ("air", false)] {
        let mut scene = Scene::flat();
        scene.fill(at(-3, 20, -3), at(3, 20, 0), "stone");
        scene.fill(at(-3, 20, 1), at(3, 20, 6), ground);
        scene.teleport(0.5, 21.0, 0.5);
        scene.sim.acting(scene.id).hurt(Damage::from_point(1, DamageCause::Arrow, DVec3::new(0.5, 21.0, -2.0)));
        scene.tick(SECOND / 2);
        assert_eq!(scene.position().z > 1.3, is_thrown, "{ground}");
    }
}

fn dosed(effect: Effect, level: u8) -> impl Fn(&mut Scene) {
    move |scene| scene.sim.acting(scene.id).take_dose(Dose { effect, level, seconds: 60 })
}

fn holding(item: &'static str, enchantment: &'static str, level: u8) -> impl Fn(&mut Scene) {
    move |scene| scene.player_mut().inventory.slots[0] = Some(enchanted(item, enchantment, level))
}

/// The health that one blow takes from a zombie, how far off that is soon after, and whether it burns.
fn blow(prepare: impl Fn(&mut Scene)) -> (u16, f64, bool) {
    let mut scene = Scene::night();
    scene.hold("stone_sword", 1);
    prepare(&mut scene);
    let zombie = scene.summon("zombie", 0, -2);
    scene.action(PlayerAction::Dig);
    let lost = scene.mob(zombie).species.health - scene.mob(zombie).health;
    scene.tick(20);
    (lost, scene.distance(zombie), scene.mob(zombie).timers.burning > 0)
}

#[test]
fn enchantments_and_effects_change_a_blow() {
    let (damage, distance, burns) = blow(|_| ());
    assert_eq!([blow(dosed(Effect::Strength, 1)).0, blow(dosed(Effect::Weakness, 1)).0], [damage + 3, damage - 3]);
    assert!(blow(holding("stone_sword", "sharpness", 3)).0 > damage);
    assert!(blow(holding("stone_sword", "knockback", 2)).1 > distance + 0.5);
    assert!(blow(holding("stone_sword", "fire_aspect", 1)).2 && !burns);
}

#[test]
fn a_kill_gives_experience_and_looting_gives_more_drops() {
    let harvest = |level| {
        let mut scene = Scene::night();
        for _ in 0..20 {
            holding("diamond_sword", "looting", level)(&mut scene);
            let blaze = scene.summon("blaze", 0, -2);
            scene.mob_mut(blaze).health = 1;
            scene.action(PlayerAction::Dig);
            scene.tick(30);
        }
        (scene.yielded("blaze_rod"), scene.player().experience.0)
    };
    assert_eq!(harvest(0), (20, 200));
    assert!(harvest(3).0 > 28);
}

#[test]
fn a_bow_has_its_own_enchantments() {
    let shot = |enchantment| {
        let mut scene = Scene::night();
        holding("bow", enchantment, 1)(&mut scene);
        scene.hold("arrow", 2);
        scene.player_mut().inventory.selected = 0;
        let zombie = scene.summon("zombie", 0, -9);
        scene.action(PlayerAction::Place);
        scene.tick(30);
        (scene.mob(zombie).health < 9, scene.mob(zombie).timers.burning > 0, scene.yielded("arrow"))
    };
    assert_eq!((shot("power"), shot("infinity"), shot("flame").1), ((true, false, 1), (false, false, 2), true));
}

#[test]
fn what_is_worn_and_drunk_softens_harm() {
    let loss = |cause, prepare: &dyn Fn(&mut Scene)| {
        let mut scene = Scene::flat();
        prepare(&mut scene);
        scene.sim.acting(scene.id).hurt(Damage::new(15, cause));
        20 - scene.player().vitals.health
    };
    let booted = |enchantment| {
        move |scene: &mut Scene| {
            scene.player_mut().inventory.armor[3] = Some(enchanted("leather_boots", enchantment, 4))
        }
    };
    let lava = DamageCause::Block(state("lava").block);
    assert_eq!(loss(DamageCause::Magic, &dosed(Effect::Resistance, 2)), 9);
    assert_eq!(
        [lava, DamageCause::Fire, DamageCause::Fall].map(|cause| loss(cause, &dosed(Effect::FireResistance, 1))),
        [0, 0, 15]
    );
    assert!(loss(DamageCause::Magic, &booted("protection")) < 15);
    assert!(
        loss(DamageCause::Fire, &booted("fire_protection")) < 14
            && loss(DamageCause::Fall, &booted("fire_protection")) == 15
    );
    assert!(loss(DamageCause::Fall, &booted("feather_falling")) < 12);
}

#[test]
fn poison_neither_wears_armour_nor_shields_from_a_blow() {
    let mut scene = Scene::flat();
    scene.wear("iron");
    for cause in [DamageCause::Poison, DamageCause::Wither, DamageCause::Void] {
        scene.sim.acting(scene.id).hurt(Damage::from_point(1, cause, at(0, GROUND, -2).center()));
    }
    let player = scene.player();
    assert_eq!((player.vitals.health, player.vitals.invulnerable_ticks, player.body.velocity.z), (17, 0, 0.0));
    assert!(player.inventory.armor.iter().flatten().all(|piece| piece.wear == 0));
}
