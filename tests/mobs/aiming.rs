//! Forgiving aim spares friends, and does not take an animal for a block.

use tuxel::sim::{Aim, EntityId, Intent, PlayerAction};

use crate::mobs::zoo::SECOND;
use crate::support::scene::{GROUND, Scene, at};

fn friend(scene: &mut Scene, name: &str) -> EntityId {
    let id = scene.summon(name, 0, -2);
    if name == "wolf" {
        scene.mob_mut(id).taming.owner = Some("someone".to_owned());
    }
    scene.mob_mut(id).timers.attack_cooldown = 600;
    id
}

#[test]
fn blows_and_arrows_pass_a_friend_and_hit_the_enemy_behind() {
    for name in ["villager", "iron_golem", "wolf"] {
        for (weapon, action) in [("iron_sword", PlayerAction::Dig), ("bow", PlayerAction::Place)] {
            for aim in [Aim::Crosshair, Aim::Block(at(0, GROUND, -1))] {
                let mut scene = Scene::night();
                scene.hold("arrow", 4);
                scene.hold(weapon, 1);
                let (friend, zombie) = (friend(&mut scene, name), scene.summon("zombie", 0, -3));
                scene.face(friend);
                scene.act(1, Intent { aim, actions: vec![action], ..Intent::default() });
                scene.tick(SECOND / 3);
                assert_eq!(scene.mob(friend).health, scene.mob(friend).species.health, "{name} {weapon} {aim:?}");
                assert!(scene.mob(zombie).health < 16, "{name} {weapon} {aim:?}");
            }
        }
    }
}

#[test]
fn a_friend_is_named_but_only_the_pointer_strikes_it() {
    let mut scene = Scene::flat();
    let villager = friend(&mut scene, "villager");
    scene.face(villager);
    let targets = |scene: &Scene| {
        [
            scene.player().aimed_entity(&scene.sim.dimensions.overworld),
            scene.player().attack_target(&scene.sim.dimensions.overworld),
        ]
    };
    assert_eq!(targets(&scene), [Some(villager), None]);
    scene.act(1, Intent { aim: Aim::Pointer(scene.player().look), ..Intent::default() });
    assert_eq!(targets(&scene), [Some(villager); 2]);
}

#[test]
fn an_animal_beside_the_crosshair_is_struck_only_if_no_block_is_aimed_at() {
    for (name, has_block, is_struck) in
        [("pig", false, true), ("pig", true, false), ("enderman", true, false), ("zombie", true, true)]
    {
        let mut scene = Scene::night();
        if has_block {
            scene.set(at(0, GROUND + 1, -3), "oak_log");
        }
        let mob = scene.summon_at(name, scene.position() + glam::DVec3::new(0.7, 0.0, -2.0));
        scene.action(PlayerAction::Dig);
        assert_eq!((scene.mob(mob).timers.hurt > 0, scene.player().dig.is_some()), (is_struck, !is_struck), "{name}");
    }
}

#[test]
fn with_a_bow_in_hand_the_enemy_that_it_would_hit_is_named() {
    let mut scene = Scene::night();
    let crystal = scene.summon_at("end_crystal", at(2, GROUND + 18, -26).center());
    scene.look(0.0, 22.0);
    assert_eq!(scene.player().aimed_entity(&scene.sim.dimensions.overworld), None);
    scene.hold("arrow", 1);
    scene.hold("bow", 1);
    assert_eq!(scene.player().aimed_entity(&scene.sim.dimensions.overworld), Some(crystal));
    scene.action(PlayerAction::Place);
    assert!(scene.until(2, |scene| !scene.has(crystal)).is_some());
}
