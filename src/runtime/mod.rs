//! The loop, its seats, frame pacing, and each seat's stack of screens. It knows no game: a game is a [`Screen`].

mod connection;
mod frames;
mod handle;
mod local;
mod main_loop;
mod screen;
mod seat;
mod stacks;

pub use handle::LoopHandle;
pub use local::play_locally;
pub use main_loop::{MAX_CATCH_UP, MainLoop};
pub use screen::{DrawJob, FrameTime, LoopActivity, LoopRequest, Occupant, Preferences, Screen, SeatId, Transition};
pub use seat::Seat;
pub use stacks::ScreenStacks;
