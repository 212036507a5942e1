//! Playing together over SSH. Each connection becomes one more seat of the loop. The manual is `docs/hosting.md`.
//!
//! All connections share one thread, which only encrypts and passes bytes on.

mod access;
pub mod authorized_keys;
mod client;
mod connection;
mod connection_limiter;
mod control;
pub mod host_key;
mod invitation;
pub mod limits;
mod link;
mod log;
mod login;
pub mod passwords;
mod throttle;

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

use self::access::AccessControl;
pub use self::access::{AccessPolicy, AllowList};
use self::connection::ConnectionContext;
pub use self::connection_limiter::ConnectionLimiter;
pub use self::control::SshServerControl;
pub use self::invitation::join_command;
use self::limits::Timeouts;
pub use self::log::Log;
use crate::host::Roster;
use crate::runtime::LoopHandle;
use crate::timing::TokenBucket;

const DEFAULT_PORT: u16 = 2222;
/// The host key's file. It is in the saves folder, so that clients see the same key whichever world is served.
const HOST_KEY: &str = ".ssh_host_key";
/// How long to wait after failing to accept, as when there are no file descriptors left.
const ACCEPT_PAUSE: Duration = Duration::from_millis(250);

/// A bound socket that does not accept connections yet.
pub struct Listener {
    pub timeouts: Timeouts,
    socket: TcpListener,
    list: AllowList,
}

/// A running server. Dropping it disconnects every client, and waits a moment for them to take their last output. The
/// loop must then be running on another thread, or have ended.
pub struct Server {
    pub address: SocketAddr,
    /// The host key's fingerprint.
    pub fingerprint: String,
    access: Arc<AccessControl>,
    closing: watch::Sender<bool>,
    thread: Option<JoinHandle<()>>,
}

impl Listener {
    pub fn bind(address: SocketAddr, list: AllowList) -> Result<Self> {
        let socket = TcpListener::bind(address).with_context(|| format!("cannot listen on {address}"))?;
        socket.set_nonblocking(true)?;
        Ok(Self { timeouts: Timeouts::default(), socket, list })
    }

    /// Starts accepting connections, and seats their players in the loop of `handle`. The host key is kept in the
    /// folder `saves`.
    pub fn serve(self, saves: &Path, handle: LoopHandle, roster: Roster, log: Log) -> Result<Server> {
        let key = host_key::read_or_create(&saves.join(HOST_KEY))?;
        let address = self.socket.local_addr()?;
        let fingerprint = authorized_keys::fingerprint(key.public_key());
        let access = Arc::new(AccessControl::new(self.list, handle, roster, log));
        let closing = watch::Sender::new(false);
        let context = ConnectionContext {
            config: Arc::new(config(key, self.timeouts)),
            timeouts: self.timeouts,
            access: Arc::clone(&access),
            closing: closing.subscribe(),
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let socket = runtime.block_on(async { tokio::net::TcpListener::from_std(self.socket) })?;
        let thread =
            thread::Builder::new().name("ssh".into()).spawn(move || runtime.block_on(listen(socket, context)))?;
        Ok(Server { address, fingerprint, access, closing, thread: Some(thread) })
    }
}

impl Server {
    /// Returns a function that reads the key files again. Any thread can call it.
    pub fn reloader(&self) -> impl Fn() + Send + Sync + use<> {
        let access = Arc::downgrade(&self.access);
        move || {
            let Some(access) = access.upgrade() else { return };
            match access.reload() {
                Ok(count) => access.log.write(format!("read the keys again: there are {count}")),
                Err(error) => access.log.write(format!("{error:#}; the keys stay as they were")),
            }
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.closing.send_replace(true);
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

fn config(key: PrivateKey, timeouts: Timeouts) -> Config {
    let mut config = Config::default();
    config.server_id = SshId::Standard("SSH-2.0-tuxel".into());
    config.keys = vec![key];
    config.methods = [MethodKind::PublicKey, MethodKind::KeyboardInteractive][..].into();
    // Rejections need no delay: which names have a password is no secret, and `passwords` limits the rate of guesses.
    config.auth_rejection_time = Duration::ZERO;
    config.max_auth_attempts = limits::MAX_KEYS_TRIED + 4;
    config.window_size = limits::INPUT.burst;
    config.max_channels = 4;
    config.event_buffer_size = 2;
    config.inactivity_timeout = Some(timeouts.inactivity);
    config.keepalive_interval = Some(timeouts.keepalive);
    config.keepalive_max = 1;
    config
}

async fn listen(socket: tokio::net::TcpListener, context: ConnectionContext) {
    let mut limiter = ConnectionLimiter::default();
    let mut connections = JoinSet::new();
    let mut accept_rate = TokenBucket::new(limits::CONNECTIONS);
    let mut closing = context.closing.clone();
    let accept = async {
        loop {
            match socket.accept().await {
                Ok((stream, address)) => match limiter.admit(address.ip(), Instant::now()) {
                    Ok(permit) => {
                        connections.spawn(context.clone().run(stream, address, permit));
                    }
                    Err(refusal) => {
                        // SSH allows lines of text before its version line, and `ssh -v` shows them.
                        let _ = stream.into_std().and_then(|mut stream| write!(stream, "tuxel: {refusal}\r\n"));
                        context.access.log_refusal(address, refusal);
                    }
                },
                Err(error) => {
                    context.access.log_refusal("a connection", error);
                    sleep(ACCEPT_PAUSE).await;
                }
            }
            while connections.try_join_next().is_some() {}
            accept_rate.spend(1, Instant::now());
            sleep(accept_rate.wait(Instant::now())).await;
        }
    };
    tokio::select! {
        () = accept => {}
        _ = closing.wait_for(|&closing| closing) => {}
    }
    drop(socket);
    context.access.dismiss_all();
    let _ = timeout(context.timeouts.drain * 2, async { while connections.join_next().await.is_some() {} }).await;
}
