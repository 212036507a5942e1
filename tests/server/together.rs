//! Playing together.

use std::time::Duration;

use rustix::process::Signal;

use crate::server::rig::{Rig, click, command, enter, parting, port_in};
use crate::support::pty::Window;

#[test]
#[ignore = "needs OpenSSH's client"]
fn two_players_see_each_other_and_each_others_blocks() {
    let mut rig = Rig::serving("--authorized-keys keys --operators operators");
    let (mut ann, mut bob) = (rig.join("ann"), rig.join("bob"));
    ann.wait_for("bob joined");
    command(&mut ann, "tp 0.5 4 -7.5 180 0", "z -8");
    bob.wait_until("ann's name over her head", |bob| bob.screen.lines()[4..13].iter().any(|row| row.contains("ann")));

    // The top line names the block that one looks at.
    command(&mut ann, "setblock 0 5 -4 oak_planks", "Oak Planks");
    bob.wait_until("ann's block", |bob| bob.screen.lines()[0].contains("Oak Planks"));
    bob.send("f");
    ann.wait_until("bob to dig it", |ann| {
        bob.run_for(Duration::from_millis(5));
        !ann.screen.lines()[0].contains("Oak Planks")
    });

    bob.send("thello there\r\t");
    ann.wait_for("<bob> hello there");
    bob.wait_for("8 blocks N");
    bob.send("\tm");
    bob.wait_for("@");
    bob.send("\x03");
    assert!(bob.wait_for_exit().success() && bob.left_behind().is_empty());
    ann.wait_for("bob left");
    assert!(rig.stop().success());
    assert!(rig.read("log").contains("bob joined from 127.0.0.1:") && rig.read("log").contains("bob left\n"));
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn sigterm_restores_every_terminal_and_a_returning_player_has_their_items() {
    let mut rig = Rig::serving("--guests --operators operators");
    let (mut ann, bob) =
        (rig.join("ann"), enter(rig.ssh("bob", &["bob"], ""), Window { releases: true, ..Window::default() }));
    ann.send("/give diamond 7\r");
    command(&mut ann, "tp 20.5 4 -30.5", "x 20 y 4 z -31");
    rig.signal(Signal::TERM);
    for mut player in [ann, bob] {
        assert!(player.wait_for_exit().success());
        assert_eq!(player.left_behind(), [""; 0]);
        assert!(player.screen.text().contains("tuxel: the server has stopped"));
    }
    assert!(rig.stop().success());

    rig.serve("--guests");
    let mut ann = rig.join("ann");
    ann.wait_for("x 20 y 4 z -31");
    command(&mut ann, "inventory", "diamond 7");
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn one_players_menu_stops_nobody_else() {
    let rig = Rig::serving("--guests");
    let mut ann = rig.join("ann");
    ann.send("\x1b");
    ann.wait_for("Resume");
    assert!(!ann.screen.text().contains("Worlds") && !ann.screen.text().contains("Play together"));
    let mut bob = rig.join("bob");
    bob.send("p");
    bob.wait_for("cannot be paused");
    bob.send("x");
    bob.wait_until("bob to walk", |bob| bob.screen.lines()[0].contains("z -"));
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn each_seat_has_its_own_size_and_glyphs() {
    let rig = Rig::serving("--guests");
    let mut plain = rig.ssh("ann", &["ann"], "-oSetEnv=LC_ALL=C");
    plain.env("TERM", "vt100");
    let (plain, mut wide) = (enter(plain, Window::default()), rig.join("bob"));
    assert!(plain.output.is_ascii() && !wide.output.is_ascii());
    for (columns, used) in [(120, 120), (500, 320)] {
        wide.resize(columns, 12);
        wide.wait_until("the new size", |wide| {
            (used - 3..=used).contains(
                &wide.screen.lines()[0].rfind("menu").map_or(0, |at| wide.screen.lines()[0][..at].chars().count() + 4),
            )
        });
    }
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn a_running_game_is_opened_and_closed_from_the_menu() {
    let mut rig = Rig::new();
    let mut host = enter(rig.tuxel("play home --terrain flat --distance 32 --fps 10"), Window::default());
    host.send("\x1b");
    click(&mut host, "Play together");
    click(&mut host, "Open the game");
    host.wait_for("Let anyone in");
    click(&mut host, "listed keys");
    click(&mut host, "Open the game");
    host.wait_for("NAME@127.0.0.1");
    rig.port = port_in(&host.screen.text());

    let bob = rig.join("bob");
    click(&mut host, "Close the game to others");
    assert!(parting(bob).contains("the host has closed the game"));
    click(&mut host, "Open the game");
    host.wait_for("NAME@127.0.0.1");
    rig.port = port_in(&host.screen.text());
    let mut bob = rig.join("bob");
    host.send("\x03");
    assert!(bob.wait_for_exit().success() && host.wait_for_exit().success());
    assert!(bob.left_behind().is_empty() && rig.exec("members").starts_with("bob player"));
}
