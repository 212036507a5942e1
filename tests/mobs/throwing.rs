//! Snowballs, eggs, splash potions and ender pearls.

use tuxel::content::Effect;
use tuxel::sim::{MobRefusal, PlayerAction, Refusal};

use crate::mobs::zoo::{SECOND, species};
use crate::support::scene::{GROUND, Scene, at};

fn throw(scene: &mut Scene, item: &str) {
    scene.hold(item, 1);
    assert_eq!(scene.action(PlayerAction::Place), None);
    scene.tick(SECOND);
}

#[test]
fn a_snowball_hurts_only_what_is_made_of_fire() {
    for (name, loss) in [("blaze", 3), ("skeleton", 0)] {
        let mut scene = Scene::night();
        let mob = scene.summon(name, 1, -7);
        throw(&mut scene, "snowball");
        assert_eq!((scene.mob(mob).health, scene.yielded("snowball")), (species(name).health - loss, 0));
        assert!(scene.mob(mob).fight.grudge.is_some());
    }
}

#[test]
fn some_eggs_hatch() {
    let mut scene = Scene::flat();
    (0..40).for_each(|_| throw(&mut scene, "egg"));
    assert!((2..=14).contains(&scene.count("chicken")) && scene.mobs().all(|(_, chick)| chick.is_young()));
}

#[test]
fn a_splash_works_on_mobs_spares_friends_and_is_the_other_way_round_for_the_undead() {
    let mut scene = Scene::night();
    let mobs = [("shulker", 0), ("villager", 1), ("skeleton", -1)].map(|(name, x)| scene.summon(name, x, -8));
    mobs.iter().for_each(|&mob| scene.mob_mut(mob).health = 10);
    scene.mob_mut(mobs[1]).timers.alert = 0;
    scene.mob_mut(mobs[1]).routine.is_asleep = true;
    throw(&mut scene, "splash_harming_potion");
    let [shulker, villager, skeleton] = mobs.map(|mob| scene.mob(mob).health);
    assert!(shulker == 4 && villager >= 10 && skeleton == 12, "{shulker} {villager} {skeleton}");
    throw(&mut scene, "splash_slowness_potion");
    assert!(scene.mob(mobs[0]).effects.has(Effect::Slowness));
}

#[test]
fn a_healing_splash_lands_at_the_thrower_s_feet() {
    let mut scene = Scene::flat();
    scene.player_mut().vitals.health = 5;
    throw(&mut scene, "splash_healing_potion");
    assert!(scene.player().vitals.health >= 11);
}

#[test]
fn a_pearl_takes_the_thrower_to_the_near_side_of_a_wall() {
    let mut scene = Scene::flat();
    scene.fill(at(-9, GROUND, -12), at(9, GROUND + 12, -12), "stone");
    scene.look(0.0, 20.0);
    throw(&mut scene, "ender_pearl");
    assert_eq!(
        (scene.player().body.feet(), scene.player().vitals.health, scene.yielded("ender_pearl")),
        (at(0, GROUND, -11), 18, 0)
    );
}

#[test]
fn a_pearl_that_finds_no_safe_ground_comes_back() {
    let mut scene = Scene::flat();
    scene.fill(at(-9, GROUND - 2, -45), at(9, GROUND - 1, -4), "lava");
    throw(&mut scene, "ender_pearl");
    scene.tick(2 * SECOND);
    assert_eq!((scene.player().body.feet(), scene.carried("ender_pearl")), (at(0, GROUND, 0), 1));
    assert!(scene.events.contains(&tuxel::sim::EventKind::Refused(scene.id, Refusal::Mob(MobRefusal::NoLanding))));
}
