//! The HUD, the pause and small windows.

use glam::DVec3;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use ratatui::layout::Rect;
use tuxel::content::Content;
use tuxel::screen::Mode;
use tuxel::sim::{DAY_TICKS, Sky};
use tuxel::term::{Key, MouseAction, MouseButton};
use tuxel::ui::{Clock, Reply, SurvivalStatus, Tone};

use crate::ui::rig::{Rig, survival};

#[test]
fn the_hud_is_whole_at_80_by_24() {
    let mut rig = Rig::new();
    (rig.position, rig.look.yaw) = (DVec3::new(12.3, 34.0, -55.2), 50.0);
    rig.carry(0, "grass_block", 64);
    rig.carry(1, "oak_log", 7);
    rig.status.clock = Clock::of(&Sky { day: 3, time: DAY_TICKS * 19 / 40, ..Sky::default() });
    rig.status.selected = 1;
    rig.status.sneaking = true;
    rig.status.target = Content::builtin().block("stone").ok();
    rig.status.dig_progress = Some(4);
    rig.with_scene(|ui, _, now| ui.say("Saved", Tone::Good, now));
    let mut screen = rig.screen();
    screen.dedup();
    assert_eq!(
        screen,
        [
            " x 12 y 34 z -56  NE  Day 3, 17:20   Stone                     ? help  Esc menu",
            " Sneaking  C",
            "",
            "                                  ████········",
            "",
            " Saved",
            "      WASD move  Arrows look  F dig  R place  Space jump  E items  V view",
            "",
            "                                    Oak Log",
            " 1 .  64 [2]TT  7  3        4        5        6        7        8        9",
            " Grass   Oak Log",
        ]
    );
}

#[test]
fn the_position_is_whole_a_billion_blocks_out() {
    let mut rig = Rig::new();
    rig.position = DVec3::new(-1e9, 63.0, -1e9);
    rig.status.target = Content::builtin().block("grass_block").ok();
    assert!(rig.shows("x -1000000000 y 63 z -1000000000") && rig.shows("Grass Block"));
}

#[test]
fn the_hints_go_once_the_main_keys_have_been_used() {
    let mut rig = Rig::new();
    rig.type_text("wfr");
    assert!(rig.shows("WASD move"));
    rig.tap(Key::Left);
    assert!(!rig.shows("WASD move") && rig.shows("? help"));
}

#[test]
fn nothing_is_stale_until_something_changes() {
    let mut rig = Rig::new();
    let is_stale = |rig: &mut Rig| rig.with_scene(|ui, scene, _| ui.is_stale(&scene.status));
    rig.screen();
    rig.wait(1000);
    rig.position.x += 0.1;
    assert!(!is_stale(&mut rig));
    rig.position.x += 1.0;
    assert!(is_stale(&mut rig));
}

#[test]
fn p_pauses_and_keys_do_not_play_meanwhile() {
    let mut rig = Rig::new();
    rig.type_text("p");
    assert!(rig.shows("Paused") && rig.ui.pauses());
    assert_eq!(rig.travel(|rig| rig.type_text("wfp")), 0.0);
    assert!(!rig.shows("Paused") && !rig.ui.pauses() && rig.actions().is_empty());
}

#[test]
fn a_window_that_is_too_small_says_so() {
    let mut rig = Rig::new();
    rig.window = Rect::new(0, 0, 20, 4);
    assert_eq!(rig.screen(), ["", "  Window too small", " 20x4, needs 36x10", ""]);
    assert!(rig.ui.pauses());
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_input_in_any_window_panics(steps in prop::collection::vec((0..40usize, 1..130u16, 1..45u16), 60)) {
        let mut rig = Rig::new();
        rig.carry(0, "stone", 64);
        rig.markers.push(("a marker with a long name".into(), tuxel::space::BlockPos::new(30, 4, -900)));
        for (choice, x, y) in steps {
            let keys = [Key::Up, Key::Down, Key::Down, Key::Left, Key::Right, Key::End, Key::PageUp, Key::Backspace];
            let typed: Vec<char> = "\x1b\x1b\n\n\n\n\t/?emnvpt -3界".chars().collect();
            let (column, row) = (x % rig.window.width, y % rig.window.height);
            match choice {
                0..8 => rig.tap(keys[choice]),
                8..27 => rig.type_text(&typed[choice - 8].to_string()),
                27..30 => rig.mouse(MouseAction::Press(MouseButton::Left), column, row),
                30 => rig.mouse(MouseAction::Drag(MouseButton::Left), column, row),
                31 => rig.reply(Reply::Failed("a long cause ".repeat(20))),
                32 => rig.reply(Reply::Completions { words: vec!["word".repeat(x.into()); y.into()], usage: None }),
                33 => rig.status.survival = rig.status.survival.xor(Some(survival())),
                34 => rig.window = Rect::new(0, 0, 36, 10),
                _ => rig.window = Rect::new(0, 0, x, y),
            }
            rig.draw(Mode::default());
        }
    }
}

#[test]
fn the_hud_shows_the_body_and_the_goal_with_its_key() {
    let mut rig = Rig::new();
    rig.carry(0, "oak_log", 9);
    rig.status.survival = Some(SurvivalStatus { health: 5, food: 13, armor: 6, breath: 18, ..survival() });
    let screen = rig.screen();
    assert_eq!(screen[1], " Goal Get wood: walk up to a trunk and hold F for three logs");
    assert_eq!(
        screen[20..22],
        [
            " Armour ◆◆◆·······  6                                      Breath ○○○○○○○○○· 18",
            " Health ♥♥♥·······  5               Oak Log                  Food ●●●●●●●··· 13",
        ]
    );
}
