//! The ways to the End, around it, and home.

use tuxel::sim::{EntityKind, EventKind, PORTAL_TICKS, Refusal};
use tuxel::space::BlockPos;
use tuxel::space::DimensionId::{End, Overworld};
use tuxel::worldgen::Terrain;

use crate::support::home::Home;
use crate::support::journey::Traveller;
use crate::support::scene::at;

fn ring(middle: BlockPos) -> Vec<BlockPos> {
    (-1..=1)
        .flat_map(|along| [(along, -2), (along, 2), (-2, along), (2, along)])
        .map(|(x, z)| middle.offset(x, 0, z))
        .collect()
}

fn stand_in(traveller: &mut Traveller, pos: BlockPos) {
    traveller.put(traveller.player().dimension, pos);
    traveller.player_mut().travel.has_arrived = false;
    traveller.tick(PORTAL_TICKS + 4);
}

fn arrive() -> Traveller {
    let mut traveller = Traveller::new(3, Terrain::Flat);
    traveller.fill(at(5, 4, 5), at(5, 4, 5), "end_portal");
    stand_in(&mut traveller, at(5, 4, 5));
    traveller
}

#[test]
fn a_released_world_reaches_the_end_through_a_ring_of_obsidian() {
    let home = Home::sample();
    let host = tuxel::host::Host::open(&home.saves(), "w", tuxel::host::HostMode::Batch).unwrap();
    let mut traveller = Traveller::joining(host, "newcomer");
    traveller.player_mut().set_mode(tuxel::sim::GameMode::Survival);
    let middle = at(200, 100, 200);
    traveller.put(Overworld, middle);
    traveller.fill(middle.offset(-3, -1, -3), middle.offset(3, -1, 3), "stone");
    traveller.hold("ender_eye", 13);
    assert_eq!(traveller.use_on(middle.offset(0, 9, 5).center()), Some(Refusal::NoStronghold));
    for frame in ring(middle) {
        assert_eq!(traveller.player().dimension, Overworld);
        traveller.fill(frame, frame, "obsidian");
        assert_eq!(traveller.use_on(frame.center()), None);
    }
    traveller.tick(4);
    assert_eq!((traveller.player().dimension, traveller.carried("ender_eye")), (End, 1));
    assert_eq!(traveller.name_at(traveller.feet().offset(-6, -4, 0)), "end_stone");
}

#[test]
fn an_eye_spares_the_frame_of_a_lit_nether_portal() {
    let mut traveller = Traveller::new(1, Terrain::Flat);
    traveller.fill(at(-1, 3, -3), at(2, 7, -3), "obsidian");
    traveller.fill(at(0, 4, -3), at(1, 6, -3), "nether_portal");
    traveller.hold("ender_eye", 1);
    assert_eq!(traveller.use_on(at(-1, 5, -3).center()), Some(Refusal::NoStronghold));
    assert_eq!([at(-1, 5, -3), at(0, 5, -3)].map(|pos| traveller.name_at(pos)), ["obsidian", "nether_portal"]);
}

#[test]
fn what_is_carried_stays_on_firm_ground_when_the_floor_is_dug_away_or_death_comes_in_the_fall() {
    for dies_falling in [false, true] {
        let mut traveller = arrive();
        traveller.put(End, at(310, 61, 0));
        traveller.fill(at(308, 60, -2), at(312, 60, 2), "dirt");
        traveller.hold("diamond", 5);
        traveller.tick(200);
        traveller.fill(at(310, 60, 0), at(310, 60, 0), "air");
        traveller.tick(60);
        if dies_falling {
            traveller.host.sim.acting(traveller.id).kill();
        }
        traveller.tick(600);
        let lying = traveller.host.sim.dimensions.end.entities.values();
        let lying: Vec<_> =
            lying.filter(|it| matches!(it.kind, EntityKind::Item { .. })).map(|it| it.body.position).collect();
        assert!(matches!(lying[..], [one] if one.distance(at(310, 61, 0).center()) < 4.0), "{lying:?}");
    }
}

