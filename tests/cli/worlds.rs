use std::fs;
use std::io::Write;
use std::time::{Duration, SystemTime};

use crate::support::home::Home;
use crate::support::wait;

#[test]
fn names_that_are_paths_reserved_or_odd_are_refused() {
    let home = Home::default();
    let long = "a".repeat(61);
    let names = [
        ("../up", "is a path"),
        ("/tmp/x", "is a path"),
        ("a\\b", "is a path"),
        ("..", "is a path"),
        ("", "empty"),
        (".hidden", "cannot start"),
        ("end.", "cannot end"),
        ("NUL", "reserved"),
        ("com1.old", "reserved"),
        ("a:b", "cannot have ':'"),
        ("bell\x07", "cannot have '\\u{7}'"),
        (&long, "at most 60"),
    ];
    for (name, cause) in names {
        home.run(&["exec", name]).fails_with(cause);
        home.run(&["check", name]).fails_with(cause);
    }
    assert_eq!(fs::read_dir(home.0.path()).unwrap().count(), 0);
}

#[test]
fn worlds_are_listed_name_first_and_found_in_any_case() {
    let home = Home::flat();
    home.run(&["exec", "Été (2)", "--seed", "7", "--terrain", "flat", "--mode", "creative"]).success();
    fs::write(home.path("saves/notes.txt"), "").unwrap();
    assert_eq!(home.run(&["exec", "éTÉ (2)", "-c", "seed"]).success(), "7\n");
    assert_eq!(home.run(&["worlds"]).success(), "w\tsurvival, flat, day 1\nÉté (2)\tcreative, flat, day 1\n");
    home.run(&["exec", "notes.txt"]).fails_with("is in the way");
}

#[test]
fn a_seed_is_a_number_or_text_and_must_stay() {
    let home = Home::default();
    let seed = |world, seed| home.run(&["exec", world, "--terrain", "flat", "--seed", seed, "-c", "seed"]);
    assert_eq!(seed("a", "-5").success(), "-5\n");
    assert_eq!(seed("b", "18446744073709551615").success(), "18446744073709551615\n");
    // FNV-1a's published value for "a".
    assert_eq!(seed("c", "a").success(), format!("{}\n", 0xaf63_dc4c_8601_ec8c_u64 as i64));
    assert_eq!(seed("a", "-5").success(), "-5\n");
    seed("a", "6").fails_with("its seed is -5, not 6");
    home.run(&["exec", "a", "--terrain", "natural"]).fails_with("its terrain is flat");
}

#[test]
fn beside_a_writer_there_are_readers_but_no_other_writer() {
    let home = Home::flat();
    home.exec("setblock 0 9 0 stone");
    let mut writer = home.spawn(&["exec", "w", "-"]);
    writeln!(writer.stdin.as_ref().unwrap(), "setblock 0 9 0 dirt\nsave\npos").unwrap();
    wait::line("the writer to print its position", &mut writer);

    home.attempt("pos").fails_with("it is in use");
    assert!(format!("{:#}", home.saves().delete("w").unwrap_err()).contains("in use"));
    assert!(format!("{:#}", home.saves().rename("w", "x").unwrap_err()).contains("in use"));
    assert!(home.run(&["check", "w"]).success().contains("whole"));
    home.run(&["backup", "w", "copy"]).success();
    assert_eq!(home.run(&["exec", "copy", "-c", "getblock 0 9 0"]).success(), "stone\n");

    writer.kill().unwrap();
    wait::exit("the killed writer", &mut writer);
    assert_eq!(home.exec("getblock 0 9 0"), "stone");
}

#[test]
fn a_backup_replaces_nothing() {
    let home = Home::flat();
    home.run(&["backup", "w", "W"]).fails_with("already a world");
    home.run(&["backup", "nowhere", "copy"]).fails_with("no world \"nowhere\"");
    home.run(&["backup", "w", "../copy"]).fails_with("is a path");
    assert_eq!(fs::read_dir(home.path("saves")).unwrap().count(), 1);
}

#[test]
fn the_last_played_world_stays_so_through_renaming_and_copying() {
    let home = Home::flat();
    let saves = home.saves();
    saves.note_played("w");
    saves.backup("w", "copy").unwrap();
    assert!(saves.rename("w", "COPY").is_err());
    saves.rename("w", "home").unwrap();
    saves.rename("home", "Home").unwrap();
    assert_eq!(saves.latest().unwrap().unwrap().as_str(), "Home");
    saves.delete("home").unwrap();
    assert_eq!(saves.latest().unwrap().unwrap().as_str(), "copy");
    assert_eq!(fs::read_dir(home.path("saves")).unwrap().count(), 1);
}

#[test]
fn a_time_in_the_future_does_not_make_a_world_the_last_played() {
    let home = Home::flat();
    let (saves, next_year) = (home.saves(), SystemTime::now() + Duration::from_secs(365 * 86_400));
    let postdate = |world: &str| {
        fs::File::create(home.path("saves").join(world).join("played")).unwrap().set_modified(next_year).unwrap();
    };
    let latest = || saves.latest().unwrap().unwrap().to_string();
    saves.backup("w", "other").unwrap();
    saves.note_played("other");
    postdate("w");
    assert_eq!(latest(), "other");

    // Without `.last-played`, as in an older saves folder, the times of the `played` files decide.
    fs::remove_file(home.path("saves/.last-played")).unwrap();
    assert_eq!(latest(), "other");

    // The clock is set back after play.
    saves.note_played("w");
    postdate("w");
    assert_eq!(latest(), "w");
}

#[cfg(unix)]
#[test]
fn an_empty_variable_is_one_that_is_not_set() {
    let home = Home::default();
    let mut command = home.command(&["exec", "w", "--terrain", "flat"]);
    assert!(wait::output(command.env("TUXEL_SAVES", "")).status.success());
    assert!(home.path("data/tuxel/saves/w/world.sqlite").exists());
    let mut command = home.command(&["doctor"]);
    assert!(wait::output(command.env("TUXEL_CONFIG", "").env("XDG_CONFIG_HOME", home.path("config"))).status.success());
    assert_eq!(home.run(&["worlds", "--saves", ""]).code, Some(2));
}
