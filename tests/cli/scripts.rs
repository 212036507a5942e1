use std::fs;

use crate::support::home::Home;

#[test]
fn a_failing_line_is_named_and_takes_back_the_whole_script() {
    let home = Home::flat();
    let before = fs::read(home.database("w")).unwrap();
    let outcome =
        home.attempt("setblock 0 9 0 stone; save; give dirt;; # fine so far; top 0 0; setblock 0 9 0 stoan; pos");
    outcome.fails_with("line 7 of standard input: setblock: there is no block `stoan`");
    assert_eq!(outcome.out, "9\n");
    assert!(fs::read(home.database("w")).unwrap() == before);
}

#[test]
fn a_failing_script_leaves_no_new_world() {
    let home = Home::default();
    home.run(&["exec", "w", "--terrain", "flat", "-c", "pos", "-c", "dance"]).fails_with("line 2 of the -c commands");
    home.run(&["exec", "w", "missing.txt"]).fails_with("missing.txt");
    assert!(!home.path("saves").exists());
}

#[test]
fn a_script_too_large_for_memory_is_still_one_transaction() {
    let home = Home::flat();
    home.attempt("fill 0 9 0 19999 9 0 stone; dance").fails_with("line 2");
    assert_eq!(home.exec("count 0 9 0 19999 9 0; fill 0 9 0 19999 9 0 stone; count 0 9 0 19999 9 0"), "0; 20000");
    assert_eq!(home.exec("count 0 9 0 19999 9 0; undo; count 0 9 0 19999 9 0"), "20000; 0");
}

#[test]
fn commands_come_before_the_script() {
    let home = Home::flat();
    fs::write(home.path("script.txt"), "top 3 3").unwrap();
    assert_eq!(home.run(&["exec", "w", "script.txt", "-c", "setblock 3 20 3 dirt"]).success(), "20\n");
}

#[test]
fn scripts_are_read_as_people_save_them() {
    let home = Home::flat();
    let scripts: [&[u8]; 5] = [
        b"\xef\xbb\xbftop 0 0\r\n\r\ngetblock 0 0 0\r\n",
        b"# old Mac\rtop 0 0\rgetblock 0 0 0\r",
        b"  /TOP\t0  0   # caf\xe9\n\nGetBlock 0 0 0",
        b"top\xc2\xa00 0\ngetblock +0 0.5 -0\n",
        b"#!/usr/bin/env -S tuxel exec w\ntop ~ ~\ngetblock ~ ~-4 ~\n",
    ];
    for script in scripts {
        assert_eq!(home.feed(&["exec", "w", "-"], script).success(), "3\nbedrock\n");
    }
    home.feed(&["exec", "w", "-"], b"\xff\xfep\0o\0s\0").fails_with("UTF-16");
    home.feed(&["exec", "w", "-"], &[b'a'; 100_000]).fails_with("limit");
    home.feed(&["exec", "w", "-"], b"\x1b[2J").fails_with("\\u{1b}[2J");
}

#[test]
fn queries_alone_write_nothing() {
    let home = Home::flat();
    home.exec("setblock 0 9 0 sand");
    let before = fs::read(home.database("w")).unwrap();
    assert_eq!(home.exec("getblock 0 9 0; mobs; count 0 0 0 99 0 99"), "sand; 10000");
    assert!(fs::read(home.database("w")).unwrap() == before);
}
