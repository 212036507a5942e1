//! What one client may cost the server. `docs/hosting.md` lists these beside the game's own limits on a remote seat.

use std::time::Duration;

use crate::screen::Size;
use crate::timing::Rate;

/// Connections that are not playing: still in their handshake, or being told why not.
pub const WAITING: usize = 128;
pub const WAITING_PER_ADDRESS: usize = 32;
pub const CONNECTING_PER_ADDRESS: Rate = Rate::per_second(1, 64);
/// Past this, connections wait to be accepted. That also bounds how many addresses are remembered.
pub const CONNECTING: Rate = Rate::per_second(100, 200);
/// From connecting to playing. People read a fingerprint and type a passphrase within it.
pub const HANDSHAKE: Duration = Duration::from_secs(30);
/// So much more is allowed for choosing or typing a password.
pub const PASSWORD_TIME: Duration = Duration::from_secs(30);
/// Wrong passwords.
pub const GUESSES_PER_ADDRESS: Rate = Rate { burst: 6, period: Duration::from_secs(20) };
pub const GUESSES_PER_NAME: Rate = Rate { burst: 12, period: Duration::from_secs(60) };
/// An agent offers every key that it has.
pub const KEYS_TRIED: usize = 20;
/// Bytes of any kind from one client. Past it, they are read more slowly.
pub const INPUT: Rate = Rate::per_second(16 << 10, 64 << 10);
/// Of a larger window, only this much is used.
pub const WINDOW: Size = Size::new(320, 90);
/// A client that takes nothing, or answers nothing, for this long is dropped.
pub const SILENCE: Duration = Duration::from_secs(60);
/// After this long a silent client is asked for a sign of life. russh asks even during login, which `ssh` takes for an
/// error, so it is also the time that there is for typing a password.
pub const KEEPALIVE: Duration = Duration::from_secs(45);
/// How long a client is given to take its last output.
pub const FAREWELL: Duration = Duration::from_secs(2);
/// Log lines about those who did not get in.
pub const REFUSALS_LOGGED: Rate = Rate::per_second(1, 60);
