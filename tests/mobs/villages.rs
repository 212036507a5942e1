//! Villagers, their guard, their day, and sieges.

use tuxel::content::Content;
use tuxel::host::{Host, HostMode};
use tuxel::sim::{EntityId, EntityKind, EventKind, GameMode, Mob, MobEvent};
use tuxel::space::BlockPos;
use tuxel::space::DimensionId::Overworld;
use tuxel::worldgen::{Generator, Terrain};

use crate::mobs::zoo::SECOND;
use crate::support::home::Home;
use crate::support::journey::Traveller;
use crate::support::scene::{GROUND, Scene, at, item, state};

const BELL: BlockPos = BlockPos::new(0, GROUND, -6);

/// A hut at `x`, -20 with a bed, and with its door on the side away from the bell.
fn build_hut(scene: &mut Scene, x: i32) {
    scene.ring(x, -20, 3, 3, "oak_planks");
    scene.fill(at(x - 3, GROUND + 3, -23), at(x + 3, GROUND + 3, -17), "oak_planks");
    let furniture = [
        (at(x, GROUND, -23), "oak_door[half=lower]"),
        (at(x, GROUND + 1, -23), "oak_door[half=upper]"),
        (at(x - 2, GROUND, -18), "red_bed[part=head,facing=south]"),
        (at(x - 2, GROUND, -19), "red_bed[part=foot,facing=south]"),
    ];
    scene.sim.blocks(Overworld).set_blocks(furniture.map(|(pos, block)| (pos, state(block))));
}

/// A bell and a hut, whose villager works at a composter outside. The player stands well clear.
fn hamlet() -> (Scene, EntityId) {
    let mut scene = Scene::flat();
    scene.teleport(0.5, 4.0, 12.5);
    scene.set(BELL, "bell");
    build_hut(&mut scene, 0);
    scene.set(at(14, GROUND, -20), "composter");
    let villager = scene.summon("villager", 13, -20);
    scene.tick(11 * SECOND);
    (scene, villager)
}

#[test]
fn a_villager_takes_the_profession_of_the_nearest_workplace() {
    for profession in Content::builtin().professions() {
        let mut scene = Scene::flat();
        scene.set(at(0, GROUND, -4), &profession.workplace.name);
        scene.set(at(4, GROUND, -2), "composter");
        let villager = scene.summon("villager", 0, -2);
        scene.tick(3);
        assert_eq!(scene.mob(villager).merchant.as_ref().unwrap().profession, profession.name);
        assert!(
            scene.sim.dimensions.overworld.entities[&villager]
                .label()
                .starts_with(&format!("Novice {}", tuxel::content::label(&profession.name)))
        );
        assert_eq!(tuxel::render::figures(&scene.sim, scene.id, 1.0)[0].color, profession.rgb.into());
    }
}

#[test]
fn a_villager_stands_still_for_a_player_and_trades() {
    let mut scene = Scene::flat();
    let villager = scene.summon("villager", 0, -3);
    scene.tick(40 * SECOND);
    assert_eq!((scene.distance(villager), scene.use_mob(villager)), (3.0, None));
    assert!(scene.events.contains(&EventKind::OpenedTrades(scene.id, villager)));
}

#[test]
fn a_villager_meets_at_the_bell_sleeps_behind_a_shut_door_and_goes_back_to_work() {
    let (mut scene, villager) = hamlet();
    let is_near = |scene: &Scene, pos: BlockPos, range| scene.place_of(villager).distance(pos.floor_center()) < range;
    let is_shut = |scene: &Scene| scene.get(at(0, GROUND, -23)).contains("open=false");
    scene.sim.sky.set_clock(5_000);
    scene.until(40, |scene| is_near(scene, BELL, 6.0)).expect("it meets");
    scene.sim.sky.set_clock(11_300);
    scene.until(40, |scene| scene.mob(villager).routine.is_asleep).expect("it sleeps");
    scene.tick(20 * SECOND);
    assert!(is_shut(&scene) && is_near(&scene, at(-2, GROUND, -18), 1.0) && scene.mob(villager).routine.is_asleep);
    scene.sim.sky.set_clock(500);
    scene.until(40, |scene| is_near(scene, at(13, GROUND, -20), 3.0)).expect("it works");
    assert!(is_shut(&scene));
}

#[test]
fn a_villager_flees_a_hostile_and_a_golem_slays_it() {
    let mut scene = Scene::flat();
    let (villager, husk) = (scene.summon("villager", 30, 0), scene.summon("husk", 33, 0));
    scene.mob_mut(husk).timers.idle = u16::MAX;
    scene.tick(4 * SECOND);
    assert!(scene.place_of(villager).distance(scene.place_of(husk)) > 6.0);
    let golem = scene.summon("iron_golem", 40, 6);
    assert!(scene.until(15, |scene| !scene.has(husk)).is_some() && scene.has(golem) && scene.player().stats.slain == 0);
}

