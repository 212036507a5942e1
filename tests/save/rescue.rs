//! A game that must end although it cannot save.

use std::fs;

use rustix::process::{Resource, Rlimit, Signal, getrlimit, prlimit};

use crate::save::playing::play;
use crate::support::home::Home;
use crate::support::pty::Pty;

fn game_with_changes(home: &Home) -> Pty {
    let mut game = play(home);
    game.send("/setblock 0 9 0 stone\r/give diamond 3\r");
    game.wait_for("You got 3");
    game
}

#[track_caller]
fn assert_taken_in_once(home: &Home, file: Option<&str>) {
    let outcome = home.attempt("getblock 0 9 0; inventory");
    assert_eq!(outcome.out, "stone\ndiamond 3\n");
    assert!(
        outcome.err.contains("Took in the changes") && outcome.err.contains(file.unwrap_or_default()),
        "{outcome:?}"
    );
    assert!(file.is_none_or(|file| !fs::exists(file).unwrap()));
    assert_eq!(home.exec("undo; getblock 0 9 0; inventory"), "air; diamond 3");
}

#[test]
fn a_closed_window_on_a_nearly_full_disk_loses_nothing() {
    let home = Home::flat();
    let mut game = game_with_changes(&home);
    prlimit(Some(game.pid()), Resource::Fsize, Rlimit { current: Some(4000), ..getrlimit(Resource::Fsize) }).unwrap();
    game.hang_up();
    assert!(!game.wait_for_exit().success());
    home.run(&["backup", "w", "copy"]).success();
    assert_eq!(home.run(&["exec", "copy", "-c", "getblock 0 9 0"]).success(), "stone\n");
    assert_taken_in_once(&home, None);
}

#[test]
fn with_its_disk_gone_the_changes_go_to_another_and_it_says_where() {
    let home = Home::flat();
    home.run(&["backup", "w", "twin"]).success();
    home.saves().note_played("w");
    let mut game = game_with_changes(&home);
    fs::rename(home.path("saves"), home.path("unplugged")).unwrap();
    game.signal(Signal::TERM);
    assert_eq!(game.wait_for_exit().code(), Some(1));
    let said = String::from_utf8_lossy(&game.output).into_owned();
    let file = said.split("The changes are in ").nth(1).unwrap().split(',').next().unwrap();
    assert!(file.starts_with(home.path("data").to_str().unwrap()), "{file}");

    fs::rename(home.path("unplugged"), home.path("saves")).unwrap();
    assert_eq!(home.run(&["exec", "twin", "-c", "getblock 0 9 0"]).success(), "air\n");
    assert_eq!(home.attempt("nonsense").code, Some(1));
    let bytes = fs::read(file).unwrap();
    assert_taken_in_once(&home, Some(file));

    home.exec("tick 1");
    fs::write(file, bytes).unwrap();
    let outcome = home.attempt("getblock 0 9 0");
    assert_eq!(outcome.out, "air\n", "changes over an earlier save are passed over");
    assert!(outcome.err.contains(&format!("{file} has unsaved changes to an earlier save")), "{outcome:?}");
    home.run(&["exec", "twin"]).success();
}

#[test]
fn a_world_that_has_been_moved_still_finds_its_changes() {
    let home = Home::flat();
    let mut game = game_with_changes(&home);
    fs::rename(home.path("saves/w"), home.path("saves/moved")).unwrap();
    game.signal(Signal::TERM);
    assert_eq!(game.wait_for_exit().code(), Some(1));

    home.run(&["exec", "other", "--terrain", "flat", "--seed", "2"]).success();
    assert_eq!(home.run(&["exec", "other", "-c", "inventory"]).success(), "");
    let outcome = home.run(&["exec", "moved", "-c", "inventory"]);
    assert!(outcome.out == "diamond 3\n" && outcome.err.contains("Took in the changes"), "{outcome:?}");
    assert_eq!(fs::read_dir(home.path("data/tuxel")).unwrap().count(), 0);
}
