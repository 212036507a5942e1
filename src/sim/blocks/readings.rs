//! What a comparator reads of a block.

use crate::content::{ItemStack, State};
use crate::space::BlockPos;
use crate::world::{BlockEntity, World, full_stacks, fullness_signal};

/// How full the block is if it is a container, and else what its data or its `gauge` says.
pub fn usual_reading(world: &World, pos: BlockPos, state: &State) -> u8 {
    match world.block_entity(pos) {
        Some(&BlockEntity::KeptWithItems { strength: strength @ 1.., .. }) => strength,
        Some(container) if !container.slots().is_empty() => fullness(&[container.slots()]),
        _ => state.gauge().unwrap_or(0),
    }
}

/// The reading of some rows of slots that count as one container.
pub fn fullness(parts: &[&[Option<ItemStack>]]) -> u8 {
    fullness_signal(parts.iter().copied().map(full_stacks).sum(), parts.iter().map(|slots| slots.len()).sum())
}
