//! The fight with the dragon, on its own island.

use glam::DVec3;
use tuxel::content::{AttackKind, ItemStack};
use tuxel::sim::{BlockHit, Difficulty, DragonPhase, Entity, EventKind, GameRng, Mob, MobEvent, PlayerAction};
use tuxel::space::DimensionId::End;
use tuxel::space::{Look, Region};
use tuxel::worldgen::Terrain;

use crate::mobs::keyboard::{Key, REACTION};
use crate::mobs::zoo::{SECOND, armor, species};
use crate::support::journey::Traveller;
use crate::support::scene::{at, item};

const SWORD: usize = 0;
const BOW: usize = 1;
const FOOD: usize = 2;
/// Where the player waits: between the fountain and the pillars.
const STAND: DVec3 = DVec3::new(-3.0, 61.0, 8.0);

fn arrived(seed: i64) -> Traveller {
    let mut traveller = Traveller::new(seed, Terrain::Flat);
    traveller.host.sim.rng = GameRng::new(seed, 0);
    traveller.put(End, at(0, 80, 9));
    let top = traveller.world().top(0, 9).unwrap();
    traveller.put(End, at(0, top + 1, 9));
    let inventory = &mut traveller.player_mut().inventory;
    inventory.armor = armor("diamond");
    for (name, count) in
        [("diamond_sword", 1), ("bow", 1), ("cooked_beef", 16), ("shield", 1), ("arrow", 64), ("arrow", 32)]
    {
        inventory.stow(ItemStack::new(item(name), count));
    }
    traveller.tick(2);
    traveller
}

fn all<'a>(traveller: &'a Traveller, name: &'a str) -> impl Iterator<Item = (&'a Entity, &'a Mob)> {
    let mobs = traveller.host.sim.dimensions.end.entities.values().filter_map(|entity| Some((entity, entity.mob()?)));
    mobs.filter(move |(_, mob)| mob.species.name == name)
}

/// The way out of the harm that has been showing for long enough to be noticed.
fn escape(traveller: &Traveller) -> Option<DVec3> {
    let (here, (body, dragon)) = (traveller.player().body.position, all(traveller, "ender_dragon").next()?);
    let away = |from: DVec3| (here - from).with_y(0.0);
    let across = |line: DVec3, through: DVec3| {
        let side = line.with_y(0.0).normalize_or(DVec3::X).cross(DVec3::Y);
        (side * if away(through).dot(side) < 0.0 { -1.0 } else { 1.0 }, away(through).dot(side).abs())
    };
    for entity in traveller.host.sim.dimensions.end.entities.values() {
        let radius = entity.projectile().and_then(|cloud| cloud.cloud_radius());
        if radius.is_some_and(|radius| away(entity.body.position).length() < radius + 0.6) && entity.age > REACTION {
            return Some(across(away(body.body.position), entity.body.position).0);
        }
    }
    let threat = dragon.threat().filter(|_| dragon.windup == 0 || u32::from(dragon.windup) > REACTION)?;
    match threat.kind {
        AttackKind::Slam => Some(away(body.body.position)).filter(|gap| gap.length() < threat.radius + 0.5),
        AttackKind::Charge | AttackKind::Shoot => {
            let line = if dragon.windup > 0 { threat.aim - body.body.position } else { dragon.fight.dash };
            Some(across(line, threat.aim)).filter(|&(_, off)| off < threat.radius + 1.2).map(|(side, _)| side)
        }
        _ => None,
    }
}

fn careful_key(traveller: &Traveller) -> Key {
    let (player, dimension) = (traveller.player(), &traveller.host.sim.dimensions.end);
    let (body, dragon) = all(traveller, "ender_dragon").next().unwrap();
    let with = |slot, key| if player.inventory.selected == slot { key } else { Key::Tap(PlayerAction::Select(slot)) };
    let aiming = |point: DVec3| {
        let tilt = Look::along(point - player.eye()).pitch - player.look.pitch;
        Key::facing(player, point, 6.0).or((tilt.abs() > 12.0).then_some(Key::Tilt(tilt.signum())))
    };
    // A person takes a while over each shot.
    let shooting = |point| {
        aiming(point).unwrap_or(with(
            BOW,
            if traveller.host.sim.ticks.is_multiple_of(120) { Key::Tap(PlayerAction::Place) } else { Key::None },
        ))
    };
    if let Some(way) = escape(traveller) {
        Key::walking(player, way)
    } else if player.vitals.food < 15 {
        with(FOOD, Key::Tap(PlayerAction::Place))
    } else if dragon.threat().is_some_and(|threat| threat.kind == AttackKind::Slam) {
        Key::None
    } else if dragon.is_perched() && all(traveller, "end_crystal").next().is_none() {
        let is_in_reach = player.attack_target(dimension).is_some();
        with(SWORD, if is_in_reach { Key::Strike } else { aiming(body.body.center()).unwrap_or(Key::Forward) })
    } else if let Some((crystal, _)) = all(traveller, "end_crystal").next() {
        let (point, inwards) = (crystal.body.center(), -crystal.body.position.with_y(0.0).normalize());
        let is_in_view = point.distance(player.eye()) < 38.0
            && BlockHit::between(&dimension.world, player.eye(), point + DVec3::Y).is_none();
        let lookout = inwards.rotate_y(0.9) * 8.0;
        if is_in_view { shooting(point) } else { Key::walking(player, lookout - player.body.position) }
    } else if (player.body.position - STAND).with_y(0.0).length() > 9.0 {
        Key::walking(player, STAND - player.body.position)
    } else if dragon.dragon.phase == DragonPhase::Circling && traveller.carried("arrow") > 0 {
        shooting(body.body.center())
    } else {
        Key::None
    }
}

