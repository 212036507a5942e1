//! From the sandbox's menu to the arcade, and back.

use tuxel::arcade::scores::ScoreFile;
use tuxel::runtime::{LoopRequest, Occupant, SeatId};
use tuxel::sandbox::Sandbox;
use tuxel::term::{Key, KeyEvent, Modifiers, TermEvent};

use crate::arcade::rig::{Rig, SEAT};
use crate::sandbox::in_world;
use crate::support::wait;

fn choose(rig: &mut Rig<Sandbox>, entry: &str) {
    assert!((0..12).any(|_| rig.screen().contains(&format!("> {entry}")) || (rig.tap(Key::Down, 70), false).1));
    rig.tap(Key::Enter, 70);
}

/// Plays a game of `stack` to its end, and returns how many ticks the world has had meanwhile.
fn visit(rig: &mut Rig<Sandbox>) -> u64 {
    rig.tap(Key::Escape, 1);
    choose(rig, "Arcade");
    let before = rig.screens.root.host.sim.ticks;
    choose(rig, "Stack");
    (0..30).for_each(|_| rig.tap(Key::Char(' '), 12));
    rig.expect("Game over");
    rig.screens.root.host.sim.ticks - before
}

#[test]
fn a_solo_world_waits_and_the_player_returns_to_its_menu() {
    let mut rig = in_world(&Occupant::Local);
    assert_eq!(visit(&mut rig), 0);
    choose(&mut rig, "Back to the world");
    rig.expect("Save and quit");
    rig.tap(Key::Escape, 1);
    rig.expect("x 0 y 4 z 0");
    assert_eq!(rig.requests(), []);
}

#[test]
fn a_shared_world_goes_on() {
    let mut rig = in_world(&Occupant::Local);
    rig.screens.join(SeatId(1), &Occupant::Remote("ada".to_owned())).unwrap();
    assert!(visit(&mut rig) > 360);
    let modifiers = Modifiers { ctrl: true, ..Modifiers::default() };
    rig.send(TermEvent::Key(KeyEvent { modifiers, text: None, ..KeyEvent::press(Key::Char('c')) }));
    assert_eq!(rig.requests(), [LoopRequest::Quit(SEAT)]);
    assert_eq!(rig.scores.read().unwrap().tables["stack"].len(), 1);
}

#[test]
fn a_guest_cannot_get_round_the_limit_by_leaving_and_coming_back() {
    let mut rig = in_world(&Occupant::Remote("ada".to_owned()));
    rig.terminal.key_releases = true;
    rig.tap(Key::Escape, 1);
    choose(&mut rig, "Arcade");
    let mut visits = 0;
    while rig.screen().contains("Back to the world") {
        visits += 1;
        assert!(visits < 20, "nothing limits the visits");
        rig.tap(Key::Escape, 0);
        rig.tap(Key::Enter, 0);
    }
    assert_eq!(visits, 6);
    rig.run(180);
    rig.tap(Key::Enter, 0);
    rig.expect("Back to the world");
}

#[test]
fn a_guest_scores_in_the_worlds_folder_and_cannot_start_games_without_end() {
    let mut rig = in_world(&Occupant::Remote("ada".to_owned()));
    rig.screens.join(SeatId(1), &Occupant::Local).unwrap();
    assert!(visit(&mut rig) > 360);
    // The world goes on, so the rig cannot tell that the score is still being written.
    wait::until("the score", || rig.screen().contains("A new best!"));
    assert!(!rig.scores.path().exists());
    let kept = ScoreFile::in_folder(&rig.scores.path().with_file_name("w")).read().unwrap();
    assert!(kept.tables["stack"][0].details.starts_with("ada: lines"), "{kept:?}");
    rig.terminal.key_releases = true;
    let restarts = (0..20).take_while(|_| {
        rig.tap(Key::Enter, 0);
        let started = !rig.screen().contains("again");
        [Key::Escape, Key::Down].into_iter().for_each(|key| rig.tap(key, 0));
        started
    });
    assert_eq!(restarts.count(), 6);
}
