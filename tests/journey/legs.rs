//! Bots play each leg of the journey in a natural world on normal, from the gear that the leg before leaves.

use tuxel::content::property::EYE;
use tuxel::content::{Behaviour, Tag};
use tuxel::sim::{EventKind, Intent, PORTAL_TICKS, PlayerAction};
use tuxel::space::DimensionId::{self, End, Nether, Overworld};
use tuxel::space::{BlockPos, Face, Look, Region};
use tuxel::worldgen::Terrain;

use super::bot::{Bot, clearing_cost};
use crate::support::journey::Traveller;
use crate::support::scene::at;

/// What a player has at the end of the first days, with three diamonds made into a pickaxe.
const IRON_GEAR: [(&str, u32); 10] = [
    ("iron_sword", 1),
    ("diamond_pickaxe", 1),
    ("shield", 1),
    ("iron_shovel", 1),
    ("cooked_beef", 48),
    ("cobblestone", 128),
    ("iron_helmet", 1),
    ("iron_chestplate", 1),
    ("iron_leggings", 1),
    ("iron_boots", 1),
];
/// What the goals advise for the End.
const DRAGON_GEAR: [(&str, u32); 12] = [
    ("diamond_sword", 1),
    ("diamond_pickaxe", 1),
    ("shield", 1),
    ("bow", 1),
    ("arrow", 128),
    ("cooked_beef", 32),
    ("healing_potion", 6),
    ("cobblestone", 64),
    ("diamond_helmet", 1),
    ("diamond_chestplate", 1),
    ("diamond_leggings", 1),
    ("diamond_boots", 1),
];

/// `TUXEL_SEED` has the bots play in another world.
fn traveller() -> Traveller {
    Traveller::new(std::env::var("TUXEL_SEED").map_or(1, |seed| seed.parse().unwrap()), Terrain::Natural)
}

