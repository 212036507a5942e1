//! The real binary in a terminal, standing in the flat world `w`.

use std::time::Duration;

use crate::support::home::Home;
use crate::support::pty::{self, Pty, Window};

pub const WITH_RELEASES: Window = Window { columns: 80, rows: 24, releases: true, answers: true, reports_cursor: true };
/// Longer than any keyboard's delay, and than a step takes.
pub const A_WHILE: Duration = Duration::from_millis(900);

pub fn play(home: &Home, window: Window, flags: &[&str]) -> Pty {
    let mut pty = Pty::spawn(pty::tuxel(home.0.path()).args(["play", "w", "--distance", "32"]).args(flags), window);
    pty.wait_for("x 0 y 4 z 0");
    if window.releases {
        pty.wait_until("key releases to be asked for", |pty| pty.screen.reports_releases());
    }
    pty
}

/// As the HUD shows it.
pub fn position(pty: &Pty) -> [i32; 3] {
    let top = pty.screen.lines().swap_remove(0);
    let words: Vec<&str> = top.split_whitespace().collect();
    [1, 3, 5].map(|word| words[word].parse().unwrap_or_else(|_| panic!("no position in {top:?}")))
}

/// Waits until the player has stood still for a while, and returns where.
pub fn rest(pty: &mut Pty) -> [i32; 3] {
    let mut last = None;
    pty.wait_until("the player to stand still", |pty| {
        pty.run_for(A_WHILE);
        last.replace(position(pty)) == Some(position(pty))
    });
    position(pty)
}

/// Sends what a keyboard does for a held key, until `is_done`. The key is still down afterwards.
pub fn hold(pty: &mut Pty, key: &str, mut is_done: impl FnMut(&Pty) -> bool) {
    pty.send(key);
    pty.run_for(Duration::from_millis(400));
    pty.wait_until("a held key to have its effect", |pty| {
        pty.send(key);
        pty.run_for(Duration::from_millis(20));
        is_done(pty)
    });
}

#[track_caller]
pub fn quit(mut pty: Pty) {
    pty.send("\x03");
    assert!(pty.wait_for_exit().success(), "{}", pty.screen.text());
    assert_eq!(pty.left_behind(), [""; 0]);
}
