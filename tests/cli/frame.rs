use std::process::Stdio;

use tuxel::host::commands::COMMANDS;

use crate::support::home::Home;
use crate::support::wait;

#[test]
fn wrong_usage_exits_with_2_and_creates_nothing() {
    let home = Home::default();
    let wrong: [&[&str]; 7] = [
        &["dance"],
        &["exec"],
        &["play", "w", "--fps", "0"],
        &["play", "w", "--distance", "513"],
        &["--glyphs", "runes"],
        &["exec", "w", "--terrain", "hilly"],
        &["--seed", "3", "exec", "w"],
    ];
    for arguments in wrong {
        let outcome = home.run(arguments);
        assert!(outcome.code == Some(2) && outcome.out.is_empty(), "{arguments:?}: {outcome:?}");
    }
    assert!(!home.path("saves").exists());
}

#[test]
fn playing_with_no_terminal_creates_nothing() {
    let home = Home::default();
    home.run(&[]).fails_with("needs a terminal");
    home.run(&["play", "w"]).fails_with("needs a terminal");
    assert!(!home.path("saves").exists());
}

#[test]
fn the_saves_flag_beats_the_environment_before_or_after_the_command() {
    let home = Home::default();
    home.run(&["--saves", "other", "exec", "a", "--terrain", "flat"]).success();
    assert!(home.run(&["worlds", "--saves", "other"]).success().starts_with("a\t"));
    assert_eq!(home.run(&["worlds"]).success(), "");
}

#[test]
fn completions_and_the_man_page_know_the_commands() {
    let home = Home::default();
    for arguments in [&["completions", "bash"][..], &["completions", "zsh"], &["completions", "fish"], &["man"]] {
        let text = home.run(arguments).success();
        assert!(["backup", "doctor", "terrain"].iter().all(|word| text.contains(word)), "{arguments:?}");
    }
}

#[test]
fn a_closed_pipe_is_no_failure_and_a_script_still_ends() {
    let home = Home::flat();
    let script: &[&str] = &["exec", "w", "-c", "pos", "-c", "setblock 0 9 0 stone"];
    for arguments in [&["worlds"], &["man"], &["doctor"], &["completions", "bash"][..], &["check", "w"], script] {
        let (_, writer) = std::io::pipe().unwrap();
        let child = home.command(arguments).stdin(Stdio::null()).stdout(writer).stderr(Stdio::piped()).spawn().unwrap();
        let output = wait::finish(&format!("tuxel {arguments:?}"), child);
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{arguments:?}");
    }
    assert_eq!(home.exec("getblock 0 9 0"), "stone");
}

#[test]
fn the_manual_has_every_console_command() {
    let manual = include_str!("../../docs/commands.md").replace("\\|", "|");
    for spelling in COMMANDS.iter().flat_map(|command| command.spellings()) {
        assert!(manual.contains(&format!("`{spelling}`")), "docs/commands.md lacks `{spelling}`");
    }
}
