use glam::DVec3;
use tuxel::content::Content;
use tuxel::sim::{DamageCause, Difficulty, EventKind, GameMode, Intent, Player, PlayerAction};
use tuxel::space::DimensionId::Overworld;
use tuxel::space::Look;

use crate::mobs::zoo::SECOND;
use crate::support::scene::{GROUND, Scene, at};

const HOSTILES: [&str; 4] = ["zombie", "skeleton", "spider", "creeper"];

#[test]
fn each_hostile_hurts_in_its_own_way_after_a_windup() {
    let causes = [DamageCause::Mob("zombie"), DamageCause::Arrow, DamageCause::Mob("spider"), DamageCause::Explosion];
    for (name, cause) in HOSTILES.into_iter().zip(causes) {
        let mut scene = Scene::night();
        let mob = scene.summon(name, 7, -5);
        scene.until(10, |scene| scene.mob(mob).windup > 0).unwrap();
        assert!(scene.until(10, Scene::is_hurt).unwrap() >= 27, "{name}");
        assert_eq!(scene.hurts()[0].cause, cause);
    }
}

#[test]
fn walking_away_is_always_enough() {
    for name in HOSTILES {
        let mut scene = Scene::night();
        scene.sim.options.difficulty = Difficulty::Hard;
        let mob = scene.summon(name, 0, 4);
        scene.tick(20);
        scene.walk(10 * SECOND);
        assert!(scene.distance(mob) > 12.0 && scene.player().vitals.health >= 16, "{name}");
    }
    assert!(
        Content::builtin()
            .species()
            .iter()
            .all(|species| species.speed < 4.3 || !species.is_hostile() || species.name == "ender_dragon")
    );
}

/// They notice after a second, turn at 90° a second, never look up or down, and do one thing at a time.
#[test]
fn a_slow_player_with_a_wooden_sword_beats_each_from_behind() {
    for name in HOSTILES {
        let mut scene = Scene::night();
        scene.hold("wooden_sword", 1);
        let mob = scene.summon(name, 1, 5);
        scene.tick(SECOND);
        for _ in 0..20 * SECOND {
            if !scene.has(mob) {
                break;
            }
            let look = scene.player().look;
            let turn = look.yaw_to(Look::along(scene.place_of(mob) - scene.position()).yaw);
            let intent = match () {
                _ if scene.sim.player(scene.id).attack_target(&scene.sim.dimensions.overworld).is_some() => {
                    Intent { digging: true, ..Intent::default() }
                }
                _ if turn.abs() < 10.0 => Intent { walk: look.forward(), ..Intent::default() },
                _ => {
                    scene.look(look.yaw + 1.5 * turn.signum(), 0.0);
                    Intent::default()
                }
            };
            scene.act(1, intent);
        }
        assert!(!scene.has(mob) && scene.player().vitals.health >= 11, "{name}: {:?}", scene.hurts());
    }
}

#[test]
fn blows_follow_the_difficulty() {
    let blow = |difficulty| {
        let mut scene = Scene::night();
        scene.sim.options.difficulty = difficulty;
        let zombie = scene.summon("zombie", 0, -3);
        scene.until(5, Scene::is_hurt);
        (scene.has(zombie), scene.hurts().first().map(|hurt| hurt.amount))
    };
    let all = [Difficulty::Peaceful, Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];
    assert_eq!(all.map(blow), [(false, None), (true, Some(2)), (true, Some(3)), (true, Some(4))]);
}

#[test]
fn nothing_attacks_a_creative_player() {
    let mut scene = Scene::night();
    scene.player_mut().set_mode(GameMode::Creative);
    let mobs = HOSTILES.map(|name| scene.summon(name, 0, -2));
    assert_eq!(scene.until(20, |scene| mobs.iter().any(|&mob| scene.mob(mob).timers.alert > 0)), None);
}

#[test]
fn a_shut_hut_is_safe_and_an_open_door_is_not() {
    let mut scene = Scene::night();
    scene.ring(0, 0, 2, 3, "oak_planks");
    scene.fill(at(-2, GROUND + 3, -2), at(2, GROUND + 3, 2), "oak_planks");
    let door = at(0, GROUND, -2);
    let halves = [(door, "oak_door[half=lower]"), (door.above(), "oak_door[half=upper]")];
    scene.sim.blocks(Overworld).set_blocks(halves.map(|(pos, half)| (pos, crate::support::scene::state(half))));
    scene.teleport(0.5, 4.0, -0.5);
    let mobs = HOSTILES.map(|name| scene.summon(name, 0, -5));
    mobs.into_iter().for_each(|mob| scene.mob_mut(mob).timers.alert = u16::MAX);
    assert_eq!(scene.until(40, Scene::is_hurt), None);
    for id in scene.entity_ids().into_iter().filter(|&id| id != mobs[0]) {
        scene.sim.dimensions.overworld.entities.remove(&id);
    }
    scene.teleport(1.5, 4.0, 1.5);
    scene.sim.acting(scene.id).use_block(door).unwrap();
    assert!(scene.until(15, Scene::is_hurt).is_some());
}

