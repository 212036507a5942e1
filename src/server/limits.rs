//! What one client may cost the server. `docs/hosting.md` lists these limits beside the game's own limits on a remote
//! seat.

use std::time::Duration;

use crate::screen::Size;
use crate::timing::Rate;

/// The most connections that are not playing: they are in their handshake, or are being told why they are refused.
pub const MAX_PENDING: usize = 128;
pub const MAX_PENDING_PER_ADDRESS: usize = 32;
pub const CONNECTIONS_PER_ADDRESS: Rate = Rate::per_second(1, 64);
/// Above this rate, new connections wait to be accepted. The rate also bounds how many addresses are remembered.
pub const CONNECTIONS: Rate = Rate::per_second(100, 200);
/// The rate of wrong passwords from one address.
pub const GUESSES_PER_ADDRESS: Rate = Rate { burst: 6, period: Duration::from_secs(20) };
/// The rate of wrong passwords for one name.
pub const GUESSES_PER_NAME: Rate = Rate { burst: 12, period: Duration::from_secs(60) };
/// The most keys that one connection may offer. An SSH agent offers every key that it has.
pub const MAX_KEYS_TRIED: usize = 20;
/// The rate of bytes of any kind from one client. A client that sends more is read more slowly.
pub const INPUT: Rate = Rate::per_second(16 << 10, 64 << 10);
/// The game uses at most this much of a client's window.
pub const MAX_WINDOW: Size = Size::new(320, 90);
/// The rate of log lines about refused connections.
pub const REFUSALS_LOGGED: Rate = Rate::per_second(1, 60);

/// How long the server waits for a client at each stage of a connection.
#[derive(Clone, Copy, Debug)]
pub struct Timeouts {
    /// The time from connecting to playing. People read a fingerprint and type a passphrase within it.
    pub handshake: Duration,
    /// The time added to the handshake for a guest who is asked to choose or type a password.
    pub password: Duration,
    /// A client that reads nothing, or answers nothing, for this long is disconnected.
    pub inactivity: Duration,
    /// A client that is silent for this long is sent a keepalive request. russh sends one even during login, which
    /// `ssh` takes for an error, so this is also the time limit for typing a password.
    pub keepalive: Duration,
    /// The time that a departing client has to take its last output.
    pub drain: Duration,
}

impl Default for Timeouts {
    fn default() -> Self {
        Self {
            handshake: Duration::from_secs(30),
            password: Duration::from_secs(30),
            inactivity: Duration::from_secs(60),
            keepalive: Duration::from_secs(45),
            drain: Duration::from_secs(2),
        }
    }
}