#[test]
fn an_eye_points_to_the_nearest_stronghold_and_obsidian_stays_obsidian_there() {
    let mut traveller = Traveller::new(1, Terrain::Natural);
    let (feet, strongholds) = (traveller.feet(), traveller.host.sim.strongholds.clone());
    traveller.fill(feet.offset(2, 0, 0), feet.offset(2, 1, 0), "obsidian");
    traveller.hold("ender_eye", 20);
    for _ in 0..20 {
        assert_eq!(traveller.use_on(feet.offset(2, 1, 0).center()), None);
        traveller.tick(180);
    }
    let nearest = strongholds.iter().min_by_key(|&&pos| (pos - feet).with_y(0).length_squared());
    assert_eq!(traveller.player().eye_trail.map(|trail| trail.stronghold), nearest.copied());
    assert!((10..20).contains(&traveller.carried("ender_eye")));
    assert_eq!(traveller.name_at(feet.offset(2, 1, 0)), "obsidian");
}

#[test]
fn the_landing_has_a_way_home_while_the_dragon_lives() {
    let mut traveller = arrive();
    let feet = traveller.feet();
    assert_eq!((feet.x, feet.z, traveller.name_at(feet.below())), (40, 0, "obsidian"));
    stand_in(&mut traveller, feet.offset(0, 0, 3));
    assert_eq!((traveller.player().dimension, traveller.feet()), (Overworld, at(0, 4, 0)));
    assert!(!traveller.events.iter().any(|event| matches!(event, EventKind::Ending(_))));
    stand_in(&mut traveller, at(5, 4, 5));
    assert_eq!(traveller.feet(), feet, "the landing is built once");
}

#[test]
fn the_dragons_death_opens_the_outer_islands_and_the_ending_is_shown_once() {
    let mut traveller = arrive();
    let landing = traveller.feet();
    assert_eq!(traveller.name_at(at(1, 61, 0)), "air");
    let is_dragon = |entity: &tuxel::sim::Entity| entity.mob().is_some_and(|mob| mob.species.name == "ender_dragon");
    let (&dragon, _) = traveller.host.sim.dimensions.end.entities.iter().find(|(_, entity)| is_dragon(entity)).unwrap();
    traveller.host.sim.kill(dragon);
    traveller.tick(10 * 60);
    assert_eq!([at(1, 61, 0), at(0, 64, 0)].map(|pos| traveller.name_at(pos)), ["end_portal", "dragon_egg"]);
    stand_in(&mut traveller, at(0, 61, -7));
    let outer = traveller.feet();
    assert_eq!((outer.x, traveller.player().body.on_ground), (800, true));
    stand_in(&mut traveller, outer.offset(0, 0, 3));
    assert_eq!(traveller.feet(), landing);
    for _ in 0..2 {
        traveller.put(End, at(1, 61, 0));
        traveller.player_mut().travel.has_arrived = false;
        traveller.tick(4);
        assert_eq!(traveller.player().dimension, Overworld);
    }
    assert_eq!(traveller.events.iter().filter(|event| matches!(event, EventKind::Ending(_))).count(), 1);
}

#[test]
fn the_void_kills_and_leaves_what_was_carried_on_the_last_ground() {
    let mut traveller = arrive();
    let landing = traveller.feet();
    traveller.hold("diamond", 5);
    traveller.tick(200);
    traveller.put(End, at(100, 20, 0));
    traveller.tick(200);
    assert_eq!(traveller.player().killed_by.as_deref(), Some("the void"));
    let mut lying =
        traveller.host.sim.dimensions.end.entities.values().filter(|it| matches!(it.kind, EntityKind::Item { .. }));
    assert!(lying.next().unwrap().body.position.distance(landing.center()) < 3.0);
}
