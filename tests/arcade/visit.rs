//! From the sandbox's menu to the arcade, and back.

use std::path::Path;

use tuxel::config::{ConfigFile, Settings};
use tuxel::game::{Creation, Host, Occupant, Request, Rules, Sandbox, SeatId};
use tuxel::save::Saves;
use tuxel::term::{Key, KeyEvent, Modifiers, TermEvent};
use tuxel::worldgen::Terrain;

use crate::arcade::rig::{Rig, SEAT};

fn sandbox(folder: &Path) -> Sandbox {
    let saves = Saves::locate(Some(folder.to_owned()), Vec::new()).unwrap();
    let host = Host::create(&saves, "w", Creation { terrain: Some(Terrain::Flat), ..Creation::default() }).unwrap();
    Sandbox::new(host, saves, ConfigFile::locate(Some(folder.join("config.toml"))).unwrap(), Settings::default())
}

fn choose(rig: &mut Rig<Sandbox>, entry: &str) {
    assert!((0..12).any(|_| rig.screen().contains(&format!("> {entry}")) || (rig.tap(Key::Down, 70), false).1));
    rig.tap(Key::Enter, 70);
}

/// Plays a game of `stack` to its end, and returns how many ticks the world has had meanwhile.
fn visit(rig: &mut Rig<Sandbox>) -> u64 {
    rig.tap(Key::Escape, 1);
    choose(rig, "Arcade");
    let before = rig.arcade.venue.host.sim.ticks;
    choose(rig, "Stack");
    (0..30).for_each(|_| rig.tap(Key::Char(' '), 12));
    rig.expect("Game over");
    rig.arcade.venue.host.sim.ticks - before
}

#[test]
fn a_solo_world_waits_and_the_player_returns_to_its_menu() {
    let mut rig = Rig::at(&Occupant::Local, sandbox);
    assert_eq!(visit(&mut rig), 0);
    choose(&mut rig, "Back to the world");
    rig.expect("Save and quit");
    rig.tap(Key::Escape, 1);
    rig.expect("x 0 y 4 z 0");
    assert_eq!(rig.requests(), []);
}

#[test]
fn a_shared_world_goes_on() {
    let mut rig = Rig::at(&Occupant::Local, sandbox);
    rig.arcade.join(SeatId(1), &Occupant::Remote("ada".to_owned())).unwrap();
    assert!(visit(&mut rig) > 360);
    let modifiers = Modifiers { ctrl: true, ..Modifiers::default() };
    rig.send(TermEvent::Key(KeyEvent { modifiers, text: None, ..KeyEvent::press(Key::Char('c')) }));
    assert_eq!(rig.requests(), [Request::Quit(SEAT)]);
    assert_eq!(rig.scores.read().unwrap().tables["stack"].len(), 1);
}

#[test]
fn a_guest_plays_without_the_score_file_and_cannot_start_games_without_end() {
    let mut rig = Rig::at(&Occupant::Remote("ada".to_owned()), sandbox);
    rig.arcade.join(SeatId(1), &Occupant::Local).unwrap();
    assert!(visit(&mut rig) > 360);
    rig.expect("A new best!");
    assert!(!rig.scores.path().exists());
    rig.terminal.key_releases = true;
    let restarts = (0..20).take_while(|_| {
        rig.tap(Key::Enter, 0);
        let started = !rig.screen().contains("again");
        [Key::Escape, Key::Down].into_iter().for_each(|key| rig.tap(key, 0));
        started
    });
    assert_eq!(restarts.count(), 6);
}
