//! Changing blocks, and telling those nearby. What each kind of block then does is in `behaviours`.
//!
//! A change sends block updates and shape updates to the neighbours, and each may schedule a tick. A column is scanned
//! only when it becomes active.

mod bodies;
mod changes;
mod containers;
mod context;
mod demolition;
mod edits;
mod game_ticks;
mod hooks;
mod interior;
mod placement;
mod readings;
mod schedule;
mod structure;
mod support;
mod timers;
mod transfers;
mod updates;
mod wires;

pub(super) use bodies::Footprint;
pub(super) use changes::Notify;
pub(super) use containers::is_unknown;
pub use containers::{ContainerId, joined_chest, with_loot_rolled};
pub use context::BlockContext;
pub use demolition::{Demolition, Spill};
pub use edits::Border;
pub use game_ticks::MACHINE_BUDGET;
pub(super) use hooks::{BlastResult, Hooks, ItemOutcome, Traits, UseResult};
pub use hooks::{BlockSource, describe_block, shaped};
pub use placement::Placement;
pub(super) use placement::PlacementSite;
pub(super) use readings::{fullness, usual_reading};
pub use schedule::{ScheduledTick, TickScheduler};
pub(super) use support::{is_held, whole_block};
pub(super) use updates::BlockUpdates;
