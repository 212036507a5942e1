//! The finds that change how one moves, and riding.

use tuxel::content::{Content, ItemStack};
use tuxel::sim::{EntityId, Intent, PlayerAction, RECALL_TICKS, Refusal};
use tuxel::space::DimensionId::{Nether, Overworld};
use tuxel::ui::{Countdown, Status};
use tuxel::worldgen::Terrain;

use crate::support::journey::Traveller;
use crate::support::scene::{Scene, at, item};

/// A tap of the jump key lasts about this long in a terminal that reports no releases.
const TAP_TICKS: u32 = 14;

fn tap_jump(scene: &mut Scene) {
    scene.act(TAP_TICKS, Intent { jump: true, ..Intent::default() });
}

#[test]
fn the_charm_gives_one_more_jump_and_only_for_a_second_tap() {
    let peak = |has_charm: bool, taps: u32| {
        let mut scene = Scene::flat();
        scene.hold("cloud_charm", has_charm.into());
        let mut peak = 0.0_f64;
        for tick in 0..120 {
            scene.act(1, Intent { jump: tick / 18 < taps && tick % 18 < TAP_TICKS, ..Intent::default() });
            peak = peak.max(scene.position().y - 4.0);
        }
        assert_eq!(scene.player().vitals.health, 20);
        peak.round()
    };
    assert_eq!([peak(false, 2), peak(true, 1), peak(true, 2), peak(true, 3)], [1.0, 1.0, 3.0, 3.0]);
}

#[test]
fn the_hook_pulls_a_player_onto_a_cliff_unhurt() {
    let mut scene = Scene::flat();
    scene.fill(at(-3, 4, -24), at(3, 17, -18), "stone");
    scene.hold("grappling_hook", 1);
    scene.look(0.0, 60.0);
    assert_eq!(scene.action(PlayerAction::Place), Some(Refusal::NothingToHook));
    scene.look_at(at(0, 17, -18).center());
    assert_eq!(scene.action(PlayerAction::Place), None);
    scene.tick(180);
    assert_eq!((scene.position().y, scene.player().vitals.health), (18.0, 20));
}

#[test]
fn wings_carry_far_and_land_softly_and_a_rocket_climbs() {
    let flight = |rockets: u32| {
        let mut scene = Scene::flat();
        scene.player_mut().inventory.armor[1] = Some(ItemStack::new(item("elytra"), 1));
        scene.hold("firework_rocket", rockets);
        scene.teleport(0.5, 34.0, 0.5);
        scene.tick(10);
        tap_jump(&mut scene);
        assert!(scene.player().soaring.is_gliding);
        scene.tick(10);
        scene.look(0.0, if rockets > 0 { 30.0 } else { -5.0 });
        tap_jump(&mut scene);
        let mut peak = 0.0_f64;
        while !scene.player().body.on_ground {
            scene.tick(1);
            scene.load_around_player();
            peak = peak.max(scene.position().y);
        }
        assert_eq!((scene.player().vitals.health, scene.carried("firework_rocket")), (20, 0));
        assert!(scene.player().inventory.armor[1].unwrap().wear > 0);
        (-scene.position().z, peak)
    };
    let ((far, peak), (_, boosted_peak)) = (flight(0), flight(1));
    assert!(far > 100.0 && peak < 34.0 && boosted_peak > 45.0, "{far} {peak} {boosted_peak}");
}

#[test]
fn the_homing_stone_leads_to_the_bed_from_the_nether_unless_its_holder_moves() {
    let mut traveller = Traveller::new(1, Terrain::Flat);
    traveller.fill(at(9, 4, 9), at(9, 4, 9), "red_bed");
    traveller.player_mut().home = Some(at(9, 4, 9));
    traveller.put(Nether, at(0, 130, 0));
    traveller.fill(at(-2, 129, -2), at(2, 129, 2), "stone");
    traveller.hold("homing_stone", 1);
    for (moves, dimension) in [(true, Nether), (false, Overworld)] {
        traveller.use_on(at(0, 140, 5).center());
        traveller.act(Intent { walk: glam::DVec3::X * f64::from(u8::from(moves)), ..Intent::default() });
        traveller.tick(RECALL_TICKS + 4);
        assert_eq!(traveller.player().dimension, dimension);
    }
    assert!(traveller.feet().center().distance(at(9, 4, 9).center()) < 2.0);
}

#[test]
fn the_lamp_points_to_the_best_ore_and_the_compass_and_the_clock_tell_their_own() {
    let mut scene = Scene::flat();
    scene.set(at(1, 3, 0), "coal_ore");
    scene.set(at(0, 1, 4), "diamond_ore");
    scene.player_mut().home = Some(at(-500, 4, 0));
    assert_eq!(Status::of(&scene.sim, scene.id).journey, Default::default());
    ["miners_lamp", "compass", "clock"].into_iter().for_each(|name| scene.hold(name, 1));
    scene.sim.sky.set_clock(11_000);
    let journey = Status::of(&scene.sim, scene.id).journey;
    let bearings: Vec<_> =
        journey.bearings.iter().map(|it| (it.label.as_str(), it.distance, it.heading, it.rise)).collect();
    assert_eq!(bearings, [("Bed", 500, 6, 0), ("Diamond Ore", 4, 4, -3)]);
    assert_eq!(journey.countdown, Some(Countdown::Dusk(50)));
}

#[test]
fn a_horse_is_tamed_saddled_ridden_fast_and_left_where_its_rider_gets_off() {
    let mut scene = Scene::flat();
    let horse = Content::builtin().species().iter().find(|species| species.name == "horse").unwrap();
    let id = EntityId(scene.sim.next_serial);
    scene.sim.spawn(Overworld, at(0, 4, -2).floor_center(), tuxel::sim::Mob::new(horse).into());
    for name in ["wheat"; 12].into_iter().chain(["saddle", "stick"]) {
        if let Some(entity) = scene.sim.dimensions.overworld.entities.get(&id) {
            scene.look_at(entity.body.center());
            scene.hold(name, 1);
            scene.action(PlayerAction::Place);
        }
    }
    assert!(scene.player().mount.is_some() && scene.player().achieved.contains("horse"));
    let beside = scene.position() + glam::DVec3::X * 2.0;
    scene.sim.spawn(Overworld, beside, tuxel::sim::EntityKind::Boat(crate::support::scene::item("oak_boat")));
    scene.look_at(beside + glam::DVec3::Y * 0.2);
    scene.action(PlayerAction::Place);
    assert_eq!(scene.player().vehicle, None, "a rider stays out of a boat");
    scene.look(0.0, 0.0);
    scene.walk(180);
    assert!(scene.position().z < -22.0, "{}", scene.position());
    scene.action(PlayerAction::ToggleSneak);
    let horses: Vec<_> =
        scene.sim.dimensions.overworld.entities.values().filter(|entity| entity.mob().is_some()).collect();
    assert!(
        horses.len() == 1 && horses[0].body.position.distance(scene.position()) < 1.0 && scene.player().mount.is_none()
    );
}
