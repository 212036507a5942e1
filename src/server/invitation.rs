//! The command with which other players join the server.

use std::net::SocketAddr;
use std::process::Command;

/// The `ssh` command that joins a server that listens on `address`.
pub fn join_command(address: SocketAddr) -> String {
    let machine = if address.ip().is_unspecified() { machine_name() } else { address.ip().to_string() };
    match address.port() {
        22 => format!("ssh NAME@{machine}"),
        port => format!("ssh -p {port} NAME@{machine}"),
    }
}

fn machine_name() -> String {
    let printed = Command::new("hostname").output().ok().and_then(|output| String::from_utf8(output.stdout).ok());
    let name = printed.map(|name| name.trim().to_owned());
    name.filter(|name| !name.is_empty() && !name.contains(char::is_control)).unwrap_or_else(|| "THIS_MACHINE".into())
}
