//! What a viewer is shown of a container.

use crate::exchange::{HeldItem, awaits_loot, items_in};
use crate::sim::joined_chest;
use crate::space::BlockPos;
use crate::ui::{ContainerListing, ListedStack};
use crate::world::{BlockEntity, World};

/// The most stacks that a listing has. A double chest full of full shulker boxes has 1,512.
const MAX_STACKS: usize = 4000;

/// `None` if the block is no container.
pub(super) fn listing(world: &World, pos: BlockPos) -> Option<ContainerListing> {
    let block = world.get(pos).block;
    let halves = joined_chest(world, pos).map_or(vec![pos], Vec::from);
    let parts: Vec<&BlockEntity> = halves.iter().filter_map(|&pos| world.block_entity(pos)).collect();
    let listed = |HeldItem { item, count, own_name, is_nested }| ListedStack { item, count, own_name, is_nested };
    let stacks = parts.iter().flat_map(|part| items_in(part, world.content)).take(MAX_STACKS).map(listed);
    let listing = ContainerListing {
        title: if halves.len() == 2 { format!("Double {}", block.label().to_lowercase()) } else { block.label() },
        stacks: stacks.collect(),
        awaits_loot: parts.iter().any(|part| awaits_loot(part)),
    };
    let has_slots = block.default_state().is_container() || parts.iter().any(|part| !part.slots().is_empty());
    (has_slots || listing.awaits_loot || !listing.stacks.is_empty()).then_some(listing)
}
