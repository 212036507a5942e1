use std::collections::BTreeSet;

use glam::DVec3;
use tuxel::sim::{Difficulty, GameMode, Mob, Player, TimeOfDay};
use tuxel::space::ColumnPos;
use tuxel::space::DimensionId::Overworld;
use tuxel::worldgen::Terrain;

use crate::mobs::zoo::SECOND;
use crate::support::scene::{GROUND, Scene, at, state};

/// Flat land on which mobs appear, round a player whom they leave alone.
fn wilds(day: u32, time: TimeOfDay) -> Scene {
    let mut scene = Scene::flat();
    scene.player_mut().set_mode(GameMode::Creative);
    (scene.sim.options.mob_spawning, scene.sim.sky.day, scene.sim.sky.time) = (true, day, time.ticks());
    scene
}

fn count(scene: &Scene, is_counted: impl Fn(&Mob) -> bool) -> usize {
    scene.mobs().filter(|(_, mob)| is_counted(mob)).count()
}

fn hostiles(scene: &Scene) -> usize {
    count(scene, |mob| mob.species.is_hostile())
}

#[test]
fn a_new_player_has_animals_near_and_no_hostile_in_the_open() {
    for seed in 0..6 {
        let mut scene = Scene::new(seed, Terrain::Natural);
        scene.tick(10 * SECOND);
        let near = scene.mobs().filter(|(entity, _)| entity.body.position.distance(scene.position()) < 40.0);
        assert!(near.filter(|(_, mob)| !mob.species.is_hostile()).count() >= 3, "seed {seed}");
        assert!(scene.mobs().all(|(entity, mob)| !mob.species.is_hostile()
            || scene.sim.dimensions.overworld.world.light(entity.body.feet()).sky() < 8));
    }
}

#[test]
fn nights_fill_to_the_difficulty_and_the_first_is_gentle() {
    let most = |day, difficulty| {
        let mut scene = wilds(day, TimeOfDay::Night);
        scene.sim.options.difficulty = difficulty;
        let counts = (0..300).map(|_| {
            scene.tick(SECOND);
            assert_eq!(
                count(&scene, |mob| !mob.species.is_hostile()
                    || (day == 1 && !["zombie", "skeleton", "spider"].contains(&mob.species.name.as_str()))),
                0
            );
            hostiles(&scene)
        });
        counts.max().unwrap()
    };
    let all = [Difficulty::Peaceful, Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];
    assert!(matches!(all.map(|difficulty| most(1, difficulty)), [0, 1..=2, 1..=3, 3..=5]));
    assert!(matches!(all.map(|difficulty| most(2, difficulty)), [0, 4, 6, 8..=10]));
}

#[test]
fn nothing_appears_when_natural_mobs_are_off() {
    for mut scene in [Scene::flat(), Scene::night()] {
        scene.tick(120 * SECOND);
        assert_eq!(scene.mobs().count(), 0);
    }
}

#[test]
fn hostiles_appear_neither_in_torchlight_nor_near_any_player() {
    let mut scene = wilds(2, TimeOfDay::Night);
    let torches = (-6..0).flat_map(|x| (-6..=6).map(move |z| (at(x * 8, GROUND, z * 8), state("torch"))));
    scene.sim.blocks(Overworld).set_blocks(torches);
    let mut other = Player::new("other".to_owned(), &scene.sim);
    other.teleport(DVec3::new(14.5, 4.0, 14.5), other.look);
    scene.sim.add_player(other);
    let mut kinds = BTreeSet::new();
    for _ in 0..400 * SECOND {
        scene.tick(1);
        for (entity, mob) in scene.mobs() {
            assert_eq!(scene.sim.dimensions.overworld.world.light(entity.body.feet()).block(), 0);
            assert!(
                scene.sim.players.values().all(|player| player.body.position.distance(entity.body.position) > 19.9)
            );
            kinds.insert(mob.species.name.clone());
        }
        scene.sim.dimensions.overworld.entities = Default::default();
    }
    assert_eq!(Vec::from_iter(kinds), ["creeper", "enderman", "skeleton", "spider", "zombie"]);
}

