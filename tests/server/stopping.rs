//! Stopping a server that cannot save.

use std::fs;
use std::time::Duration;

use rustix::process::Signal;

use crate::server::rig::{Rig, command};
use crate::support::pty::Pty;

/// Its operator has made a change, and then the disk has gone.
fn unable_to_save() -> (Rig, Pty) {
    let rig = Rig::serving("--guests --operators operators");
    let mut ann = rig.join("ann");
    ann.send("\x13");
    ann.wait_for("Saved");
    fs::rename(rig.path("saves"), rig.path("unplugged")).unwrap();
    command(&mut ann, "setblock 0 9 0 stone", "Changed 1 block");
    (rig, ann)
}

fn plug_in(rig: &Rig) {
    fs::rename(rig.path("unplugged"), rig.path("saves")).unwrap();
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn ctrl_c_is_refused_while_nothing_can_be_saved() {
    let (mut rig, mut ann) = unable_to_save();
    rig.signal(Signal::INT);
    rig.wait_for("log", "Not saved");
    command(&mut ann, "setblock 0 10 0 dirt", "Changed 1 block");
    plug_in(&rig);
    ann.run_for(Duration::from_millis(1100));
    rig.signal(Signal::INT);
    assert!(rig.wait().success());
    assert_eq!(rig.exec("count 0 9 0 0 10 0"), "2\n");
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn sigterm_ends_it_with_the_changes_on_another_disk() {
    let (mut rig, _ann) = unable_to_save();
    assert_eq!(rig.stop().code(), Some(1));
    assert!(rig.read("log").contains(&format!("The changes are in {}", rig.path("data").display())));
    plug_in(&rig);
    assert_eq!(rig.exec("getblock 0 9 0"), "stone\n");
}
