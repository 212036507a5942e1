//! Blocks that hold items. A block is a container if its behaviour has [`super::Hooks::new_container`].

use super::BlockContext;
use crate::content::property::{BlockType, TYPE};
use crate::sim::GameRng;
use crate::sim::slots::stow;
use crate::space::BlockPos;
use crate::world::{BlockEntity, CHEST_SLOTS, World};

impl BlockContext<'_> {
    /// Updates a container, and whatever reads it, after a change in what it holds.
    pub fn container_changed(&mut self, pos: BlockPos) {
        self.update_block(pos);
        self.queue_components_around(pos);
        self.settle_circuits();
    }

    /// Gives a container its slots, if it has none yet. A structure's chest is filled with its loot.
    pub(in crate::sim) fn init_container(&mut self, pos: BlockPos) {
        let world = self.world();
        let container = match world.block_entity(pos) {
            None => self.get(pos).hooks().new_container(self.get(pos)),
            Some(loot @ BlockEntity::Loot(_)) if !is_unknown(world, pos) => {
                Some(with_loot_rolled(world, self.sim.rng, pos, loot))
            }
            Some(_) => None,
        };
        if container.is_some() {
            self.set_block_entity(pos, container);
        }
    }

    /// Removes a block's block entity, and drops any items that it held.
    pub(in crate::sim) fn spill_container(&mut self, pos: BlockPos) {
        self.init_container(pos);
        let Some(block_entity) = self.sim.dimension.world.set_block_entity(pos, None) else { return };
        for &stack in block_entity.slots().iter().flatten() {
            self.drop_owned_item(pos.center(), stack);
        }
    }
}

/// A copy of a block entity, in which a structure's unopened chest at `pos` has the loot that it will turn out to hold.
pub fn with_loot_rolled(world: &World, rng: &GameRng, pos: BlockPos, block_entity: &BlockEntity) -> BlockEntity {
    let BlockEntity::Loot(name) = block_entity else { return block_entity.clone() };
    let Some(loot) = world.content.loot.get(name) else { return block_entity.clone() };
    let mut slots = [None; CHEST_SLOTS];
    for stack in rng.of_block(pos).loot(&loot.drops) {
        stow(&mut slots[..], stack);
    }
    BlockEntity::holding(&slots)
}

/// Whether the block at `pos`, or the loot in it, is of a pack that is not loaded.
pub(in crate::sim) fn is_unknown(world: &World, pos: BlockPos) -> bool {
    let block = world.get(pos).block;
    block.is_unknown && block.foreign.is_none()
        || matches!(world.block_entity(pos), Some(BlockEntity::Loot(name)) if !world.content.loot.contains_key(name))
}

/// The two halves of the double chest at `pos`, in the order of their slots. `None` for any other block.
pub fn joined_chest(world: &World, pos: BlockPos) -> Option<[BlockPos; 2]> {
    let state = world.get(pos);
    let (facing, half) = (state.facing()?, state.get(TYPE)?);
    let (side, other_half) = match half {
        BlockType::Left => (facing.clockwise(), BlockType::Right),
        BlockType::Right => (facing.counterclockwise(), BlockType::Left),
        _ => return None,
    };
    let (beside, other) = (pos.step(side), world.get(pos.step(side)));
    let is_joined = other.block == state.block && other.facing() == Some(facing) && other.get(TYPE) == Some(other_half);
    is_joined.then_some(if half == BlockType::Right { [pos, beside] } else { [beside, pos] })
}
