//! Hoppers, and the items that come to them.

use tuxel::content::ItemStack;
use tuxel::sim::EntityKind;
use tuxel::space::DimensionId::Overworld;

use crate::support::circuit::spot;
use crate::support::scene::{Scene, item};

#[test]
fn an_item_takes_eight_game_ticks_for_each_hopper_of_a_line_whichever_was_placed_first() {
    for columns in [[0, 1, 2], [2, 1, 0]] {
        let mut scene = Scene::flat();
        scene.set(spot(3, 0), "chest");
        columns.into_iter().for_each(|column| scene.set(spot(column, 0), "hopper[facing=east]"));
        scene.game_ticks(2);
        scene.stock(spot(0, 0), "hopper[facing=east]", &[("stone", 1)]);
        let arrival = (1..40).find(|_| {
            scene.game_ticks(1);
            !scene.contents(spot(3, 0)).is_empty()
        });
        // A hopper that was empty is a game tick quicker.
        assert_eq!(arrival, Some(15), "{columns:?}");
    }
}

#[test]
fn hoppers_feed_a_furnace_from_above_and_the_side_and_empty_it_from_below() {
    let (mut scene, furnace) = (Scene::flat(), spot(1, 0).above());
    scene.set(furnace, "furnace");
    scene.set(furnace.below(), "hopper[facing=east]");
    scene.stock(furnace.above(), "hopper", &[("stick", 1), ("sand", 2)]);
    scene.stock(spot(0, 0).above(), "hopper[facing=east]", &[("sand", 1), ("lava_bucket", 1)]);
    scene.tick(700);
    assert_eq!(scene.contents(furnace.below()), "0:1 bucket, 1:2 glass");
    assert_eq!([furnace.above(), spot(0, 0).above()].map(|pos| scene.contents(pos)), ["0:1 stick", "0:1 sand"]);
}

#[test]
fn a_double_chest_is_filled_and_emptied_as_one() {
    let mut scene = Scene::flat();
    let (right, left) = (spot(1, 0).above(), spot(0, 0).above());
    scene.stock(left, "chest[facing=north,type=left]", &[]);
    scene.stock(right, "chest[facing=north,type=right]", &[("dirt", 64); 27]);
    scene.stock(right.above(), "hopper", &[("stone", 1)]);
    scene.game_ticks(2);
    assert_eq!(scene.contents(left), "0:1 stone");
    scene.set(left.below(), "hopper");
    scene.game_ticks(2);
    assert_eq!(scene.contents(left.below()), "0:1 dirt");
}

#[test]
fn a_hopper_with_nothing_to_move_takes_no_turns_until_it_has() {
    let mut scene = Scene::flat();
    scene.fill(spot(-1, -1).below(), spot(3, 1).below(), "stone");
    scene.stock(spot(1, 0), "dropper", &[("dirt", 64); 9]);
    scene.stock(spot(0, 0), "hopper[facing=east]", &[("stone", 1)]);
    scene.game_ticks(20);
    assert!(!scene.sim.dimensions.overworld.schedule.has(spot(0, 0)));
    scene.stock(spot(1, 0), "dropper", &[("dirt", 0)]);
    scene.game_ticks(1);
    assert!(scene.contents(spot(1, 0)).starts_with("0:1 stone"));
}

/// The game ticks that an item takes from the head of a stream into a hopper at the end of a channel.
fn journey(floor: &str, length: i32) -> Option<u32> {
    let mut scene = Scene::flat();
    scene.fill(spot(-1, -1), spot(length + 1, 1), "stone");
    scene.fill(spot(0, 0), spot(length, 0), "air");
    scene.fill(spot(0, 0).below(), spot(length, 0).below(), floor);
    scene.set(spot(length, 0).below(), "hopper");
    scene.set(spot(0, 0), "water");
    scene.settle();
    let stack = ItemStack::new(item("dirt"), 5);
    scene.sim.spawn(Overworld, spot(1, 0).center(), EntityKind::Item { stack, persistent: true });
    (1..400).find(|_| {
        scene.game_ticks(1);
        scene.contents(spot(length, 0).below()) == "0:5 dirt"
    })
}

#[test]
fn items_ride_water_into_a_hopper_and_over_ice_go_faster_and_further() {
    assert!(journey("packed_ice", 7).unwrap() * 2 < journey("stone", 7).unwrap());
    assert_eq!((journey("stone", 12).is_some(), journey("packed_ice", 12).is_some()), (false, true));
}