#[test]
fn a_dark_cave_has_hostiles_by_day() {
    let mut scene = wilds(2, TimeOfDay::Noon);
    scene.fill(at(-60, GROUND + 3, -60), at(60, GROUND + 3, 60), "stone");
    scene.tick(60 * SECOND);
    assert!(hostiles(&scene) > 0);
}

#[test]
fn the_wild_go_when_left_behind_while_the_kept_and_the_penned_stay() {
    let mut scene = Scene::flat();
    scene.ring(10, 10, 8, 1, "oak_fence");
    let mobs = [("cow", 10), ("cow", -10), ("creeper", -30), ("pig", -12)].map(|(name, x)| scene.summon(name, x, 10));
    mobs[..3].iter().for_each(|&mob| scene.mob_mut(mob).persistent = false);
    scene.teleport(100.5, 4.0, 0.5);
    scene.tick(10);
    assert_eq!(mobs.map(|mob| scene.has(mob)), [true, false, false, true]);
}

#[test]
fn the_limits_hold_under_a_player_who_flies_high() {
    let mut scene = wilds(2, TimeOfDay::Day);
    scene.teleport(0.5, 250.0, 0.5);
    scene.player_mut().flying = true;
    scene.tick(200 * SECOND);
    assert!((10..14).contains(&scene.mobs().count()));
}

#[test]
fn days_of_travel_leave_nothing_behind() {
    let mut scene = wilds(2, TimeOfDay::Day);
    let mut kinds = BTreeSet::new();
    for leg in 0..150 {
        scene.teleport(f64::from(leg) * 12.0, 4.0, 0.5);
        scene.tick(10 * SECOND);
        kinds.extend(scene.mobs().map(|(_, mob)| mob.species.name.clone()));
        assert!(scene.mobs().count() <= 20 && count(&scene, |mob| mob.persistent) == 0);
    }
    assert!(
        ["pig", "cow", "sheep", "chicken", "horse", "zombie", "creeper"].iter().all(|&kind| kinds.contains(kind)),
        "{kinds:?}"
    );
}

#[test]
fn thirty_two_scattered_players_share_one_limit() {
    let mut scene = wilds(2, TimeOfDay::Midnight);
    scene.sim.options.difficulty = Difficulty::Hard;
    for index in 1..32 {
        scene.teleport(f64::from(index % 6) * 112.0, 4.0, f64::from(index / 6) * 112.0);
        scene.sim.add_player(scene.player().clone());
    }
    scene.teleport(0.5, 4.0, 0.5);
    scene.tick(60 * SECOND);
    assert!(scene.sim.dimensions.overworld.is_active(ColumnPos::new(7, 7)));
    assert!((64..=140).contains(&hostiles(&scene)), "{}", hostiles(&scene));
}

#[test]
fn hostiles_keep_to_their_cap_high_up_and_leave_with_a_player_who_goes_far_down() {
    let mut scene = wilds(2, TimeOfDay::Night);
    scene.fill(at(-48, 250, -48), at(48, 250, 48), "stone");
    let look = scene.player().look;
    scene.player_mut().teleport(DVec3::new(0.5, 251.0, 0.5), look);
    scene.tick(150 * SECOND);
    assert!((4..=6).contains(&hostiles(&scene)), "{}", hostiles(&scene));
    scene.player_mut().teleport(DVec3::new(0.5, GROUND.into(), 0.5), look);
    scene.tick(20 * SECOND);
    assert!(scene.mobs().all(|(entity, mob)| !mob.species.is_hostile() || entity.body.position.y < 100.0));
}

#[test]
fn one_night_of_hunting_meets_enough_endermen_for_twelve_pearls() {
    let mut scene = wilds(2, TimeOfDay::Night);
    scene.sim.options.daylight_cycle = false;
    let mut endermen = 0;
    for _ in 0..20 {
        scene.tick(30 * SECOND);
        endermen += scene.count("enderman");
        scene.sim.dimensions.overworld.entities = Default::default();
    }
    assert!(endermen >= 8, "{endermen}");
}
