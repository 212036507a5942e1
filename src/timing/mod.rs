//! The tick rate, and the token bucket that every rate limit is made of.

mod token_bucket;

use std::time::Duration;

pub use token_bucket::{Rate, TokenBucket};

pub const TICKS_PER_SECOND: u32 = 60;
/// The game time that one tick stands for.
pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
