//! Bringing a build file in during play.

use std::fs;

use tempfile::TempDir;
use tuxel::runtime::Occupant;
use tuxel::sandbox::Sandbox;
use tuxel::term::{Key, KeyEvent, Modifiers, TermEvent};

use super::{block, choose_from_menu, finish_edits, in_world, run};
use crate::arcade::rig::Rig;
use crate::exchange::files::{litematica, litematica_region, packed, row, sponge};
use crate::support::wait;

/// A builder who aims at the ground at 0 3 -4, with the chooser open at a folder of these files.
fn chooser(files: &[(&str, Vec<u8>)]) -> (Rig<Sandbox>, TempDir) {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("castles")).unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let mut rig = in_world(&Occupant::Local);
    run(&mut rig, "gamemode creative; tp 0.5 4 0.5 0 -22");
    choose_from_menu(&mut rig, "Import a build");
    enter(&mut rig, &format!("'{}' ", folder.path().display()));
    (rig, folder)
}

fn enter(rig: &mut Rig<Sandbox>, text: &str) {
    rig.send(TermEvent::Paste(text.to_owned()));
    rig.tap(Key::Enter, 1);
}

fn wait_for(rig: &mut Rig<Sandbox>, text: &str) {
    wait::until(text, || rig.screen().contains(text));
}

#[test]
fn a_chosen_file_is_previewed_turned_placed_and_undone() {
    let (mut rig, _folder) =
        chooser(&[("Wall.SCHEM", row(&["stone", "bricks", "glass"], vec![])), ("notes.txt", vec![])]);
    let screen = rig.screen();
    assert!(screen.contains("castles/") && screen.contains("Wall.SCHEM") && !screen.contains("notes"), "{screen}");
    enter(&mut rig, "wall");
    wait_for(&mut rig, "Pasting 3x1x1");
    assert_eq!(block(&rig, 0, 4, -4), "air");
    rig.tap(Key::Char('l'), 2);
    rig.tap(Key::Char('r'), 2);
    finish_edits(&mut rig);
    assert_eq!([-6, -5, -4].map(|z| block(&rig, 0, 4, z)), ["stone", "bricks", "glass"]);
    rig.tap(Key::Char('u'), 2);
    finish_edits(&mut rig);
    assert_eq!([-6, -5, -4].map(|z| block(&rig, 0, 4, z)), ["air"; 3]);
}

#[test]
fn the_world_stays_as_it_is_between_the_regions_of_a_file() {
    let regions = vec![
        litematica_region([0, 0, 0], [2, 1, 1], &["stone", "air"]),
        litematica_region([3, 0, 0], [1, 1, 1], &["glass"]),
    ];
    let (mut rig, _folder) = chooser(&[("two.litematic", packed(&litematica(regions)))]);
    enter(&mut rig, "two");
    wait_for(&mut rig, "Pasting 4x1x1");
    run(&mut rig, "fill 9 4 0 9 4 3 bricks; rotate; paste 9 4 0");
    assert_eq!([0, 1, 2, 3].map(|z| block(&rig, 9, 4, z)), ["stone", "air", "bricks", "glass"]);
}

#[test]
fn a_file_that_cannot_be_pasted_names_the_cause() {
    let tower = packed(&sponge(3, [1, 321, 1], &["stone"; 321], vec![]));
    for (bytes, cause) in [
        (tower, "it is 321 blocks tall"),
        (b"hello".to_vec(), "it is not a Sponge"),
        (row(&["air"], vec![]), "only air"),
    ] {
        let (mut rig, _folder) = chooser(&[("a.schem", bytes)]);
        enter(&mut rig, "a.sch");
        wait_for(&mut rig, cause);
        assert!(!rig.screen().contains("Pasting"));
    }
    let (mut rig, _folder) = chooser(&[]);
    enter(&mut rig, "missing.schem");
    rig.expect("Cannot open");
}

#[cfg(unix)]
#[test]
fn a_name_with_control_characters_stays_text() {
    let (mut rig, _folder) = chooser(&[("a\x1b[2Jb.schem", row(&["stone"], vec![]))]);
    rig.expect("a?[2Jb.schem");
    enter(&mut rig, "2j");
    wait_for(&mut rig, "Pasting 1x1x1");
    assert!(!rig.screen().contains('\x1b'));
}

#[test]
fn a_guest_has_no_way_to_the_chooser() {
    let mut rig = in_world(&Occupant::Remote("ada".to_owned()));
    run(&mut rig, "gamemode creative");
    let modifiers = Modifiers { ctrl: true, ..Modifiers::default() };
    rig.send(TermEvent::Key(KeyEvent { modifiers, text: None, ..KeyEvent::press(Key::Char('o')) }));
    rig.expect("Only the host can import a file");
    rig.tap(Key::Escape, 1);
    assert!(rig.screen().contains("Resume") && !rig.screen().contains("Import"));
}
