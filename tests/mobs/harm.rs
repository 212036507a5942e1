use glam::DVec3;
use tuxel::sim::{GameMode, PlayerAction, Weather};
use tuxel::space::DimensionId::Overworld;

use crate::mobs::zoo::{SECOND, species};
use crate::support::scene::{GROUND, Scene, at};

#[test]
fn a_fall_costs_a_point_for_each_block_past_three_but_a_chicken_flutters() {
    let mut scene = Scene::flat();
    let [cow, chicken] =
        [("cow", 40.5), ("chicken", 45.5)].map(|(name, x)| scene.summon_at(name, DVec3::new(x, 12.0, 0.5)));
    scene.tick(SECOND);
    assert!(scene.place_of(cow).y == 4.0 && scene.place_of(chicken).y > 9.0);
    scene.tick(5 * SECOND);
    assert_eq!(scene.mob(cow).health, species("cow").health - 5);
    assert_eq!((scene.place_of(chicken).y, scene.mob(chicken).health), (4.0, species("chicken").health));
}

#[test]
fn a_blow_knocks_back() {
    let mut scene = Scene::night();
    let zombie = scene.summon("zombie", 0, -2);
    scene.action(PlayerAction::Dig);
    scene.tick(20);
    assert!(scene.distance(zombie) > 2.8);
}

#[test]
fn lava_kills_and_water_bears_up() {
    for (fluid, lives) in [("lava", false), ("water", true)] {
        let mut scene = Scene::flat();
        scene.fill(at(38, 1, -2), at(42, 3, 2), fluid);
        let pig = scene.summon_at("pig", DVec3::new(40.5, 1.0, 0.5));
        scene.tick(10 * SECOND);
        assert_eq!(scene.has(pig), lives);
        assert!(!lives || scene.place_of(pig).y > 3.0);
        assert_eq!(scene.player().stats.slain, 0);
    }
}

#[test]
fn the_sun_burns_the_undead_unless_they_have_a_roof_or_rain() {
    let lives = |name, prepare: fn(&mut Scene)| {
        let mut scene = Scene::flat();
        scene.player_mut().set_mode(GameMode::Creative);
        prepare(&mut scene);
        let mob = scene.summon(name, 40, 0);
        scene.tick(25 * SECOND);
        scene.has(mob)
    };
    assert_eq!(["zombie", "skeleton", "spider", "creeper"].map(|name| lives(name, |_| ())), [false, false, true, true]);
    assert!(lives("zombie", |scene| scene.set(at(40, GROUND + 3, 0), "stone")));
    assert!(lives("zombie", |scene| scene.sim.sky.set_weather(Weather::Rain, &mut scene.sim.rng)));
}

#[test]
fn an_explosion_kills_and_the_young_yield_nothing() {
    let mut scene = Scene::flat();
    let (pig, calf) = (scene.summon("pig", 20, 0), scene.summon("cow", 21, 0));
    scene.mob_mut(calf).timers.youth = 1000;
    scene.sim.explode(Overworld, DVec3::new(21.0, 5.0, 0.5), 4.0);
    assert!(!scene.has(pig) && !scene.has(calf));
    assert!(scene.yielded("porkchop") > 0 && scene.yielded("beef") == 0);
}

#[test]
fn a_buried_mob_comes_up() {
    let mut scene = Scene::flat();
    let pig = scene.summon_at("pig", DVec3::new(40.5, 1.0, 0.5));
    scene.tick(SECOND);
    assert_eq!(scene.place_of(pig).y, 4.0);
}
