//! The loop, its seats and the host.

mod connection;
pub mod console;
pub mod editing;
mod frames;
mod handle;
mod host;
mod local;
mod main_loop;
mod rules;
mod sandbox;
mod seat;
mod token_bucket;
pub mod viewport;

pub use crate::save::LOCAL_PLAYER;
pub use handle::LoopHandle;
pub use host::{AUTOSAVE, Creation, Credential, Host, Land, MAX_MEMBERS, Notice, PackChanges, Roster, Shape};
pub use local::play_locally;
pub use main_loop::{MAX_CATCH_UP, MainLoop};
pub use rules::{Activity, Moment, Occupant, Painter, Preferences, Request, Rules, SeatId, TICK};
pub use sandbox::{GuestLimits, NO_SERVER, Sandbox, ServerControl, USUAL_PLAYERS};
pub use seat::Seat;
pub use token_bucket::{Rate, TokenBucket};