/// Returns the seconds until one of them is dead, and the least health that the player had.
fn fight(traveller: &mut Traveller, choose: fn(&Traveller) -> Key) -> (u32, u8) {
    let (mut ticks, mut least) = (0, 20);
    while ticks < 900 * SECOND && !traveller.player().is_dead() && all(traveller, "ender_dragon").next().is_some() {
        traveller.act(choose(traveller).intent(traveller.player()));
        least = least.min(traveller.player().vitals.health);
        ticks += 1;
    }
    (ticks / SECOND, least)
}

#[test]
fn a_careful_keyboard_player_wins_in_minutes_and_opens_the_exit() {
    for seed in 1..=3 {
        let mut traveller = arrived(seed);
        let other = traveller.host.join("other").unwrap();
        let (seconds, least) = fight(&mut traveller, careful_key);
        println!("seed {seed}: {seconds} s, least health {least}, {} arrows left", traveller.carried("arrow"));
        assert!(
            !traveller.player().is_dead() && (200..600).contains(&seconds),
            "seed {seed}: {seconds} s, {:?}",
            traveller.player().killed_by
        );
        assert!(traveller.events.contains(&EventKind::Mob(MobEvent::BossSlain(species("ender_dragon")))));
        assert!(traveller.player().experience.level() >= 30 && traveller.host.sim.player(other).experience.0 == 0);
        traveller.tick(2);
        assert!(Region::around(at(0, 61, 0), 2).blocks().any(|pos| traveller.name_at(pos) == "end_portal"));
    }
}

#[test]
fn someone_who_never_dodges_dies_and_not_by_the_void() {
    for x in [0, 50] {
        let mut traveller = arrived(1);
        traveller.host.sim.options.difficulty = Difficulty::Normal;
        let top = traveller.world().top(x, 9).unwrap();
        traveller.put(End, at(x, top + 1, 9));
        let (seconds, _) = fight(&mut traveller, |_| Key::Strike);
        assert!(seconds < 400 && traveller.player().killed_by.as_ref().is_some_and(|cause| cause.contains("dragon")));
    }
}

#[test]
fn crystals_heal_it_and_the_bar_says_so() {
    let mut traveller = arrived(1);
    traveller.host.sim.options.difficulty = Difficulty::Peaceful;
    let entities = &mut traveller.host.sim.dimensions.end.entities;
    let named = |entities: &tuxel::sim::Entities, name: &str| -> Vec<_> {
        entities.iter().filter(|(_, entity)| entity.type_name() == Some(name)).map(|(&id, _)| id).collect()
    };
    entities.get_mut(&named(entities, "ender_dragon")[0]).and_then(Entity::mob_mut).unwrap().health = 500;
    let bar = |traveller: &Traveller| traveller.host.sim.dimensions.end.boss_near(STAND).unwrap();
    traveller.tick(4 * SECOND);
    assert!(bar(&traveller).share_of_health > 0.51 && bar(&traveller).hint.contains("crystals"));
    assert_eq!(bar(&traveller).target, "End Crystal");
    let entities = &mut traveller.host.sim.dimensions.end.entities;
    for crystal in named(entities, "end_crystal") {
        entities.remove(&crystal);
    }
    traveller.tick(1);
    let share = bar(&traveller).share_of_health;
    assert_eq!(bar(&traveller).target, "Ender Dragon");
    traveller.tick(4 * SECOND);
    assert!(bar(&traveller).share_of_health == share && !bar(&traveller).hint.contains("crystal"));
}
