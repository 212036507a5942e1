//! The blocks that are loaded, and their light.

mod biome_map;
mod block_entity;
mod change_log;
mod chunk;
mod column;
mod column_builder;
mod kept_entity;
mod light;
mod map;
mod outline;
mod paletted_blocks;
mod patch;
mod patch_index;
mod pending_tick;
mod replaced;

pub use biome_map::BiomeMap;
pub use block_entity::{BlockEntity, CHEST_SLOTS, Container, Furnace, MovingBlock, Sign, full_stacks, fullness_signal};
pub use change_log::ChangeLog;
pub use chunk::{Chunk, HeightMask};
pub use column::{Column, ColumnRef};
pub use column_builder::ColumnBuilder;
pub use kept_entity::{Hanging, KeptEntity, MAX_KEPT_ENTITIES, PlacedEntity};
pub use light::Light;
pub use map::{BlockWriter, World};
pub use outline::{GroundOutline, OutlineArea, Span, StackOutline, Stacks};
pub use patch::{Patch, Run};
pub use patch_index::{Coverage, PatchIndex};
pub use pending_tick::{PendingTick, TickPhase, TickPriority};
pub use replaced::Replaced;
