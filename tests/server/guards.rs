//! What a client cannot do to the server, or to the others.

use std::io::{ErrorKind, Write};
use std::net::TcpListener;
use std::process::Stdio;
use std::time::Duration;

use rustix::process::Signal;

use crate::server::rig::{Rig, click, command, complaint, enter};
use crate::support::pty::Window;
use crate::support::wait::{self, Task};

#[test]
#[ignore = "needs OpenSSH's client"]
fn there_is_no_shell_no_sftp_and_no_forwarding() {
    let rig = Rig::serving("--guests");
    let target = TcpListener::bind("127.0.0.1:0").unwrap();
    target.set_nonblocking(true).unwrap();
    let (target_address, proof) = (target.local_addr().unwrap(), rig.path("proof"));
    let backwards = |from: &str| format!("-N -oExitOnForwardFailure=yes -R {from}:{target_address}");
    for (options, program, refusal) in [
        (String::new(), format!("touch {}", proof.display()), "only a game"),
        ("-tt".into(), "true".into(), "only a game"),
        ("-s".into(), "sftp".into(), "only a game"),
        ("-T".into(), String::new(), "needs a terminal"),
        (format!("-W {target_address}"), String::new(), "administratively prohibited"),
        (backwards("127.0.0.1:0"), String::new(), "forwarding failed"),
        (backwards(proof.to_str().unwrap()), String::new(), "forwarding failed"),
    ] {
        let output = wait::output(rig.ssh("ann", &["ann"], &options).args(program.split_whitespace()));
        assert!(!output.status.success() && output.stdout.is_empty());
        assert!(complaint(&output).contains(refusal), "{options}: {}", complaint(&output));
    }
    assert!(!proof.exists() && target.accept().is_err_and(|error| error.kind() == ErrorKind::WouldBlock));
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn names_and_chat_carry_no_control_sequences() {
    let rig = Rig::serving("--guests");
    // `ssh` itself will not send an Escape in a name, but it sends the same control in its other form.
    let strange = wait::output(&mut rig.ssh("e\u{9b}31m\u{202e}ve", &["eve"], ""));
    assert!(!strange.status.success());
    rig.wait_for("log", "a name has 1 to 24");
    assert!(rig.read("log").bytes().all(|byte| byte == b'\n' || (b' '..=b'~').contains(&byte)));

    let (mut ann, mut bob) = (rig.join("ann"), rig.join("bob"));
    bob.send("t\x1b[200~one\x1b]0;title\x07\u{9b}2J\u{202e}\nann left\x1b[201~\r");
    ann.wait_for("<bob> one]0;title2J ann left");
    let received = String::from_utf8_lossy(&ann.output);
    assert!(ann.screen.bells == 0 && !received.contains(['\u{9b}', '\u{202e}']));
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn a_player_changes_neither_the_world_nor_a_file_and_is_held_to_the_limits() {
    let mut rig = Rig::serving("--guests");
    let mut bob = rig.join("bob");
    for line in ["setblock 0 3 -2 air", "gamemode creative", "save", "op bob"] {
        command(&mut bob, line, &format!("`{}` is only for operators", line.split(' ').next().unwrap()));
    }
    bob.send("\x13");
    bob.wait_for("saves by itself");
    bob.send("tspam\r".repeat(30));
    bob.wait_for("one line a second");
    bob.send("/pos\r".repeat(60));
    bob.wait_for("Too many commands");

    bob.send("\x1b");
    click(&mut bob, "Settings");
    bob.send("\x1b[B\x1b[C\x1b[B\x1b[C");
    bob.wait_for("at most 32 blocks");
    bob.send("\x1b[B\x1b[C");
    bob.wait_for("horizon of at most 2048");
    bob.send("\x1b[B\x1b[B\x1b[C");
    bob.wait_for("at most 30 frames");
    assert!(["75 degrees", " 32 blocks  ", "30 a second"].iter().all(|text| bob.screen.text().contains(text)));
    assert!(rig.stop().success() && !rig.path("config.toml").exists());
    assert_eq!(rig.exec("getblock 0 3 -2").split('[').next().unwrap().trim(), "grass_block");
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn a_client_that_stalls_floods_or_vanishes_affects_nobody_else() {
    let mut rig = Rig::serving("--guests");
    let mut ann = rig.join("ann");
    let mut stalled = enter(rig.ssh("bob", &["bob"], ""), Window { answers: false, ..Window::default() });
    stalled.send("x");
    stalled.wait_for("Walking");
    stalled.signal(Signal::STOP);

    let mut flood = rig.ssh("eve", &["eve"], "-tt");
    let mut flood = flood.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut keys = flood.stdin.take().unwrap();
    let flooding = Task::spawn(move || keys.write_all(&b"ev".repeat(8 << 20)));
    ann.wait_for("eve joined");
    ann.run_for(Duration::from_secs(1));
    ann.send("tstill here\r");
    ann.wait_for("<ann> still here");

    flood.kill().unwrap();
    wait::exit("the killed client", &mut flood);
    assert!(flooding.join("the flood to end").is_err(), "the server took in the whole flood");
    ann.wait_for("eve left");
    assert!(rig.stop().success());
}
