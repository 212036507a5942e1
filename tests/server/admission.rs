//! Who gets in, under which name, and who is sent away.

use std::fs;
use std::process::Command;

use rustix::process::Signal;
use tuxel::host::Credential;

use crate::server::rig::{Rig, command, flat_world, parting, public_line};
use crate::support::wait;

#[test]
fn a_name_is_plain_and_belongs_to_its_first_key_in_any_case() {
    let roster = flat_world().roster;
    let [first, second] = ["first", "second"].map(|key| Credential::Key(key.into()));
    for name in ["", "PLAYER", "a b", "a\x1b[2J", "аnn", "-o", "../x", "a:b", &"a".repeat(25)] {
        let refusal = roster.claim(name, &first).unwrap_err().to_string();
        assert!(!refusal.contains(char::is_control));
    }
    assert!(roster.check("ann.b", Some("second")).is_ok(), "asking binds nothing");
    assert_eq!([roster.claim("Ann.B", &first).unwrap(), roster.claim("ann.b", &first).unwrap()], ["Ann.B"; 2]);
    assert!(
        roster.claim("ANN.B", &second).is_err() && roster.claim("Ann.B", &Credential::Password("x".into())).is_err()
    );
    assert_eq!(roster.members().len(), 1);
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn a_wrong_key_is_refused() {
    let rig = Rig::serving("--authorized-keys keys");
    let refusal = rig.refusal("eve", &["eve"]);
    assert!(refusal.contains("your key is not on this server's list") && refusal.contains("Permission denied"));
    assert!(rig.refusal("eve", &[]).contains("you offered none"));
    rig.wait_for("log", "refused \"eve\" from 127.0.0.1:");
    rig.join_as("eve", &["eve", "bob"]);
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn rsa_and_ecdsa_keys_get_in() {
    let mut rig = Rig::new();
    for kind in ["rsa", "ecdsa"] {
        let made =
            wait::output(Command::new("ssh-keygen").args(["-q", "-N", "", "-t", kind, "-f"]).arg(rig.path(kind)));
        assert!(made.status.success());
    }
    rig.serve("--authorized-keys rsa.pub --operators ecdsa.pub");
    let (mut first, _second) = (rig.join("rsa"), rig.join("ecdsa"));
    first.wait_for("ecdsa joined");
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn a_name_stays_with_its_key_across_a_restart() {
    let mut rig = Rig::serving("--guests");
    // With only the public half of a key, `ssh` offers it and then cannot sign.
    fs::write(rig.path("stolen.pub"), public_line("eve")).unwrap();
    let unproven = wait::output(&mut rig.ssh("ann", &["stolen.pub"], "-oBatchMode=yes"));
    assert!(!unproven.status.success());
    drop(rig.join("ann"));
    assert!(rig.stop().success());

    rig.serve("--guests");
    for keys in [&["eve"][..], &[]] {
        assert!(rig.refusal("ANN", keys).contains("the name ann belongs to another key"));
    }
    assert!(rig.refusal("Player", &["eve"]).contains("kept for the host"));
    let mut ann = rig.join_as("Ann", &["eve", "ann"]);
    ann.send("thello\r");
    ann.wait_for("<ann> hello");
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn a_full_server_still_lets_a_key_take_its_own_seat_over() {
    let rig = Rig::serving("--guests --max-players 1");
    let first = rig.join("ann");
    assert!(rig.refusal("bob", &["bob"]).contains("the server is full"));
    let mut second = rig.join("ann");
    assert!(parting(first).contains("you have joined from somewhere else"));
    second.send("\x03");
    assert!(second.wait_for_exit().success());
    rig.join_as("bob", &["eve"]);
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn operators_kick_ban_pardon_and_appoint() {
    let mut rig = Rig::serving("--guests --operators operators");
    let (mut ann, mut bob) = (rig.join("ann"), rig.join("bob"));
    command(&mut bob, "kick ann", "only for operators");
    ann.send("/kick BOB mind the crops\r");
    assert!(parting(bob).contains("you were kicked by ann: mind the crops"));

    let bob = rig.join("bob");
    ann.send("/ban bob\r");
    assert!(parting(bob).contains("you were banned by ann"));
    assert!(rig.refusal("bob", &[]).contains("banned") && rig.refusal("robert", &["bob"]).contains("banned"));
    command(&mut ann, "pardon bob", "bob may join again");
    command(&mut ann, "op bob", "bob is now an operator");
    command(&mut ann, "deop ann", "--operators");
    assert!(rig.stop().success());
    let members = rig.exec("members");
    assert!(members.contains("ann player SHA256:") && members.contains("bob operator SHA256:"), "{members}");

    rig.exec("release bob");
    rig.serve("--guests");
    command(&mut rig.join_as("bob", &["eve"]), "give stone", "only for operators");
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn a_hang_up_reads_the_keys_again() {
    let rig = Rig::serving("--authorized-keys keys");
    let bob = rig.join("bob");
    fs::write(rig.path("keys"), "nonsense").unwrap();
    rig.signal(Signal::HUP);
    rig.wait_for("log", "the keys stay as they were");
    fs::write(rig.path("keys"), public_line("eve")).unwrap();
    rig.signal(Signal::HUP);
    assert!(parting(bob).contains("no longer on this server's list"));
    rig.join("eve");
}
