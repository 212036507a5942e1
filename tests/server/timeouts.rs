//! What the server does when time passes: it drops slow and silent clients, autosaves, and goes to sleep.
//!
//! `tuxel serve` has no option for those times, so this program runs itself as a server with one of them changed.

use std::io::Read;
use std::time::Duration;

use rustix::process::Signal;
use tuxel::config::{ConfigFile, Settings};
use tuxel::host::{AUTOSAVE, Host, HostMode};
use tuxel::runtime::{MainLoop, ScreenStacks};
use tuxel::sandbox::Sandbox;
use tuxel::save::Saves;
use tuxel::server::limits::Timeouts;
use tuxel::server::{AccessPolicy, Listener, Log, join_command};

use crate::server::rig::{Rig, answering, command, flat_world};
use crate::support::operator::{FLAT, Operator};
use crate::support::rerun;
#[cfg(target_os = "linux")]
use crate::support::wait;

/// A shortened timeout still leaves `ssh` time to answer on a loaded machine.
const SHORT: Duration = Duration::from_secs(3);
const SHORT_AUTOSAVE: Duration = Duration::from_millis(300);

/// Serves as `tuxel serve --guests --operators operators` does, in the current folder, until it is killed.
#[test]
#[ignore = "the other tests here run it as their server"]
fn server_with_a_changed_time() {
    let Ok(change) = std::env::var("CHANGED_TIME") else { return };
    let policy =
        AccessPolicy { authorized_keys: None, operators: Some("operators".into()), guests: true, max_players: 8 };
    let mut listener = Listener::bind(([127, 0, 0, 1], 0).into(), policy.read().unwrap()).unwrap();
    let saves = Saves::locate(Some("saves".into()), Vec::new()).unwrap();
    let mut host = Host::create(&saves, "home", FLAT, HostMode::Live).unwrap();
    match change.as_str() {
        "short handshake" => listener.timeouts.handshake = SHORT,
        "short inactivity" => {
            listener.timeouts = Timeouts { inactivity: SHORT, keepalive: SHORT / 2, ..listener.timeouts }
        }
        "short autosave" => host.autosave_interval = SHORT_AUTOSAVE,
        "no autosave" => host.autosave_interval = Duration::from_secs(3600),
        other => panic!("there is no change called {other}"),
    }

    let (_log_guard, log) = Log::to_standard_error().unwrap();
    let main_loop = MainLoop::default();
    let server = listener.serve(saves.folder(), main_loop.handle(), host.roster.clone(), log).unwrap();
    println!("Join with: {}\nHost key: {}", join_command(server.address), server.fingerprint);
    let config = ConfigFile::locate(Some("config.toml".into())).unwrap();
    let mut sandbox = Sandbox::new(host, saves, config, Settings::default());
    sandbox.guest_limits.distance = 32;
    main_loop.run(&mut ScreenStacks::new(sandbox)).unwrap();
}

fn serving_with(change: &str) -> Rig {
    let mut rig = Rig::new();
    let mut server = std::process::Command::new(std::env::current_exe().unwrap());
    server.args(rerun("server::timeouts::server_with_a_changed_time"));
    rig.start(server.env("CHANGED_TIME", change).current_dir(rig.path(".")));
    rig
}

#[test]
fn the_default_times_are_those_in_the_manual() {
    let Timeouts { handshake, password, inactivity, keepalive, .. } = Timeouts::default();
    assert_eq!([handshake, handshake + password, keepalive, inactivity].map(|time| time.as_secs()), [30, 60, 45, 60]);
    assert_eq!([AUTOSAVE, flat_world().autosave_interval], [Duration::from_secs(30); 2]);
}

#[test]
fn a_handshake_that_never_ends_is_cut_off() {
    let rig = serving_with("short handshake");
    let (mut stream, _) = rig.connect();
    assert_eq!(stream.read_to_end(&mut Vec::new()).expect("gave up waiting for the server to hang up"), 0);
    rig.wait_for("log", "the handshake took over 3 seconds");
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn choosing_a_password_may_take_longer_than_a_handshake() {
    let rig = serving_with("short handshake");
    let mut kim = answering(&rig, "kim", &[], &["correct horse"]);
    // This connection began after kim's, so once it is cut off her time for a handshake has run out too.
    let _silent = rig.connect();
    rig.wait_for("log", "the handshake took over 3 seconds");
    kim.wait_for("again:");
    kim.send("correct horse\r");
    kim.wait_for("Esc menu");
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn a_client_that_answers_nothing_is_dropped_and_an_idle_player_is_not() {
    let rig = serving_with("short inactivity");
    let mut idle = rig.join("ann");
    let silent = rig.join("bob");
    silent.signal(Signal::STOP);
    idle.wait_for("bob left");
    command(&mut idle, "getblock 0 0 0", "bedrock");
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn the_server_autosaves_again_and_again() {
    let rig = serving_with("short autosave");
    let mut ann = rig.join("ann");
    // Joining starts one save at once, so only the later blocks prove an autosave.
    for block in ["stone", "dirt", "glass"] {
        ann.send(format!("/setblock 0 9 0 {block}\r"));
        ann.wait_until("an autosave", |_| {
            Operator::of(Host::read_only(&rig.saves(), "home").unwrap()).run("getblock 0 9 0") == block
        });
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs OpenSSH's client"]
fn a_server_that_everyone_has_left_does_not_even_wake() {
    let rig = serving_with("short autosave");
    drop(rig.join("ann"));
    rig.wait_for("log", "ann left");
    let context_switches = || -> Vec<String> {
        let threads = std::fs::read_dir(format!("/proc/{}/task", rig.pid().as_raw_nonzero())).unwrap();
        let status = threads.filter_map(|thread| std::fs::read_to_string(thread.ok()?.path().join("status")).ok());
        status.filter_map(|status| Some(status.split_once("\nvoluntary_ctxt")?.1.to_owned())).collect()
    };
    wait::until("every thread to sleep through the time of ten autosaves", || {
        let before = context_switches();
        assert!(!before.is_empty());
        !wait::holds_within(SHORT_AUTOSAVE * 10, || context_switches() != before)
    });
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn a_ban_is_saved_without_waiting_for_an_autosave() {
    let rig = serving_with("no autosave");
    let (mut ann, _bob) = (rig.join("ann"), rig.join("bob"));
    command(&mut ann, "ban bob", "Banned bob");
    ann.wait_until("the ban to be saved", |_| Host::read_only(&rig.saves(), "home").unwrap().roster.is_banned("bob"));
}
