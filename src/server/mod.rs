//! Playing together over SSH. Each connection becomes one more seat of the loop. `docs/hosting.md` is its manual.
//!
//! All connections share one thread, which only encrypts and passes bytes on.

pub mod authorized_keys;
mod client;
mod control;
mod gate;
mod host_key;
mod invitation;
pub mod limits;
mod link;
mod lobby;
mod log;
mod passwords;
mod throttle;
mod visit;

use std::io::Write;
use std::net::{SocketAddr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use russh::keys::PrivateKey;
use russh::server::Config;
use russh::{MethodKind, SshId};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

pub use self::control::SshServerControl;
use self::gate::Gate;
pub use self::gate::{Admission, GuestList};
pub use self::invitation::join_command;
pub use self::lobby::Lobby;
pub use self::log::Log;
pub use self::passwords::Guesses;
use self::visit::Reception;
use crate::host::Roster;
use crate::runtime::LoopHandle;
use crate::timing::TokenBucket;

const USUAL_PORT: u16 = 2222;
/// In the folder of worlds, so that clients see one key at one address whichever world is served.
const HOST_KEY: &str = ".ssh_host_key";
/// How long to wait after failing to accept, as when there are no file descriptors left.
const ACCEPT_PAUSE: Duration = Duration::from_millis(250);

/// A socket that is bound, and not yet answered.
pub struct Listener {
    socket: TcpListener,
    list: GuestList,
}

/// Dropping it sends every client away, and waits a moment for them to take their last output. That needs the loop to
/// be running on another thread, or to have ended.
pub struct Server {
    pub address: SocketAddr,
    /// Of the host key.
    pub fingerprint: String,
    gate: Arc<Gate>,
    closing: watch::Sender<bool>,
    thread: Option<JoinHandle<()>>,
}

impl Listener {
    pub fn bind(address: SocketAddr, list: GuestList) -> Result<Self> {
        let socket = TcpListener::bind(address).with_context(|| format!("cannot listen on {address}"))?;
        socket.set_nonblocking(true)?;
        Ok(Self { socket, list })
    }

    /// Starts bringing players to `handle`. The host key is kept in the folder `saves`.
    pub fn serve(self, saves: &Path, handle: LoopHandle, roster: Roster, log: Log) -> Result<Server> {
        let key = host_key::obtain(&saves.join(HOST_KEY))?;
        let (address, fingerprint) = (self.socket.local_addr()?, authorized_keys::fingerprint(key.public_key()));
        let (gate, closing) = (Arc::new(Gate::new(self.list, handle, roster, log)), watch::Sender::new(false));
        let reception =
            Reception { config: Arc::new(config(key)), gate: Arc::clone(&gate), closing: closing.subscribe() };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let socket = runtime.block_on(async { tokio::net::TcpListener::from_std(self.socket) })?;
        let thread =
            thread::Builder::new().name("ssh".into()).spawn(move || runtime.block_on(listen(socket, reception)))?;
        Ok(Server { address, fingerprint, gate, closing, thread: Some(thread) })
    }
}

impl Server {
    /// Something that any thread can call to have the files of keys read again.
    pub fn reloader(&self) -> impl Fn() + Send + Sync + use<> {
        let gate = Arc::downgrade(&self.gate);
        move || {
            let Some(gate) = gate.upgrade() else { return };
            match gate.reload() {
                Ok(count) => gate.log.write(format!("read the keys again: there are {count}")),
                Err(error) => gate.log.write(format!("{error:#}; the keys stay as they were")),
            }
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.closing.send_replace(true);
        self.thread.take().map(JoinHandle::join);
    }
}

fn config(key: PrivateKey) -> Config {
    let mut config = Config::default();
    config.server_id = SshId::Standard("SSH-2.0-tuxel".into());
    config.keys = vec![key];
    config.methods = [MethodKind::PublicKey, MethodKind::KeyboardInteractive][..].into();
    // Which names have a password is no secret, and guessing one is slowed down in `passwords`.
    config.auth_rejection_time = Duration::ZERO;
    config.max_auth_attempts = limits::KEYS_TRIED + 4;
    config.window_size = limits::INPUT.burst;
    config.max_channels = 4;
    config.event_buffer_size = 2;
    config.inactivity_timeout = Some(limits::SILENCE);
    config.keepalive_interval = Some(limits::KEEPALIVE);
    config.keepalive_max = 1;
    config
}

async fn listen(socket: tokio::net::TcpListener, reception: Reception) {
    let (mut lobby, mut visits) = (Lobby::default(), JoinSet::new());
    let (mut connecting, mut closing) = (TokenBucket::new(limits::CONNECTING), reception.closing.clone());
    let accept = async {
        loop {
            match socket.accept().await {
                Ok((stream, address)) => match lobby.enter(address.ip(), Instant::now()) {
                    Ok(ticket) => _ = visits.spawn(reception.clone().receive(stream, address, ticket)),
                    Err(refusal) => {
                        // SSH allows lines of text before its own, and `ssh -v` shows them.
                        let _ = stream.into_std().and_then(|mut stream| write!(stream, "tuxel: {refusal}\r\n"));
                        reception.gate.log_refusal(address, refusal);
                    }
                },
                Err(error) => {
                    reception.gate.log_refusal("a connection", error);
                    sleep(ACCEPT_PAUSE).await;
                }
            }
            while visits.try_join_next().is_some() {}
            connecting.spend(1, Instant::now());
            sleep(connecting.wait(Instant::now())).await;
        }
    };
    tokio::select! {
        () = accept => {}
        _ = closing.wait_for(|&closing| closing) => {}
    }
    drop(socket);
    reception.gate.clear();
    let _ = timeout(limits::FAREWELL * 2, async { while visits.join_next().await.is_some() {} }).await;
}
