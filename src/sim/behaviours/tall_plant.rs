//! A plant that is two blocks high.

use crate::content::State;
use crate::content::property::{HALF, Half};
use crate::sim::blocks::Hooks;
use crate::space::BlockPos;

pub(super) struct TallPlantBlock;

impl Hooks for TallPlantBlock {
    fn other_half(&self, pos: BlockPos, state: &State) -> Option<BlockPos> {
        Some(if state.get(HALF) == Some(Half::Upper) { pos.below() } else { pos.above() })
    }

    fn pairs_with(&self, state: &State, other: &State) -> bool {
        state.block == other.block && state.get(HALF) != other.get(HALF)
    }
}