fn next_morning(scene: &mut Scene) {
    scene.sim.sky.day += 1;
    scene.sim.sky.set_clock(500);
    scene.tick(12 * SECOND);
}

#[test]
fn the_dead_are_replaced_one_a_day_in_the_same_work() {
    let (mut scene, first) = hamlet();
    let second = scene.summon("villager", -13, -20);
    scene.tick(11 * SECOND);
    [first, second].into_iter().for_each(|villager| scene.sim.kill(villager));
    scene.tick(30 * SECOND);
    assert_eq!(scene.count("villager"), 0);
    let counts = [(); 3].map(|()| {
        next_morning(&mut scene);
        scene.count("villager")
    });
    assert_eq!(counts, [1, 2, 2]);
    assert_eq!(scene.mobs().next().unwrap().1.merchant.as_ref().unwrap().profession, "farmer");
}

#[test]
fn a_bell_among_beds_attracts_a_villager_for_each_and_then_a_golem() {
    let mut scene = Scene::flat();
    scene.sim.options.mob_spawning = true;
    scene.set(BELL, "bell");
    [-10, 0, 10].into_iter().for_each(|x| build_hut(&mut scene, x));
    scene.tick(6 * SECOND);
    let counts = [(); 5].map(|()| {
        next_morning(&mut scene);
        (scene.count("villager"), scene.count("iron_golem"))
    });
    assert_eq!(counts, [(1, 0), (2, 0), (3, 0), (3, 1), (3, 1)]);
}

fn at_dusk(day: u32, has_spawning: bool) -> Scene {
    let (mut scene, _) = hamlet();
    (scene.sim.sky.day, scene.sim.options.mob_spawning) = (day, has_spawning);
    scene.sim.sky.set_clock(12_000);
    scene.tick(2 * SECOND);
    scene
}

#[test]
fn no_siege_comes_in_the_first_nights_or_with_spawning_off() {
    let is_besieged = |day, has_spawning| at_dusk(day, has_spawning).has_seen(MobEvent::SiegeBegan);
    assert_eq!([is_besieged(4, true), is_besieged(5, false), is_besieged(5, true)], [false, false, true]);
}

fn raiders(scene: &Scene) -> Vec<EntityId> {
    let entities = scene.sim.dimensions.overworld.entities.iter();
    entities.filter(|(_, entity)| entity.mob().is_some_and(|mob| mob.is_raider())).map(|(&id, _)| id).collect()
}

#[test]
fn a_siege_comes_in_three_waves_and_rewards_its_survivors() {
    let mut scene = at_dusk(5, true);
    scene.sim.options.mob_spawning = false;
    let strengths = [(); 3].map(|()| {
        scene.until(35, |scene| !raiders(scene).is_empty()).unwrap();
        let wave = raiders(&scene);
        scene.until(30, |scene| wave.iter().any(|&raider| scene.distance(raider) < 15.0)).expect("they march");
        assert!(
            scene
                .sim
                .dimensions
                .overworld
                .boss_near(scene.position())
                .unwrap()
                .hint
                .starts_with(&format!("{} left", wave.len()))
        );
        wave.iter().for_each(|&raider| scene.sim.kill(raider));
        wave.len()
    });
    assert_eq!(strengths, [3, 4, 7]);
    scene.tick(2 * SECOND);
    assert!(scene.player().achieved.contains("siege"));
    assert!(scene.has_seen(MobEvent::SiegeEnded { is_won: true }) && scene.carried("emerald") >= 10);
    assert!(scene.sim.dimensions.overworld.boss_near(scene.position()).is_none());
}

#[test]
fn a_siege_that_is_left_ends_with_no_reward() {
    let mut scene = at_dusk(5, true);
    scene.until(35, |scene| !raiders(scene).is_empty()).unwrap();
    scene.teleport(0.5, 4.0, 62.5);
    scene.tick(2 * SECOND);
    assert!(
        scene.has_seen(MobEvent::SiegeEnded { is_won: false })
            && raiders(&scene).is_empty()
            && scene.carried("emerald") == 0
    );
    let is_at_peace = |kind: &EntityKind| matches!(kind, EntityKind::Village(village) if village.siege.is_none() && village.siege_day >= 8);
    assert!(scene.sim.dimensions.overworld.entities.values().any(|entity| is_at_peace(&entity.kind)));
}