#[test]
fn a_skeleton_keeps_its_distance_and_misses_someone_who_moves_across() {
    let mut scene = Scene::night();
    let skeleton = scene.summon("skeleton", 0, -2);
    scene.tick(4 * SECOND);
    assert!(scene.distance(skeleton) >= 5.0);

    let mut scene = Scene::night();
    scene.summon("skeleton", 0, -10);
    for side in [1.0, -1.0].repeat(4) {
        scene.act(2 * SECOND, Intent { walk: DVec3::X * side, ..Intent::default() });
    }
    assert!(scene.hurts().len() <= 1, "{:?}", scene.hurts());
}

#[test]
fn a_spider_is_calm_by_day_until_struck() {
    let mut scene = Scene::flat();
    let spider = scene.summon("spider", 0, -2);
    assert_eq!(scene.until(20, Scene::is_hurt), None);
    let beside = scene.place_of(spider) + DVec3::Z * 2.0;
    scene.teleport(beside.x, beside.y, beside.z);
    scene.face(spider);
    scene.action(PlayerAction::Dig);
    assert!(scene.until(8, Scene::is_hurt).is_some());
}

#[test]
fn a_spider_leaps_and_climbs_where_a_zombie_cannot() {
    let mut scene = Scene::night();
    let spider = scene.summon("spider", 0, -7);
    assert!(scene.until(4, |scene| scene.place_of(spider).y > 4.4).is_some());

    for (name, gets_up) in [("spider", true), ("zombie", false)] {
        let mut scene = Scene::night();
        scene.fill(at(-1, GROUND, -1), at(1, GROUND + 3, 1), "stone");
        scene.teleport(0.5, 8.0, 0.5);
        scene.summon(name, 0, -9);
        assert_eq!(scene.until(15, Scene::is_hurt).is_some(), gets_up, "{name}");
    }
}

#[test]
fn a_creeper_hisses_and_gives_time_to_walk_away() {
    let has_hissed = |scene: &Scene| scene.events.iter().any(|event| matches!(event, EventKind::Hissed(..)));
    let mut scene = Scene::night();
    let creeper = scene.summon("creeper", 0, 6);
    scene.until(5, has_hissed).unwrap();
    scene.tick(SECOND);
    scene.walk(3 * SECOND);
    assert!(scene.has(creeper) && scene.mob(creeper).windup == 0 && !scene.is_hurt());

    scene.until(15, |scene| !scene.has(creeper)).unwrap();
    assert!((3..=10).contains(&scene.hurts()[0].amount), "{:?}", scene.hurts());
    assert_eq!(scene.yielded("gunpowder"), 0);
}

#[test]
fn a_bow_slays_from_afar() {
    let mut scene = Scene::night();
    let zombie = scene.summon("zombie", 1, -15);
    scene.hold("arrow", 8);
    scene.hold("bow", 1);
    scene.act(4 * SECOND, Intent { actions: vec![PlayerAction::Place], ..Intent::default() });
    assert!(!scene.has(zombie) && scene.player().stats.slain == 1 && !scene.is_hurt());
}

#[test]
fn an_arrow_is_credited_to_its_archer_and_not_to_whoever_is_nearest() {
    let mut scene = Scene::flat();
    let pig = scene.summon("pig", 0, -12);
    scene.mob_mut(pig).health = 1;
    let bystander =
        scene.sim.add_player(Player::at("bystander".to_owned(), (DVec3::new(3.5, 4.0, -11.5), Look::default())));
    scene.hold("arrow", 1);
    scene.hold("bow", 1);
    scene.action(PlayerAction::Place);
    scene.until(2, |scene| !scene.has(pig)).unwrap();
    assert_eq!([scene.id, bystander].map(|id| scene.sim.player(id).stats.slain), [1, 0]);
}

#[test]
fn holding_the_key_strikes_a_hostile_even_in_the_middle_of_a_block() {
    let mut scene = Scene::night();
    scene.set(at(0, GROUND + 1, -4), "obsidian");
    scene.action(PlayerAction::Dig);
    let zombie = scene.summon("zombie", 0, -2);
    scene.act(2, Intent { digging: true, ..Intent::default() });
    assert!(scene.mob(zombie).health < scene.mob(zombie).species.health && scene.player().dig.is_none());
}

#[test]
fn a_walk_that_goes_on_by_itself_does_not_pass_through_what_is_being_struck() {
    let mut scene = Scene::night();
    let zombie = scene.summon("zombie", 0, -6);
    for _ in 0..4 * SECOND {
        scene.act(1, Intent { digging: true, walk: DVec3::NEG_Z, ..Intent::default() });
        assert!(scene.place_of(zombie).z < scene.position().z);
    }
}
