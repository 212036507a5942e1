//! A chest, which holds items.

use crate::content::State;
use crate::sim::blocks::{BlockContext, Hooks, UseResult};
use crate::space::BlockPos;
use crate::world::{BlockEntity, CHEST_SLOTS};

pub(super) struct ChestBlock;

impl Hooks for ChestBlock {
    fn new_container(&self) -> Option<BlockEntity> {
        Some(BlockEntity::Chest(Box::new([None; CHEST_SLOTS])))
    }

    fn has_use(&self, _: &State) -> bool {
        true
    }

    fn used(&self, _: &mut BlockContext, _: BlockPos, _: &'static State) -> UseResult {
        UseResult::Opens
    }
}
