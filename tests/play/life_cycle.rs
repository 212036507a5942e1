//! However the game ends or stops, the world is saved and the terminal is put back.

use std::time::Duration;

use rustix::process::Signal;

use crate::play::game::{A_WHILE, WITH_RELEASES, play, quit};
use crate::support::home::Home;
use crate::support::pty::{self, Pty, Window};
#[cfg(target_os = "linux")]
use crate::support::wait;

fn build(pty: &mut Pty, height: i32) {
    pty.send(format!("/setblock 5 {height} 5 glass\r/getblock 5 {height} 5\r"));
    pty.wait_for(" glass ");
}

#[test]
fn every_signal_that_ends_it_saves_and_restores() {
    let home = Home::flat();
    for (signal, height) in [Signal::TERM, Signal::HUP, Signal::INT].into_iter().zip(10..) {
        let mut pty = play(&home, WITH_RELEASES, &[]);
        build(&mut pty, height);
        pty.signal(signal);
        pty.wait_for_exit();
        assert_eq!(pty.left_behind(), [""; 0]);
        assert_eq!(home.exec(&format!("getblock 5 {height} 5")), "glass");
    }
}

#[test]
fn a_world_counts_as_played_until_it_is_left() {
    let home = Home::flat();
    let pty = play(&home, Window::default(), &[]);
    let (played, hour) = (std::fs::File::create(home.path("saves/w/played")).unwrap(), Duration::from_secs(3600));
    played.set_modified(std::time::SystemTime::now() - 5 * hour).unwrap();
    quit(pty);
    assert!(played.metadata().unwrap().modified().unwrap().elapsed().unwrap_or_default() < hour);
}

#[test]
fn a_closed_window_saves_and_exits() {
    let home = Home::flat();
    let mut pty = play(&home, Window::default(), &[]);
    build(&mut pty, 10);
    pty.hang_up();
    pty.wait_for_exit();
    assert_eq!(home.exec("getblock 5 10 5"), "glass");
}

/// On macOS, the leader of a session cannot finish exiting while its output is unread.
#[cfg(target_os = "linux")]
#[test]
fn a_terminal_that_stops_reading_stops_neither_saving_nor_sigterm() {
    let home = Home::flat();
    let mut pty = play(&home, Window { columns: 200, rows: 50, answers: false, ..Window::default() }, &[]);
    for _ in 0..40 {
        pty.send("\x1b[C");
        std::thread::sleep(Duration::from_millis(30));
    }
    pty.send("/setblock 5 10 5 glass\r");
    wait::until("the save", || {
        pty.send("\x13");
        let _ = std::fs::remove_dir_all(home.path("saves/copy"));
        home.run(&["backup", "w", "copy"]).success();
        home.run(&["exec", "copy", "-c", "getblock 5 10 5"]).success() == "glass\n"
    });
    pty.signal(Signal::TERM);
    wait::until("the exit", || pty.exit_status().is_some());
    assert!(!pty.is_raw());
}

#[test]
fn a_kill_leaves_the_last_save_and_no_lock() {
    let home = Home::flat();
    let mut pty = play(&home, Window::default(), &[]);
    build(&mut pty, 10);
    pty.send("\x13");
    pty.wait_for("Saved");
    home.attempt("pos").fails_with("\"w\"");
    pty.signal(Signal::KILL);
    pty.wait_for_exit();
    assert_eq!(home.exec("getblock 5 10 5"), "glass");
}

#[test]
fn ctrl_z_gives_the_shell_back_and_fg_the_game() {
    let home = Home::flat();
    let mut shell = pty::command("sh");
    shell.arg("-i").envs([("PS1", "ready> "), ("GAME", env!("CARGO_BIN_EXE_tuxel"))]).current_dir(home.0.path());
    let mut pty = Pty::spawn(&mut shell, Window::default());
    pty.send("\"$GAME\" --saves saves --config config.toml play w\n");
    pty.wait_for("x 0 y 4 z 0");
    pty.send("\x1a");
    pty.wait_for("Stopped");
    assert_eq!(pty.screen.left_behind(), [""; 0]);
    pty.send("fg\n");
    pty.wait_for("x 0 y 4 z 0");
    pty.send("p");
    pty.wait_for("Paused");
    pty.send("\x03");
    pty.wait_until("the game to end", |pty| pty.screen.left_behind().is_empty());
    pty.run_for(A_WHILE);
    pty.send("echo status $?\n");
    pty.wait_for("status 0");
}

fn suspend_with_no_shell(pty: &mut Pty) {
    pty.send("\x1a");
    pty.wait_until("the prompt", |pty| !pty.is_raw() && pty.screen.lines().concat().contains("Press Enter to go on"));
    assert_eq!(pty.left_behind(), [""; 0]);
}

#[test]
fn ctrl_z_with_no_shell_waits_for_enter() {
    let home = Home::flat();
    let mut pty = play(&home, Window::default(), &[]);
    suspend_with_no_shell(&mut pty);
    pty.send("typed meanwhile\r");
    pty.wait_for("x 0 y 4 z 0");
    assert!(pty.is_raw());
    quit(pty);
}

#[test]
fn ctrl_c_or_a_closed_window_saves_a_suspended_game() {
    let home = Home::flat();
    for (closes_window, height) in [(false, 10), (true, 11)] {
        let mut pty = play(&home, Window::default(), &[]);
        build(&mut pty, height);
        suspend_with_no_shell(&mut pty);
        if closes_window {
            pty.hang_up();
        } else {
            pty.send("\x03");
        }
        pty.wait_for_exit();
        assert_eq!(home.exec(&format!("getblock 5 {height} 5")), "glass");
    }
}

#[test]
fn a_paused_game_sends_nothing() {
    let home = Home::flat();
    let mut pty = play(&home, Window::default(), &[]);
    pty.send("p");
    pty.wait_for("Paused");
    pty.wait_until("two silent seconds", |pty| {
        let earlier = pty.output.len();
        pty.run_for(Duration::from_secs(2));
        pty.output.len() == earlier
    });
    quit(pty);
}
