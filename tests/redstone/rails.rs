//! Rails and minecarts.

use tuxel::sim::{Cart, Entity, Intent, PlayerAction, Refusal};
use tuxel::space::BlockPos;
use tuxel::space::DimensionId::Overworld;

use crate::support::scene::{GROUND, Scene, at, item};

fn ground(x: i32, z: i32) -> BlockPos {
    at(x, GROUND, z)
}

fn carts(scene: &Scene) -> Vec<&Entity> {
    scene.sim.dimensions.overworld.entities.values().filter(|entity| entity.cart().is_some()).collect()
}

/// A player in a cart at the start, at the south end of a line.
fn aboard(length: i32) -> Scene {
    let mut scene = Scene::flat();
    (0..length).for_each(|step| scene.set(ground(0, -1 - step), "rail"));
    scene.hold("minecart", 1);
    scene.look_at(ground(0, -1).floor_center());
    assert_eq!([(); 2].map(|()| scene.action(PlayerAction::Place)), [None, None]);
    assert!(scene.player().is_in_cart());
    scene.look(0.0, 0.0);
    scene
}

#[test]
fn rails_bend_and_climb_to_meet_those_that_are_laid_next() {
    let mut scene = Scene::flat();
    scene.set(ground(4, 1), "stone");
    let line = [ground(2, 3), ground(2, 2), ground(2, 1), ground(3, 1), ground(4, 1).above()];
    line.into_iter().for_each(|pos| scene.set(pos, "rail"));
    let shapes = ["north_south", "north_south", "south_east", "ascending_east", "east_west"];
    assert_eq!(line.map(|pos| scene.get(pos)), shapes.map(|shape| format!("rail[shape={shape}]")));
}

#[test]
fn power_throws_a_junction() {
    let mut scene = Scene::flat();
    [ground(4, 5), ground(6, 5), ground(5, 6), ground(5, 5)].into_iter().for_each(|pos| scene.set(pos, "rail"));
    scene.set(ground(5, 4), "lever");
    let shapes = [(); 2].map(|()| {
        scene.work(ground(5, 4));
        scene.get(ground(5, 5))
    });
    assert_eq!(shapes, ["rail[shape=south_west]", "rail[shape=south_east]"]);
}

#[test]
fn a_cart_goes_only_on_a_rail() {
    let mut scene = Scene::flat();
    scene.hold("minecart", 1);
    scene.look_at(ground(0, -1).floor_center());
    assert_eq!((scene.action(PlayerAction::Place), scene.carried("minecart")), (Some(Refusal::NoRail), 1));
}

#[test]
fn a_rider_pushes_off_coasts_stops_at_a_wall_and_gets_the_cart_back() {
    let mut scene = aboard(20);
    scene.set(ground(0, -21), "stone");
    scene.walk(60);
    scene.tick(400);
    assert!((scene.position().z + 19.5).abs() < 0.02, "{}", scene.position());
    scene.act(1, Intent { jump: true, ..Intent::default() });
    scene.tick(60);
    assert!(!scene.player().is_in_cart() && carts(&scene).len() == 1);
    scene.teleport(0.5, 4.0, -17.5);
    scene.look_at(carts(&scene)[0].body.center());
    scene.action(PlayerAction::Dig);
    scene.teleport(0.5, 4.0, -19.5);
    scene.tick_until("the cart to be picked up", |scene| scene.carried("minecart") == 1);
}

#[test]
fn powered_rails_carry_a_rider_round_a_loop_and_over_a_hill_for_ever_and_stop_them_when_off() {
    let mut scene = aboard(12);
    scene.fill(ground(3, -13), ground(5, -13), "stone");
    let sides = (0..8).map(|x| ground(x, -13).offset(0, (3..=5).contains(&x).into(), 0));
    let sides = sides.chain((-13..0).map(|z| ground(8, z))).chain((0..=8).rev().map(|x| ground(x, 0)));
    sides.for_each(|pos| scene.set(pos, "rail"));
    scene.fill(ground(0, -8), ground(0, -3), "powered_rail");
    scene.set(ground(-1, -5), "redstone_block");
    scene.walk(40);
    let (mut laps, mut fastest) = (0, 0.0_f64);
    for _ in 0..1200 {
        let before = scene.position();
        scene.tick(1);
        laps += u32::from(before.y < 5.0 && scene.position().y >= 5.0);
        fastest = fastest.max(scene.position().distance(before) * 60.0);
    }
    assert!(laps >= 6 && (13.9..14.1).contains(&fastest), "{laps} laps at up to {fastest}");
    scene.set(ground(-1, -5), "air");
    scene.tick(300);
    assert_eq!(scene.name_at(scene.player().body.feet()), "powered_rail");
    assert_eq!((scene.player().body.velocity.length(), scene.player().vitals.health), (0.0, 20));
}

#[test]
fn a_detector_rail_feels_a_rider_and_an_activator_rail_puts_them_out() {
    let mut scene = aboard(12);
    scene.set(ground(0, -4), "detector_rail");
    scene.set(ground(0, -5), "activator_rail");
    scene.walk(70);
    assert_eq!(scene.signal(ground(0, -4)), 15);
    assert!(!scene.player().is_in_cart());
}

#[test]
fn hoppers_load_and_unload_a_cart_and_a_comparator_reads_it() {
    let mut scene = Scene::flat();
    scene.set(ground(5, 5).below(), "hopper[enabled=false]");
    scene.set(ground(5, 5), "detector_rail");
    scene.set(ground(6, 5), "comparator[facing=west]");
    scene.stock(ground(5, 5).offset(0, 1, 0), "chest", &[("stone", 64), ("dirt", 64)]);
    scene.sim.spawn(Overworld, ground(5, 5).floor_center(), Cart::new(item("hopper_minecart")).into());
    scene.game_ticks(150);
    assert!(scene.contents(ground(5, 5).above()).is_empty() && scene.signal(ground(6, 5)) == 6);
    scene.set(ground(5, 5), "rail");
    scene.game_ticks(128 * 8);
    assert_eq!(scene.contents(ground(5, 5).below()), "0:64 stone, 1:64 dirt");
}

#[test]
fn a_player_who_walks_into_a_cart_pushes_it_into_the_next() {
    let mut scene = Scene::flat();
    scene.fill(ground(0, -30), ground(0, -1), "rail");
    for z in [-2, -5] {
        scene.sim.spawn(Overworld, ground(0, z).floor_center(), Cart::new(item("chest_minecart")).into());
    }
    scene.walk(40);
    scene.tick(400);
    let places: Vec<f64> = carts(&scene).iter().map(|cart| cart.body.position.z).collect();
    assert!(places[0] < -4.0 && places[1] < places[0] - 0.9, "{places:?}");
}
