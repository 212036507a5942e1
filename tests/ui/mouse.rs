//! The mouse in play.

use tuxel::config::{MouseLook, Settings, ViewMode};
use tuxel::sim::{Aim, InventoryAction, PlayerAction};
use tuxel::space::{BlockPos, Look};
use tuxel::term::Key;
use tuxel::term::MouseAction::{Drag, Move, Press, Release, WheelDown, WheelUp};
use tuxel::term::MouseButton::{Left, Right};
use tuxel::ui::Request;

use crate::ui::rig::Rig;

fn aim(rig: &Rig) -> Aim {
    rig.intents.last().unwrap().aim
}

/// The degrees that the view has turned to the right in all, which may be more than a full turn.
fn total_turn(rig: &Rig) -> f64 {
    rig.intents.windows(2).map(|pair| pair[0].look.yaw_to(pair[1].look.yaw)).sum()
}

/// Moves the pointer along row 12, a cell every 5 ms.
fn sweep(rig: &mut Rig, columns: impl Iterator<Item = u16>) {
    for column in columns {
        rig.mouse(Move, column, 12);
        rig.wait(5);
    }
}

#[test]
fn the_pointer_aims_until_a_look_key_is_pressed() {
    let mut rig = Rig::new();
    sweep(&mut rig, 50..=60);
    rig.wait(3000);
    let Aim::Pointer(look) = aim(&rig) else { panic!("{:?}", aim(&rig)) };
    assert!((look.yaw - 0.5f64.atan().to_degrees()).abs() < 1e-9 && look.pitch == 0.0, "{look:?}");
    assert_eq!((rig.look, rig.actions()), (Look::default(), vec![]));
    rig.tap(Key::Char('w'));
    assert_eq!(aim(&rig), Aim::Pointer(look));
    rig.tap(Key::Up);
    assert_eq!(aim(&rig), Aim::Crosshair);
}

#[test]
fn a_pointer_that_is_only_nudged_does_not_keep_the_aim_from_the_keys() {
    let mut rig = Rig::new();
    rig.mouse(Move, 12, 5);
    rig.wait(100);
    assert!(matches!(aim(&rig), Aim::Pointer(_)));
    rig.wait(1000);
    assert_eq!(aim(&rig), Aim::Crosshair);
    rig.mouse(Move, 13, 5);
    rig.tap(Key::Char('f'));
    let dig = rig.intents.iter().find(|intent| !intent.actions.is_empty());
    assert_eq!(dig.unwrap().aim, Aim::Crosshair);
}

#[test]
fn a_click_acts_where_it_was_made_although_the_pointer_has_moved_on() {
    let mut rig = Rig::new();
    for (action, column) in [(Press(Left), 40), (Release(Left), 40), (Move, 60)] {
        rig.mouse(action, column, 12);
    }
    rig.wait(17);
    assert_eq!((aim(&rig), rig.actions()), (Aim::Pointer(Look::default()), vec![PlayerAction::Dig]));
}

#[test]
fn no_button_turns_the_view_even_at_an_edge() {
    for button in [Left, Right] {
        let mut rig = Rig::new();
        sweep(&mut rig, 40..=79);
        rig.mouse(Press(button), 79, 12);
        rig.mouse(Drag(button), 78, 11);
        rig.wait(2000);
        assert_eq!(rig.look, Look::default());
        assert!(!rig.actions().is_empty());
    }
}

#[test]
fn resting_at_an_edge_turns_all_the_way_round_and_then_stops() {
    let mut rig = Rig::new();
    sweep(&mut rig, 40..=79);
    rig.wait(10_000);
    assert!((total_turn(&rig) - 360.0).abs() < 1e-6, "{}", total_turn(&rig));
    rig.mouse(Move, 79, 11);
    rig.wait(500);
    rig.mouse(Move, 40, 12);
    rig.wait(2000);
    assert!((450.0..460.0).contains(&total_turn(&rig)), "{}", total_turn(&rig));
    assert_eq!(rig.actions(), []);
}

#[test]
fn the_pointer_comes_into_the_window_and_reaches_the_hotbar_without_turning() {
    let mut rig = Rig::new();
    rig.mouse(Move, 0, 12);
    rig.wait(1000);
    sweep(&mut rig, 1..40);
    for row in 13..24 {
        rig.mouse(Move, 40, row);
        rig.wait(30);
    }
    rig.wait(1000);
    assert_eq!((rig.look, aim(&rig)), (Look::default(), Aim::Crosshair));
}

#[test]
fn in_free_look_movement_turns_and_a_click_never_reaches_the_hud() {
    let mut rig = Rig::with(Settings { sensitivity: 50, ..Settings::default() });
    rig.tap(Key::Char(','));
    rig.requests.clear();
    sweep(&mut rig, 40..=60);
    rig.mouse(Move, 60, 7);
    rig.wait(1000);
    assert!((rig.look.yaw - 30.0).abs() < 1e-6 && (rig.look.pitch - 15.0).abs() < 1e-6, "{:?}", rig.look);
    assert_eq!((aim(&rig), rig.actions()), (Aim::Pointer(rig.look), vec![]));
    sweep(&mut rig, 61..=79);
    rig.wait(10_000);
    assert!(total_turn(&rig) > 400.0, "{}", total_turn(&rig));
    rig.click_on("7");
    rig.wait(50);
    assert_eq!((rig.actions(), rig.requests), (vec![PlayerAction::Dig], vec![]));
}

#[test]
fn with_mouse_look_off_the_pointer_only_aims() {
    let mut rig = Rig::with(Settings { mouse_look: MouseLook::Off, ..Settings::default() });
    sweep(&mut rig, 40..=79);
    rig.wait(1000);
    assert!(rig.look == Look::default() && matches!(aim(&rig), Aim::Pointer(_)));
}

#[test]
fn a_fine_turn_is_half_a_degree_a_tap() {
    let mut rig = Rig::new();
    rig.tap(Key::Char('.'));
    rig.tap(Key::Right);
    rig.wait(1000);
    assert!((rig.look.yaw - 0.5).abs() < 1e-3 && rig.shows("Fine turn"), "{:?}", rig.look);
}

#[test]
fn a_click_from_above_keeps_to_the_height_of_the_aim() {
    let mut rig = Rig::with(Settings { view: ViewMode::TopDown, ..Settings::default() });
    let mut click = |key, button| {
        rig.tap(key);
        rig.mouse(Press(button), 44, 13);
        rig.wait(50);
        aim(&rig)
    };
    assert_eq!(click(Key::Up, Right), Aim::Block(BlockPos::new(2, 5, 1)));
    assert_eq!(click(Key::Up, Left), Aim::Block(BlockPos::new(2, 6, 1)));
    click(Key::Down, Right);
    assert_eq!(click(Key::Down, Right), Aim::Surface(BlockPos::new(2, 3, 1)));
    assert_eq!(click(Key::Down, Right), Aim::Block(BlockPos::new(2, 3, 1)));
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
    assert_eq!(rig.intents.last().unwrap().aim, Aim::Block(BlockPos::new(2, 3, 1)));
    rig.mouse(Press(Right), 38, 12);
    rig.wait(50);
    assert_eq!((rig.actions(), rig.look.yaw), (vec![PlayerAction::Dig, PlayerAction::Place], 270.0));
    rig.mouse(Press(Left), 60, 5);
    rig.wait(4000);
    assert_eq!(BlockPos::containing(rig.position), BlockPos::new(10, 4, -7));
}
