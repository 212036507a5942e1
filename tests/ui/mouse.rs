//! The mouse in play.

use tuxel::config::{Settings, ViewMode};
use tuxel::sim::{InventoryAction, PlayerAction};
use tuxel::space::BlockPos;
use tuxel::term::Key;
use tuxel::term::MouseAction::{Drag, Press, Release, WheelDown, WheelUp};
use tuxel::term::MouseButton::{Left, Right};
use tuxel::ui::Request;

use crate::ui::rig::Rig;

#[test]
fn a_drag_looks_and_does_not_dig() {
    let mut rig = Rig::with(Settings { sensitivity: 50, ..Settings::default() });
    rig.mouse(Press(Left), 40, 12);
    rig.mouse(Drag(Left), 60, 7);
    rig.wait(500);
    rig.mouse(Release(Left), 60, 7);
    rig.wait(100);
    assert!((rig.look.yaw - 20.0).abs() < 1e-6 && (rig.look.pitch - 10.0).abs() < 1e-6, "{:?}", rig.look);
    assert_eq!(rig.actions(), []);
}

#[test]
fn clicks_dig_and_place_and_a_hold_digs_on() {
    let mut rig = Rig::new();
    for action in [Press(Left), Release(Left), Press(Right), Release(Right), Press(Left)] {
        rig.mouse(action, 40, 12);
    }
    rig.wait(1000);
    assert_eq!(rig.actions(), [PlayerAction::Dig, PlayerAction::Place, PlayerAction::Dig]);
    assert!(rig.intents.last().unwrap().digging);
}

#[test]
fn a_click_neither_ends_nor_latches_a_walk() {
    let mut rig = Rig::new();
    rig.keep_down(Key::Char('w'), 1000);
    rig.mouse(Press(Left), 40, 12);
    rig.mouse(Release(Left), 40, 12);
    assert!(rig.travel(|rig| rig.wait(50)) > 0.2);
    assert!(rig.travel(|rig| rig.wait(2000)) < 1.0);
}

#[test]
fn the_wheel_and_clicks_choose_a_slot() {
    let mut rig = Rig::new();
    for action in [WheelUp, WheelUp, WheelDown] {
        rig.mouse(action, 0, 0);
    }
    rig.wait(50);
    assert_eq!(rig.actions(), [PlayerAction::Select(8), PlayerAction::Select(7), PlayerAction::Select(8)]);
    rig.click_on("7");
    assert_eq!(rig.requests, [Request::Do(InventoryAction::Select(6))]);
}

#[test]
fn a_near_tile_is_dug_or_built_on_and_a_far_one_walked_to() {
    let mut rig = Rig::with(Settings { view: ViewMode::TopDown, ..Settings::default() });
    rig.mouse(Press(Left), 44, 13);
    rig.wait(50);
    assert_eq!(rig.intents.last().unwrap().aim, Some(BlockPos::new(2, 3, 1)));
    rig.mouse(Press(Right), 38, 12);
    rig.wait(50);
    assert_eq!((rig.actions(), rig.look.yaw), (vec![PlayerAction::Dig, PlayerAction::Place], 270.0));
    rig.mouse(Press(Left), 60, 5);
    rig.wait(4000);
    assert_eq!(BlockPos::containing(rig.position), BlockPos::new(10, 4, -7));
}
