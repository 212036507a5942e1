//! A chest, or any other block that only holds items.

use crate::content::State;
use crate::sim::blocks::{BlockContext, Hooks, UseResult};
use crate::space::BlockPos;
use crate::world::{BlockEntity, Container};

pub(super) struct ChestBlock;

impl Hooks for ChestBlock {
    fn new_container(&self, state: &State) -> Option<BlockEntity> {
        Some(BlockEntity::Container(Container::empty(state.block.slots.into())))
    }

    fn has_use(&self, _: &State) -> bool {
        true
    }

    fn used(&self, _: &mut BlockContext, _: BlockPos, _: &'static State) -> UseResult {
        UseResult::Opens
    }
}
