//! Starting and stopping, and connections that never become players.

use std::fs;
use std::io::{Read, Write};
use std::net::IpAddr;
use std::os::unix::fs::PermissionsExt;
use std::time::{Duration, Instant};

use tuxel::server::{ConnectionLimiter, join_command, limits};

use crate::server::rig::{Rig, complaint};
use crate::support::wait;

fn failure(rig: &Rig, options: &str) -> String {
    let output = wait::output(&mut rig.tuxel(&format!("serve other {options}")));
    assert_eq!(output.status.code(), Some(1));
    complaint(&output)
}

#[test]
fn it_says_why_it_will_not_start_and_creates_nothing() {
    let rig = Rig::serving("--guests");
    fs::write(rig.path("empty"), "# nobody yet\n").unwrap();
    fs::write(rig.path("wide"), b"\xff\xfes\0s\0h\0").unwrap();
    for (options, cause) in [
        ("", "--authorized-keys FILE"),
        ("--authorized-keys missing", "keys in missing"),
        ("--authorized-keys empty", "no keys in empty"),
        ("--authorized-keys wide", "UTF-16"),
        ("--guests --operators ann", "line 1: this is a private key"),
        ("--guests", "cannot listen on 127.0.0.1"),
    ] {
        let failure = failure(&rig, &format!("--listen 127.0.0.1:{} {options}", rig.port));
        assert!(failure.contains(cause), "{failure}");
    }
    assert!(!rig.path("saves/other").exists());
}

#[test]
fn the_host_key_is_made_once_and_is_its_owners_alone() {
    let mut rig = Rig::serving("--authorized-keys keys");
    let (path, first) = (rig.path("saves/.ssh_host_key"), rig.read("out"));
    assert!(first.contains(&format!("Join with: ssh -p {} NAME@127.0.0.1\n", rig.port)));
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
    assert!(rig.stop().success() && rig.read("log").contains("saved \"home\" and stopped"));

    rig.serve("--guests");
    assert_eq!(rig.read("out").lines().last(), first.lines().last());
    fs::set_permissions(&path, fs::Permissions::from_mode(0o644)).unwrap();
    assert!(failure(&rig, "--guests --terrain flat --listen 127.0.0.1:0").contains("chmod 600"));
}

#[test]
fn the_join_command_leaves_out_the_usual_port() {
    assert_eq!(join_command("[::1]:22".parse().unwrap()), "ssh NAME@::1");
}

#[test]
fn silent_connections_are_limited_and_do_not_hold_up_stopping() {
    let mut rig = Rig::serving("--guests");
    let silent: Vec<_> = (0..limits::MAX_PENDING_PER_ADDRESS).map(|_| rig.connect()).collect();
    assert!(silent.iter().all(|(_, greeting)| greeting == "SSH-2.0-tuxel\r\n"));
    assert_eq!(rig.connect().1, "tuxel: too many are connecting from this address\r\n");
    assert!(rig.stop().success());
}

/// OpenSSH 10.1 warns of a server with no post-quantum key exchange.
#[test]
fn it_offers_a_post_quantum_key_exchange() {
    let rig = Rig::serving("--guests");
    let (mut stream, mut offer) = (rig.connect().0, [0; 100]);
    stream.get_mut().write_all(b"SSH-2.0-test\r\n").unwrap();
    stream.read_exact(&mut offer).expect("gave up waiting for the server's key exchange offer");
    assert!(String::from_utf8_lossy(&offer).contains("mlkem768x25519-sha256"));
}

#[test]
fn pending_connections_are_limited_for_each_network_and_in_all() {
    let (mut limiter, now) = (ConnectionLimiter::default(), Instant::now());
    let address = |network: u16, host: u16| IpAddr::from([0x2001, 0xdb8, 0, network, 0, 0, 0, host]);
    let admitted = (0..1000).filter(|&host| limiter.admit(address(0, host), now).is_ok()).count();
    assert_eq!(admitted, limits::CONNECTIONS_PER_ADDRESS.burst as usize);
    assert!(limiter.admit(address(0, 0), now + Duration::from_secs(1)).is_ok());

    let mut permits: Vec<_> = (1..1000).filter_map(|network| limiter.admit(address(network, 0), now).ok()).collect();
    assert_eq!(permits.len(), limits::MAX_PENDING);
    permits.pop();
    assert!(limiter.admit(address(2000, 0), now).is_ok());
}