fn with_iron_and(more: &[(&'static str, u32)]) -> Vec<(&'static str, u32)> {
    [&IRON_GEAR, more].concat()
}

/// Puts a traveller where the leg before has ended: in a portal.
fn send_through(traveller: &mut Traveller, portal: &str, to: DimensionId) {
    let feet = traveller.feet();
    traveller.fill(feet, feet, portal);
    traveller.tick(PORTAL_TICKS + 4);
    assert_eq!(traveller.player().dimension, to);
}

fn report(leg: &str, bot: &Bot, goals: &[&str]) {
    let player = bot.player();
    println!("{leg}: {} minutes, {} slain, lowest health {}", bot.minutes(), player.stats.slain, bot.lowest_health);
    assert!(goals.iter().all(|&goal| player.achieved.contains(goal)), "{:?}", player.achieved);
}

fn dig_flint(bot: &mut Bot) {
    while bot.carried("flint") == 0 {
        let world = bot.world();
        let is_dry = |pos| clearing_cost(world, pos).is_some();
        let gravel = bot.nearest(4, |state| state.block.name == "gravel", is_dry).unwrap();
        bot.go_near(gravel, 2.5);
        bot.dig(gravel);
    }
}

fn is_source(state: &tuxel::content::State, fluid: Tag) -> bool {
    state.has(fluid) && state == state.block.default_state()
}

fn make_obsidian(bot: &mut Bot) {
    while bot.carried("obsidian") < 10 {
        let world = bot.world();
        let is_lake = |pos: BlockPos| {
            world.get(pos.above()).is_air()
                && Face::COMPASS.iter().filter(|&&side| is_source(world.get(pos.step(side)), Tag::Lava)).count() >= 2
        };
        let lava = bot.nearest(5, |state| is_source(state, Tag::Lava), is_lake).expect("a lake of lava");
        bot.go_near(lava.above(), 2.5);
        bot.use_at("water_bucket", lava.above());
        bot.wait(120);
        bot.use_at("bucket", lava.above());
        bot.wait(180);
        let floor = bot.feet().below();
        for pos in Region::around(lava, 4).blocks().filter(|&pos| pos != floor) {
            if bot.name_at(pos) == "obsidian" && bot.carried("obsidian") < 10 {
                bot.dig(pos);
            }
        }
    }
}

/// Digs a room for a portal, builds and lights it, and returns its lowest block.
fn build_portal(bot: &mut Bot) -> BlockPos {
    let room = |corner: BlockPos| Region::between(corner.offset(-1, -1, 0), corner.offset(2, 3, 1));
    let world = bot.world();
    let is_dry = |corner: BlockPos| {
        room(corner).blocks().all(|pos| clearing_cost(world, pos).is_some() && !world.get(pos).is_fluid())
            && Region::between(corner.offset(-1, -2, 0), corner.offset(2, -2, 2))
                .blocks()
                .all(|pos| world.get(pos).opaque)
    };
    let corner = bot.nearest(1, |_| true, is_dry).unwrap();
    let stand = corner.offset(0, -1, 1);
    while let Some(pos) = room(corner).blocks().find(|&pos| !bot.world().get(pos).is_air()) {
        bot.go_near(stand, 0.0);
        bot.dig(pos);
    }
    bot.go_near(stand, 0.0);
    let sides = (0..3).flat_map(|up| [corner.offset(-1, up, 0), corner.offset(2, up, 0)]);
    for pos in sides.chain([-1, 3].into_iter().flat_map(|up| [corner.offset(0, up, 0), corner.offset(1, up, 0)])) {
        bot.use_at("obsidian", pos);
    }
    bot.use_at("flint_and_steel", corner);
    corner
}

#[test]
fn a_bot_with_a_diamond_pickaxe_builds_a_portal_and_goes_through() {
    let mut bot = Bot::new(traveller(), &with_iron_and(&[("bucket", 1), ("iron_ingot", 1)]), 40);
    let world = bot.world();
    let water = bot.nearest(5, |state| is_source(state, Tag::Water), |pos| world.get(pos.above()).is_air()).unwrap();
    bot.go_near(water.above(), 2.0);
    bot.use_at("bucket", water);
    dig_flint(&mut bot);
    bot.craft("flint_and_steel", 1);
    make_obsidian(&mut bot);
    let portal = build_portal(&mut bot);
    bot.walk_to(portal);
    bot.wait(PORTAL_TICKS + 30);
    assert_eq!(bot.player().dimension, Nether);
    report("to a portal", &bot, &["obsidian", "portal", "nether"]);
}

#[test]
fn a_bot_in_iron_fetches_blaze_rods_from_a_fortress_and_comes_home() {
    let mut traveller = traveller();
    send_through(&mut traveller, "nether_portal", Nether);
    let mut bot = Bot::new(traveller, &IRON_GEAR, 60);
    let portal = bot.feet();
    let way_out = portal.step(bot.player().look.compass());
    bot.walk_to(way_out);
    let way_out = bot.feet();
    let fortress = bot.host.chunk_source(Nether).generator.locate_structure("fortress", portal).unwrap();
    bot.go_near(fortress, 2.0);
    let world = bot.world();
    let makes_blazes =
        |pos| matches!(world.block_entity(pos), Some(tuxel::world::BlockEntity::Spawner(mob)) if mob == "blaze");
    let spawner = bot.nearest(5, |state| state.behaviour() == Behaviour::Spawner, makes_blazes).unwrap();
    while bot.carried("blaze_rod") < 7 {
        if bot.player().vitals.health < 14 {
            bot.go_near(fortress, 4.0);
            bot.wait(600);
        } else if !bot.hunt("blaze", "blaze_rod") {
            bot.go_beside(spawner, 5.0);
            bot.wait(60);
        }
    }
    bot.go_near(way_out, 0.0);
    bot.walk_to(portal);
    bot.wait(PORTAL_TICKS + 30);
    assert_eq!((bot.player().dimension, bot.carried("blaze_rod") >= 7), (Overworld, true));
    report("to blaze rods", &bot, &["fortress", "blaze_rods"]);
}

/// Throws an eye, and returns where the HUD then points.
fn throw_eye(bot: &mut Bot) -> BlockPos {
    assert!(bot.take_in_hand("ender_eye"));
    bot.act(Intent { look: Look::new(0.0, 89.0), actions: vec![PlayerAction::Place], ..Intent::default() });
    bot.player().eye_trail.unwrap().stronghold
}

#[test]
fn a_bot_with_blaze_rods_hunts_pearls_and_opens_the_strongholds_portal() {
    let mut bot =
        Bot::new(traveller(), &with_iron_and(&[("blaze_rod", 7), ("iron_sword", 2), ("cooked_beef", 64)]), 180);
    let camp = bot.feet();
    while bot.carried("ender_pearl") < 13 {
        if !bot.hunt("enderman", "ender_pearl") {
            bot.go_over(camp, 8.0);
            bot.wait(300);
        }
    }
    println!("13 pearls: {} minutes", bot.minutes());
    bot.craft("ender_eye", 13);
    let stronghold = throw_eye(&mut bot);
    bot.go_over(stronghold, 2.0);
    let is_frame = |state: &tuxel::content::State| state.behaviour() == Behaviour::EndPortalFrame;
    while let Some(frame) = bot.nearest(5, |state| is_frame(state) && !state.is(EYE), |_| true) {
        bot.go_near(frame.above(), 2.5);
        bot.use_at("ender_eye", frame);
    }
    if let Some(portal) = bot
        .nearest(1, |state| state.behaviour() == Behaviour::EndPortal, |_| true)
        .filter(|_| bot.player().dimension != End)
    {
        bot.go_near(portal.above(), 1.5);
        bot.walk_to(portal);
    }
    bot.wait(30);
    assert_eq!(bot.player().dimension, End);
    report("to the stronghold", &bot, &["pearls", "eyes", "stronghold", "end_portal", "end"]);
}

#[test]
fn a_bot_in_diamond_slays_the_dragon_and_sees_the_ending() {
    let mut traveller = traveller();
    send_through(&mut traveller, "end_portal", End);
    let mut bot = Bot::new(traveller, &DRAGON_GEAR, 20);
    let named = |bot: &Bot, name: &str| bot.find(|_, entity| entity.mob().is_some_and(|mob| mob.species.name == name));
    let mut angle: f64 = 0.0;
    while let Some(dragon) = named(&bot, "ender_dragon") {
        let is_perched = bot.entity(dragon).and_then(|entity| entity.mob()).is_some_and(|mob| mob.is_perched());
        let is_crystal =
            |entity: &tuxel::sim::Entity| entity.mob().is_some_and(|mob| mob.species.name == "end_crystal");
        let attacker = bot.find(|id, it| {
            id != dragon
                && it.mob().is_some_and(|mob| mob.timers.alert > 0)
                && it.is_hostile()
                && bot.distance_to(it) < 5.0
        });
        if let Some(attacker) = attacker {
            bot.fight_for_a_tick(attacker, false);
        } else if let Some(crystal) =
            bot.find(|_, entity| is_crystal(entity) && bot.sees(entity) && bot.distance_to(entity) < 32.0)
        {
            bot.fight_for_a_tick(crystal, true);
        } else if named(&bot, "end_crystal").is_some() && bot.answer() == (None, None) {
            let place = BlockPos::containing(Look::new(angle, 0.0).forward() * 9.0);
            if bot.advance(2, &|pos| (f64::from((pos - place).with_y(0).length_squared()).sqrt() - 2.0).max(0.0)) {
                angle += 50.0;
            }
        } else {
            bot.fight_for_a_tick(dragon, !is_perched);
        }
        if bot.player().vitals.food < 16 {
            bot.consume("cooked_beef");
        }
    }
    bot.wait(300);
    bot.go_near(at(3, 62, 0), 0.0);
    bot.walk_to(at(2, 61, 0));
    bot.wait(30);
    assert_eq!(bot.player().dimension, Overworld);
    assert!(bot.events.iter().any(|event| matches!(event, EventKind::Ending(_))));
    report("through the dragon", &bot, &["dragon", "homecoming"]);
}
