//! The loop, its seats and the host.

mod allowance;
mod connection;
pub mod console;
mod door;
pub mod editing;
mod frames;
mod host;
mod local;
mod main_loop;
mod rules;
mod sandbox;
mod seat;
pub mod viewport;

pub use crate::save::LOCAL_PLAYER;
pub use allowance::{Allowance, Rate};
pub use door::Door;
pub use host::{AUTOSAVE, Creation, Credential, Host, Land, MOST_MEMBERS, Notice, PackChanges, Roster, Shape};
pub use local::play_locally;
pub use main_loop::{MOST_CATCH_UP, MainLoop};
pub use rules::{Activity, Moment, Occupant, Painter, Preferences, Request, Rules, SeatId, TICK};
pub use sandbox::{Ceiling, Doorman, NO_SERVER, Sandbox, USUAL_PLAYERS};
pub use seat::Seat;
