//! The blocks that are loaded, and their light.

mod chunk;
mod fixture;
mod joins;
mod light;
mod map;
mod patch;
mod patch_index;
pub mod wiring;

pub use chunk::{Chunk, ColumnMask, Light};
pub use fixture::{CHEST_SLOTS, Fixture, Furnace, Sign, fullness_signal};
pub use joins::{joined, joined_towards};
pub use map::{Edit, Replaced, World};
pub use patch::{Patch, PendingUpdate, Run};
pub use patch_index::{Coverage, PatchIndex};