#[test]
fn in_a_generated_village_nearly_all_find_their_beds_and_nobody_comes_to_harm() {
    for seed in 1..=3 {
        let mut traveller = Traveller::new(seed, Terrain::Natural);
        let generator = Generator::new(Content::builtin(), seed, Terrain::Natural).unwrap();
        traveller.host.sim.options.mob_spawning = false;
        traveller.player_mut().set_mode(GameMode::Spectator);
        traveller.put(Overworld, generator.locate_structure("village", traveller.feet()).unwrap());
        let villagers = |traveller: &Traveller, is_counted: &dyn Fn(&Mob) -> bool| {
            let mobs = traveller.host.sim.dimensions.overworld.entities.values().filter_map(|entity| entity.mob());
            mobs.filter(|mob| mob.merchant.is_some() && is_counted(mob)).count()
        };
        traveller.host.sim.sky.set_clock(5_000);
        traveller.tick(4);
        let population = villagers(&traveller, &|_| true);
        traveller.tick(60 * SECOND);
        traveller.host.sim.sky.set_clock(11_300);
        traveller.tick(70 * SECOND);
        let counts = [
            |mob: &Mob| mob.village.is_some(),
            |mob: &Mob| mob.routine.bed.is_some(),
            |mob: &Mob| mob.routine.is_asleep,
        ]
        .map(|is_counted| villagers(&traveller, &is_counted));
        println!("seed {seed}: {population} {counts:?}");
        assert!(
            population >= 5 && counts[0] == population && counts[2] * 5 >= population * 4,
            "seed {seed}: {population} {counts:?}"
        );
    }
}

#[test]
fn a_golem_does_not_stand_in_a_player_s_face() {
    let mut scene = Scene::flat();
    let golem = scene.summon("iron_golem", 0, -1);
    assert!(scene.until(3, |scene| scene.distance(golem) > 2.5).is_some());
}

#[test]
fn a_siege_that_is_waited_out_or_never_arrives_pays_nothing() {
    for is_fenced_off in [false, true] {
        let mut scene = at_dusk(5, true);
        scene.sim.options.mob_spawning = false;
        if is_fenced_off {
            scene.fill(at(-36, GROUND, -42), at(36, GROUND, 30), "oak_fence");
            scene.set(BELL, "bell");
        }
        scene.fill(at(-1, GROUND, 11), at(1, GROUND + 2, 13), "stone");
        scene.fill(at(0, GROUND, 12), at(0, GROUND + 1, 12), "air");
        for id in scene.entity_ids() {
            if let Some(villager) = scene.sim.dimensions.overworld.entities.get_mut(&id).unwrap().mob_mut() {
                villager.health = u16::MAX;
            }
        }
        let ticks = scene.until(220, |scene| scene.has_seen(MobEvent::SiegeEnded { is_won: false })).unwrap();
        assert_eq!(ticks < 31 * SECOND, is_fenced_off);
        assert!(
            raiders(&scene).is_empty() && scene.carried("emerald") == 0 && !scene.player().achieved.contains("siege")
        );
    }
}

#[test]
fn a_village_follows_its_bell_and_still_grows() {
    let (mut scene, villager) = hamlet();
    scene.sim.options.mob_spawning = true;
    build_hut(&mut scene, -10);
    scene.set(BELL, "air");
    scene.set(BELL.offset(2, 0, 0), "bell");
    scene.tick(22 * SECOND);
    assert_eq!(scene.mob(villager).village, Some(BELL.offset(2, 0, 0)));
    next_morning(&mut scene);
    assert_eq!(scene.count("villager"), 2);
}

#[test]
fn a_siege_goes_on_after_a_save_and_rewards_both_who_saw_it_through() {
    let home = Home::flat();
    home.exec("setblock 0 4 -6 bell; summon villager 2 4 -6; tick 900");
    let open = || {
        let mut traveller = Traveller::joining(Host::open(&home.saves(), "w", HostMode::Batch).unwrap(), "player");
        let friend = traveller.host.join("friend").unwrap();
        (traveller, friend)
    };
    let raiders_of = |traveller: &Traveller| {
        let entities = traveller.host.sim.dimensions.overworld.entities.iter();
        entities.filter(|(_, it)| it.mob().is_some_and(|mob| mob.is_raider())).map(|(&id, _)| id).collect::<Vec<_>>()
    };
    let await_wave = |traveller: &mut Traveller| {
        let wave = (0..40).find_map(|_| {
            traveller.tick(SECOND);
            Some(raiders_of(traveller)).filter(|wave| !wave.is_empty())
        });
        wave.unwrap_or_else(|| panic!("no wave came after {:?}", traveller.events))
    };

    let (mut traveller, _) = open();
    (traveller.host.sim.sky.day, traveller.host.sim.options.mob_spawning) = (9, true);
    traveller.host.sim.sky.set_clock(12_000);
    traveller.tick(2 * SECOND);
    traveller.host.sim.options.mob_spawning = false;
    let first = await_wave(&mut traveller);
    traveller.host.save_now().unwrap();
    drop(traveller);

    let (mut traveller, friend) = open();
    assert_eq!(raiders_of(&traveller), first);
    for _ in 0..3 {
        await_wave(&mut traveller).into_iter().for_each(|raider| traveller.host.sim.kill(raider));
    }
    traveller.tick(2 * SECOND);
    for id in [traveller.id, friend] {
        assert!(traveller.host.sim.player(id).inventory.count(&[item("emerald")]) >= 10);
    }
}
