//! Saves of the game itself, in a terminal.

use std::process::Command;

use rustix::process::Signal;

use crate::support::home::Home;
use crate::support::pty::{self, Pty, Window};
#[cfg(target_os = "linux")]
use crate::support::wait;

pub fn play(home: &Home) -> Pty {
    play_with(&mut pty::tuxel(home.0.path()))
}

fn play_with(command: &mut Command) -> Pty {
    let arguments = ["--view", "top-down", "--distance", "16"];
    let mut game = Pty::spawn(command.args(arguments), Window { columns: 120, ..Window::default() });
    game.wait_for("x 0 y 4 z 0");
    game
}

#[test]
fn a_backup_during_play_is_the_latest_save() {
    let home = Home::flat();
    let mut game = play(&home);
    game.send("/setblock 0 9 0 stone\r\x13");
    game.wait_for("Saved");
    game.send("/fill 0 9 0 1 9 0 dirt\r");
    game.wait_for("Changed 2 blocks");
    home.run(&["backup", "w", "copy"]).success();
    game.signal(Signal::TERM);
    game.wait_for_exit();
    assert_eq!(home.run(&["exec", "copy", "-c", "getblock 0 9 0"]).success(), "stone\n");
    assert_eq!(home.exec("getblock 0 9 0"), "dirt");
}

#[cfg(target_os = "linux")]
#[test]
fn on_a_full_disk_play_goes_on_and_a_later_save_succeeds() {
    use rustix::process::{Resource, Rlimit, getrlimit, prlimit};

    let home = Home::flat();
    let mut game = play(&home);
    let roomy = getrlimit(Resource::Fsize);
    prlimit(Some(game.pid()), Resource::Fsize, Rlimit { current: Some(0), ..roomy }).unwrap();
    game.send("/setblock 0 9 0 stone\r\x13");
    game.wait_for("the disk is full");
    game.send("/tp 900 4 0\r");
    game.wait_for("x 900");
    assert!(home.run(&["check", "w"]).success().contains("changed chunks: 0"));

    prlimit(Some(game.pid()), Resource::Fsize, roomy).unwrap();
    game.send("\x13");
    game.wait_for("Saved");
    game.signal(Signal::KILL);
    game.wait_for_exit();
    assert_eq!(home.exec("getblock 0 9 0; pos"), "stone; 900 4 0 0 0");
}

#[cfg(target_os = "linux")]
#[test]
fn holding_the_quit_key_does_not_lose_what_cannot_be_saved() {
    use rustix::process::{Resource, Rlimit, getrlimit, prlimit};

    let home = Home::flat();
    let mut game = play(&home);
    prlimit(Some(game.pid()), Resource::Fsize, Rlimit { current: Some(0), ..getrlimit(Resource::Fsize) }).unwrap();
    game.send("/setblock 0 9 0 stone\r\x03\x03\x03\x03/tp 900 4 0\r");
    game.wait_for("x 900");
    game.wait_for("Not saved");
    game.run_for(std::time::Duration::from_millis(1100));
    game.send("\x03");
    game.wait_for_exit();
    assert_eq!(home.exec("getblock 0 9 0"), "air");
}

#[cfg(target_os = "linux")]
#[test]
fn on_a_read_only_disk_play_goes_on_and_a_later_save_succeeds() {
    use std::os::fd::AsRawFd;
    use std::os::unix::process::CommandExt;

    let home = Home::flat();
    let chmod =
        |mode| assert!(wait::output(Command::new("chmod").args(["-R", mode]).arg(home.0.path())).status.success());
    // Root writes anywhere, so it plays as another user, who may have no path to the program.
    let program = std::fs::File::open(env!("CARGO_BIN_EXE_tuxel")).unwrap();
    let mut command = pty::command(format!("/proc/self/fd/{}", program.as_raw_fd()));
    command.env("TUXEL_SAVES", home.path("saves")).env("TUXEL_CONFIG", home.path("config.toml"));
    if rustix::process::geteuid().is_root() {
        command.uid(65534);
    }
    chmod("a=rX");
    let before = std::fs::read(home.database("w")).unwrap();
    let mut game = play_with(&mut command);
    game.send("/setblock 0 9 0 stone\r\x13");
    game.wait_for("read-only");
    game.send("/tp 900 4 0\r");
    game.wait_for("x 900");
    assert!(std::fs::read(home.database("w")).unwrap() == before);

    chmod("a+w");
    game.send("\x13");
    game.wait_for("Saved");
    game.signal(Signal::KILL);
    game.wait_for_exit();
    assert_eq!(home.exec("getblock 0 9 0; pos"), "stone; 900 4 0 0 0");
}
