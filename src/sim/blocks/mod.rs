//! Changing blocks, and telling those nearby. What each kind of block then does is in `behaviours`.
//!
//! A change updates the block itself and its six neighbours, and each may schedule a tick. A chunk is scanned only when
//! it becomes active.

mod circuits;
mod containers;
mod context;
mod demolition;
mod edits;
mod hooks;
mod placement;
mod schedule;
mod support;
mod updates;

pub(super) use circuits::MOVE_COST;
pub(super) use containers::is_unknown;
pub use containers::{joined_chest, with_loot_rolled};
pub use context::BlockContext;
pub use demolition::{Demolition, Spill};
pub use edits::Border;
pub(super) use hooks::{BlastResult, Footprint, Hooks, PushReaction, Traits, UseResult};
pub use hooks::{BlockSource, describe_block, shaped};
pub use placement::Placement;
pub(super) use placement::PlacementSite;
pub use schedule::{ScheduledTick, TickScheduler};
pub(super) use support::whole_block;
pub(super) use updates::BlockUpdates;
