//! The blocks that are loaded, and their light.

mod block_entity;
mod chunk;
mod light;
mod map;
mod patch;
mod patch_index;

pub use block_entity::{BlockEntity, CHEST_SLOTS, Furnace, Sign, fullness_signal};
pub use chunk::{Chunk, ColumnMask, Light};
pub use map::{BlockWriter, Replaced, World};
pub use patch::{Patch, PendingTick, Run};
pub use patch_index::{Coverage, PatchIndex};
