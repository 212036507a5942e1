use glam::DVec3;
use tuxel::sim::{Intent, PlayerAction, Refusal};

use crate::mobs::zoo::{SECOND, species};
use crate::support::scene::{GROUND, Scene, at};

const ANIMALS: [(&str, &str, &str); 4] = [
    ("pig", "carrot", "porkchop"),
    ("cow", "wheat", "beef"),
    ("sheep", "wheat", "mutton"),
    ("chicken", "wheat_seeds", "chicken"),
];

#[test]
fn animals_wander_near_a_player_and_stand_still_far_from_one() {
    for (name, ..) in ANIMALS {
        let mut scene = Scene::flat();
        let (near, far) = (scene.summon(name, 12, 0), scene.summon(name, 50, 0));
        let (start, far_start) = (scene.place_of(near), scene.place_of(far));
        assert!(scene.until(90, |scene| scene.place_of(near).distance(start) > 2.0).is_some(), "{name}");
        assert_eq!(scene.place_of(far), far_start);
    }
}

#[test]
fn each_follows_its_food_and_stops_short_of_the_player() {
    for (name, food, _) in ANIMALS {
        let mut scene = Scene::flat();
        let animal = scene.summon(name, 8, 3);
        scene.hold(food, 1);
        scene.tick(6 * SECOND);
        assert!((1.5..=2.5).contains(&scene.distance(animal)), "{name} is {} off", scene.distance(animal));
    }
}

#[test]
fn a_struck_animal_flees_but_not_far() {
    let mut scene = Scene::flat();
    let pig = scene.summon("pig", 0, -2);
    scene.face(pig);
    scene.action(PlayerAction::Dig);
    assert_eq!(scene.mob(pig).health, species("pig").health - 1);
    scene.mob_mut(pig).timers.idle = 600;
    scene.tick(4 * SECOND);
    assert!((5.0..10.0).contains(&scene.distance(pig)), "{}", scene.distance(pig));
}

#[test]
fn a_flock_of_sheep_flees_together_and_cows_do_not() {
    for (name, is_skittish) in [("sheep", true), ("cow", false)] {
        let mut scene = Scene::flat();
        let (victim, other) = (scene.summon(name, 0, -2), scene.summon(name, 3, -4));
        scene.face(victim);
        scene.action(PlayerAction::Dig);
        scene.tick(10);
        assert_eq!(scene.mob(other).timers.alert > 0, is_skittish);
    }
}

#[test]
fn each_can_be_run_down_with_bare_hands_and_yields_meat() {
    for (name, _, meat) in ANIMALS {
        let mut scene = Scene::flat();
        let animal = scene.summon(name, 0, -3);
        for _ in 0..8 * SECOND {
            if scene.has(animal) {
                scene.face(animal);
                let walk = if scene.distance(animal) > 2.0 { scene.player().look.forward() } else { DVec3::ZERO };
                scene.act(
                    1,
                    Intent {
                        walk,
                        digging: scene.sim.player(scene.id).attack_target(&scene.sim.dimensions.overworld).is_some(),
                        ..Intent::default()
                    },
                );
            }
        }
        assert!(!scene.has(animal) && scene.yielded(meat) >= 1, "{name}");
        assert_eq!(scene.player().stats.slain, 1);
    }
}

#[test]
fn two_that_are_fed_have_one_young_which_grows_up() {
    for (name, food, _) in ANIMALS {
        let mut scene = Scene::flat();
        scene.ring(0, 0, 4, 1, "oak_fence");
        let parents = [scene.summon(name, 2, 0), scene.summon(name, -2, 0)];
        scene.hold(food, 5);
        assert_eq!(parents.map(|parent| scene.use_mob(parent)), [None, None]);
        scene.tick(10 * SECOND);
        assert_eq!(scene.mobs().map(|(_, mob)| mob.is_young()).collect::<Vec<_>>(), [false, false, true], "{name}");
        assert_eq!(scene.carried(food), 3);
        assert!(scene.player().achieved.contains("breed"));
        scene.tick(10 * 60 * SECOND);
        assert!(scene.mobs().all(|(_, mob)| !mob.is_young() && mob.persistent));
    }
}

#[test]
fn food_is_not_wasted_on_an_animal_that_cannot_breed() {
    let mut scene = Scene::flat();
    let cow = scene.summon("cow", 0, -2);
    scene.hold("wheat", 5);
    assert_eq!([scene.use_mob(cow), scene.use_mob(cow)], [None, Some(Refusal::Sated("cow"))]);
    scene.mob_mut(cow).timers.love = 0;
    (0..32).for_each(|_| _ = scene.summon("pig", 0, 5));
    scene.tick(1);
    assert_eq!(scene.use_mob(cow), Some(Refusal::Crowded));
    assert_eq!(scene.carried("wheat"), 4);
}

#[test]
fn feeding_the_young_hastens_them() {
    let mut scene = Scene::flat();
    let calf = scene.summon("cow", 0, -2);
    scene.mob_mut(calf).timers.youth = 50 * SECOND as u16;
    scene.hold("wheat", 1);
    scene.use_mob(calf);
    assert!(!scene.mob(calf).is_young() && scene.mob(calf).timers.love == 0);
}

#[test]
fn a_fence_holds_a_crowd_that_wants_its_food() {
    let mut scene = Scene::flat();
    scene.ring(6, 0, 2, 1, "oak_fence");
    let herd: Vec<_> = ANIMALS.iter().cycle().take(12).map(|(name, ..)| scene.summon(name, 6, 0)).collect();
    scene.hold("wheat", 1);
    scene.tick(120 * SECOND);
    let is_inside = |place: DVec3| (place - DVec3::new(6.5, 4.0, 0.5)).abs().max_element() < 2.0;
    assert!(herd.into_iter().all(|animal| is_inside(scene.place_of(animal))));
}

#[test]
fn animals_do_not_wander_off_a_cliff_or_into_lava() {
    let mut scene = Scene::flat();
    scene.fill(at(5, GROUND, -3), at(11, GROUND + 4, 3), "grass_block");
    scene.set(at(8, GROUND + 4, 1), "lava");
    let herd = ANIMALS.map(|(name, ..)| scene.summon_at(name, DVec3::new(8.5, 9.0, -1.5)));
    scene.tick(300 * SECOND);
    assert!(herd.into_iter().all(|animal| scene.has(animal) && scene.place_of(animal).y == 9.0));
}

#[test]
fn a_sheep_grazes() {
    let mut scene = Scene::flat();
    let sheep = scene.summon("sheep", 9, 0);
    assert!(scene.until(120, |scene| scene.sim.dimensions.overworld.entities[&sheep].look.pitch < -60.0).is_some());
}
