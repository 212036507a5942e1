//! Wool, milk, eggs and honey.

use tuxel::sim::{MobRefusal, Refusal};

use crate::mobs::zoo::{SECOND, species};
use crate::support::scene::{GROUND, Scene, at};

#[test]
fn a_fleece_is_shorn_and_grows_back() {
    let mut scene = Scene::flat();
    let sheep = scene.summon("sheep", 0, -2);
    scene.hold("shears", 1);
    assert_eq!(
        [scene.use_mob(sheep), scene.use_mob(sheep)],
        [None, Some(Refusal::Mob(MobRefusal::Shorn(species("sheep"))))]
    );
    assert!((2..=4).contains(&scene.carried("white_wool")) && scene.player().inventory.held().unwrap().wear == 1);
    assert!(scene.player().achieved.contains("shear"));
    assert!(scene.until(200, |scene| !scene.mob(sheep).is_shorn()).unwrap() > 60 * SECOND);
}

#[test]
fn a_cow_gives_milk_and_a_calf_does_not() {
    let mut scene = Scene::flat();
    let [cow, calf] = [(0, -2), (0, 2)].map(|(x, z)| scene.summon("cow", x, z));
    scene.mob_mut(calf).timers.youth = 600;
    scene.hold("bucket", 1);
    assert_eq!(
        [scene.use_mob(calf), scene.use_mob(cow)],
        [Some(Refusal::Mob(MobRefusal::TooYoung(species("cow")))), None]
    );
    assert_eq!((scene.carried("bucket"), scene.carried("milk_bucket")), (0, 1));
}

#[test]
fn a_chicken_lays_every_few_minutes() {
    let mut scene = Scene::flat();
    scene.summon("chicken", 40, 0);
    assert!(scene.until(430, |scene| scene.yielded("egg") == 1).unwrap() > 170 * SECOND);
}

#[test]
fn bees_adopt_a_hive_and_fill_it_only_if_there_are_flowers() {
    for (plant, level) in [("poppy", 5), ("short_grass", 0)] {
        let mut scene = Scene::flat();
        scene.set(at(8, GROUND + 1, 0), "beehive");
        scene.set(at(14, GROUND, 3), plant);
        scene.fill(at(11, GROUND, -6), at(11, GROUND + 2, 9), "stone");
        let bees = [0, 1, 2, 3].map(|z| scene.summon("bee", 5, z));
        scene.tick(180 * SECOND);
        assert_eq!(bees.iter().filter(|&&bee| scene.mob(bee).home.is_some()).count(), 3);
        assert!(
            scene.get(at(8, GROUND + 1, 0)).contains(&format!("honey_level={level}")),
            "{}",
            scene.get(at(8, GROUND + 1, 0))
        );
    }
}

#[test]
fn bees_sting_whoever_robs_their_hive_and_then_calm_down() {
    let mut scene = Scene::flat();
    scene.set(at(0, GROUND + 1, -2), "beehive[honey_level=5]");
    let bee = scene.summon("bee", 4, -2);
    scene.hold("shears", 1);
    scene.action(tuxel::sim::PlayerAction::Place);
    assert!(scene.until(5, Scene::is_hurt).is_some());
    assert!(scene.until(12, |scene| !scene.mob(bee).is_enemy()).is_some() && scene.player().vitals.health > 10);
}
