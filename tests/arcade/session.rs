//! What the games share: keys, the pause, the views, the menu and the end.

use tuxel::arcade::GameKind;
use tuxel::config::{Settings, ViewMode};
use tuxel::runtime::LoopRequest;
use tuxel::screen::{Frame, Glyphs, Mode, Redraw, Size};
use tuxel::term::{Key, KeyPhase, TermEvent};

use crate::arcade::rig::{Rig, SEAT};

const ALL: [GameKind; 3] = [GameKind::DEFAULT_MAZE, GameKind::Stack, GameKind::Bricks];

/// The column at which `text` first appears.
fn column(rig: &mut Rig, text: &str) -> usize {
    rig.screen().lines().find_map(|line| Some(line[..line.find(text)?].chars().count())).unwrap()
}

#[test]
fn p_and_losing_the_focus_pause_every_game() {
    for kind in ALL {
        let mut rig = Rig::flat(kind, 1);
        rig.tap(Key::Char(' '), 20);
        rig.tap(Key::Char('p'), 1);
        let paused = rig.screen();
        assert!(paused.contains("Paused"));
        rig.tap(Key::Char('a'), 200);
        assert_eq!((rig.screen(), rig.draw(false)), (paused, Redraw::Nothing));
        rig.tap(Key::Char('p'), 1);
        assert!(!rig.screen().contains("Paused"));
        rig.send(TermEvent::Focus(false));
        rig.expect("Paused");
    }
}

#[test]
fn v_switches_between_the_picture_and_tiles_and_ascii_starts_on_tiles() {
    for (kind, glyphs, starts_on_picture) in
        [(ALL[0], Glyphs::Half, true), (ALL[1], Glyphs::Half, true), (ALL[2], Glyphs::Ascii, false)]
    {
        let mut rig = Rig::new(Settings::default(), Some((kind, 1)));
        rig.frame = Frame::new(Size::USUAL, Mode { glyphs, ..Mode::default() });
        for shows_picture in [starts_on_picture, !starts_on_picture] {
            assert_eq!((rig.draw(false), rig.frame.show_picture), (Redraw::Everything, shows_picture));
            rig.tap(Key::Char('v'), 60);
        }
    }
}

#[test]
fn a_window_that_is_too_small_stops_the_game() {
    for (kind, (columns, rows)) in
        ALL.into_iter().flat_map(|kind| [(1, 1), (30, 9), (81, 25), (64, 24)].map(|size| (kind, size)))
    {
        let mut rig = Rig::new(Settings::default(), Some((kind, 1)));
        rig.frame = Frame::new(Size::new(columns, rows), Mode::default());
        for key in [Key::Char('v'), Key::Escape, Key::Enter] {
            rig.draw(true);
            rig.tap(key, if columns == 30 { 20_000 } else { 1 });
        }
        assert_eq!(rig.screen().contains("too small"), columns == 30);
        assert!(rig.scores.read().unwrap().tables.is_empty());
    }
}

#[test]
fn a_full_well_ends_with_the_result_and_another_game() {
    let mut rig = Rig::flat(GameKind::Stack, 1);
    (0..30).for_each(|_| rig.tap(Key::Char(' '), 12));
    for text in ["Game over", "A new best!", "> Play again", " 1. "] {
        rig.expect(text);
    }
    rig.tap(Key::Enter, 1);
    rig.expect(&format!("Score 0  Lines 0  Level 1  Best {}", rig.scores.read().unwrap().tables["stack"][0].measure));
}

#[test]
fn a_held_key_slides_a_piece_where_releases_are_reported() {
    let mut rig = Rig::flat(GameKind::Stack, 1);
    rig.terminal.key_releases = true;
    let start = column(&mut rig, "::");
    rig.tap(Key::Right, 5);
    rig.key(Key::Right, KeyPhase::Release);
    rig.run(30);
    assert_eq!(column(&mut rig, "::"), start + 2);
    rig.tap(Key::Left, 30);
    assert_eq!(column(&mut rig, "::"), 30);
}

#[test]
fn a_tap_slides_the_paddle_three_blocks_and_a_hold_to_the_wall() {
    let mut rig = Rig::flat(GameKind::Bricks, 1);
    let start = column(&mut rig, "█");
    rig.tap(Key::Right, 45);
    assert_eq!(column(&mut rig, "█"), start + 6);
    rig.tap(Key::Left, 30);
    (0..25).for_each(|_| rig.tap(Key::Left, 2));
    assert_eq!(column(&mut rig, "█"), 10);
}

#[test]
fn a_brick_rings_the_bell_only_if_it_is_on() {
    for bell in [false, true] {
        let mut rig =
            Rig::new(Settings { bell, view: ViewMode::TopDown, ..Settings::default() }, Some((GameKind::Bricks, 1)));
        rig.tap(Key::Char(' '), 90);
        rig.expect("Score 10");
        assert_eq!(rig.requests(), Vec::from_iter(bell.then_some(LoopRequest::Bell(SEAT))));
    }
}

#[test]
fn the_menu_starts_any_game_and_leaves() {
    let mut rig = Rig::new(Settings::default(), None);
    rig.expect("Best of maze 6x6");
    [Key::Up, Key::Up, Key::Enter].into_iter().for_each(|key| rig.tap(key, 20));
    rig.expect("Lives 3");
    [Key::Escape, Key::Up, Key::Enter].into_iter().for_each(|key| rig.tap(key, 20));
    assert_eq!(rig.requests(), [LoopRequest::Quit(SEAT)]);
}
