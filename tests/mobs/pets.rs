//! Taming, and life with a wolf, a cat and a horse.

use tuxel::render::figures;
use tuxel::sim::{EntityId, MobEvent, MobRefusal, Refusal};

use crate::mobs::zoo::{SECOND, species};
use crate::support::scene::Scene;

fn tame(scene: &mut Scene, name: &str, treat: &str) -> EntityId {
    let pet = scene.summon(name, 0, -2);
    assert_eq!(scene.use_mob(pet), Some(Refusal::Mob(MobRefusal::Wild(species(name)))));
    scene.hold(treat, 3);
    assert_eq!([(); 3].map(|()| scene.use_mob(pet)), [None, None, None]);
    assert!(scene.has_seen(MobEvent::Tamed(scene.id, species(name))) && scene.carried(treat) == 0);
    assert_eq!(scene.mob(pet).taming.owner.as_deref(), Some("player"));
    pet
}

#[test]
fn a_pet_follows_catches_up_and_sits() {
    for (name, treat) in [("wolf", "bone"), ("cat", "cod")] {
        let mut scene = Scene::flat();
        let pet = tame(&mut scene, name, treat);
        assert!(scene.player().achieved.contains(name));
        scene.look(90.0, 0.0);
        scene.walk(3 * SECOND);
        scene.tick(3 * SECOND);
        assert!(scene.distance(pet) < 3.5, "{name}");
        scene.teleport(50.5, 4.0, 0.5);
        scene.tick(SECOND / 2);
        assert!(scene.distance(pet) < 4.5, "{name}");

        let seat = scene.place_of(pet);
        scene.teleport(seat.x + 2.0, 4.0, seat.z);
        assert_eq!(scene.use_mob(pet), None);
        assert!(scene.sim.dimensions.overworld.entities[&pet].label().starts_with("Sitting"));
        scene.teleport(0.5, 4.0, 0.5);
        scene.tick(20 * SECOND);
        assert!(scene.place_of(pet).distance(seat) < 0.5, "{name}");
    }
}

#[test]
fn only_its_owner_commands_a_pet() {
    let mut scene = Scene::flat();
    let wolf = scene.summon("wolf", 0, -2);
    scene.mob_mut(wolf).taming.owner = Some("ann".to_owned());
    assert_eq!(scene.use_mob(wolf), Some(Refusal::Mob(MobRefusal::Owned(species("wolf"), "ann".to_owned()))));
}

#[test]
fn a_wolf_fights_for_its_owner_and_a_wild_one_only_for_itself() {
    let mut scene = Scene::night();
    let wolf = tame(&mut scene, "wolf", "bone");
    let zombie = scene.summon("zombie", 0, -9);
    scene.until(15, |scene| !scene.has(zombie)).unwrap();
    assert!(scene.has(wolf) && scene.player().stats.slain == 1);

    let mut scene = Scene::flat();
    let wolf = scene.summon("wolf", 0, -2);
    scene.face(wolf);
    scene.action(tuxel::sim::PlayerAction::Dig);
    assert!(scene.until(4, Scene::is_hurt).is_some());
}

#[test]
fn creepers_keep_away_from_a_cat() {
    let mut scene = Scene::night();
    let cat = tame(&mut scene, "cat", "salmon");
    scene.use_mob(cat);
    let creeper = scene.summon("creeper", 0, 10);
    assert_eq!(scene.until(40, |scene| scene.mob(creeper).windup > 0), None);
}

#[test]
fn a_horse_is_tamed_saddled_and_ridden_and_leaves_its_saddle() {
    let mut scene = Scene::flat();
    let horse = tame(&mut scene, "horse", "apple");
    scene.tick(30 * SECOND);
    assert_eq!(scene.use_mob(horse), Some(Refusal::Mob(MobRefusal::Unsaddled(species("horse")))));
    scene.hold("saddle", 1);
    assert_eq!([scene.use_mob(horse), scene.use_mob(horse)], [None, None]);
    assert!(scene.has_seen(MobEvent::Saddled(scene.id)));
    assert!(scene.player().mount.is_some() && !scene.has(horse));
    assert_eq!(figures(&scene.sim, scene.id, 1.0)[0].glyph, species("horse").glyph);

    scene.action(tuxel::sim::PlayerAction::ToggleSneak);
    let horse = scene.entity_ids()[0];
    let left_at = scene.place_of(horse);
    scene.tick(120 * SECOND);
    assert!(scene.place_of(horse).distance(left_at) < 12.0);
    scene.sim.kill(horse);
    assert_eq!(scene.yielded("saddle"), 1);
}
