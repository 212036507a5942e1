//! The server that the menu starts.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::thread::{self, JoinHandle};

use anyhow::{Result, ensure};

use super::{AccessPolicy, DEFAULT_PORT, Listener, Log, Server, join_command};
use crate::host::Roster;
use crate::runtime::LoopHandle;
use crate::sandbox::{DEFAULT_MAX_PLAYERS, ServerControl};
use crate::ui::{HostingOptions, HostingState, JoinInstructions};

/// Starts and stops a server from the menu. That server keeps no log, since the game has the terminal.
pub struct SshServerControl {
    handle: LoopHandle,
    saves: PathBuf,
    keys_file: PathBuf,
    open: Option<(Server, JoinInstructions)>,
    /// The threads that wait for the clients of closed servers to disconnect.
    closing: Vec<JoinHandle<()>>,
}

impl SshServerControl {
    pub fn new(handle: LoopHandle, saves: PathBuf, keys_file: PathBuf) -> Self {
        Self { handle, saves, keys_file, open: None, closing: Vec::new() }
    }
}

impl ServerControl for SshServerControl {
    fn open(&mut self, HostingOptions { is_public, guests }: HostingOptions, roster: Roster) -> Result<()> {
        let file = self.keys_file.display();
        ensure!(guests || self.keys_file.exists(), "Let anyone in, or put the players' public keys in {file}");
        let authorized_keys = (!guests).then(|| self.keys_file.clone());
        let policy = AccessPolicy { authorized_keys, operators: None, guests, max_players: DEFAULT_MAX_PLAYERS };
        let ip = if is_public { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
        let bind = |port| Listener::bind(SocketAddr::from((ip, port)), policy.read()?);
        let is_taken = |error: &anyhow::Error| {
            error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::AddrInUse)
        };
        let listener = match bind(DEFAULT_PORT) {
            Err(error) if is_taken(&error) => bind(0)?,
            bound => bound?,
        };
        let server = listener.serve(&self.saves, self.handle.clone(), roster, Log::default())?;
        let invitation =
            JoinInstructions { command: join_command(server.address), fingerprint: server.fingerprint.clone() };
        self.open = Some((server, invitation));
        Ok(())
    }

    fn close(&mut self) {
        self.closing.retain(|closing| !closing.is_finished());
        if let Some(open) = self.open.take() {
            self.closing.push(thread::spawn(move || drop(open)));
        }
    }

    fn state(&self) -> HostingState {
        let invitation = self.open.as_ref().map(|(_, invitation)| invitation.clone());
        HostingState { keys_file: self.keys_file.display().to_string(), invitation }
    }
}

impl Drop for SshServerControl {
    fn drop(&mut self) {
        for closing in self.closing.drain(..) {
            let _ = closing.join();
        }
    }
}
