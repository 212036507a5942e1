//! Through the real program.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::arcade::maze::solve;
use crate::support::pty::{Pty, Window, tuxel};
use crate::support::wait;

fn run(folder: &Path, arguments: &str) -> (Option<i32>, String, String) {
    let output = wait::output(tuxel(folder).args(arguments.split(' ')));
    (output.status.code(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_maze_is_printed_and_a_wrong_size_refused() {
    let folder = TempDir::new().unwrap();
    let (status, text, _) = run(folder.path(), "arcade maze --rows 3 --cols 7 --seed -4 --print");
    assert!(status == Some(0) && !solve(&text, 3, 7).is_empty());
    for size in ["--rows 1", "--cols 501", "--rows 99999999999"] {
        let (status, _, error) = run(folder.path(), &format!("arcade maze {size} --print"));
        assert!(status == Some(2) && error.contains("2..=500"), "{error}");
    }
    assert_eq!(run(folder.path(), "arcade scores").1, "No results yet.\n");
    assert_eq!(run(folder.path(), "arcade stack").0, Some(1));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_game_in_ascii_keeps_its_score_and_a_damaged_file_is_reported() {
    let folder = TempDir::new().unwrap();
    let mut pty = Pty::spawn(tuxel(folder.path()).args(["arcade", "stack", "--glyphs", "ascii"]), Window::default());
    pty.wait_for("Next");
    pty.send(" ".repeat(40));
    pty.wait_for("Play again");
    pty.send("\x03");
    assert!(pty.wait_for_exit().success() && pty.output.is_ascii());
    assert_eq!(pty.left_behind(), [""; 0]);
    assert!(run(folder.path(), "arcade scores").1.starts_with("stack\n 1. "));

    fs::write(folder.path().join("saves/arcade-scores.toml"), "?").unwrap();
    let (status, _, error) = run(folder.path(), "arcade scores");
    assert!(status == Some(1) && error.contains("set aside"), "{error}");
}

#[test]
fn the_largest_maze_can_be_played() {
    let folder = TempDir::new().unwrap();
    let arguments = ["arcade", "maze", "--rows", "500", "--cols", "500"];
    let mut pty = Pty::spawn(tuxel(folder.path()).args(arguments), Window::default());
    pty.wait_for("Steps 0");
    pty.send("w");
    pty.wait_for("Steps 1");
    pty.send("v");
    pty.wait_until("the view from above", |pty| pty.screen.text().contains('@'));
}

#[test]
fn the_sandbox_s_menu_leads_to_the_arcade_and_back() {
    let folder = TempDir::new().unwrap();
    let mut pty = Pty::spawn(tuxel(folder.path()).args(["play", "w", "--terrain", "flat"]), Window::default());
    pty.wait_for("x 0 y 4 z 0");
    pty.send("\x1b");
    pty.wait_for("Arcade");
    pty.send("\x1b[A\x1b[A\r");
    pty.wait_for("Back to the world");
    pty.send("\x1b");
    pty.wait_for("Save and quit");
    pty.send("\x03");
    assert!(pty.wait_for_exit().success());
}
