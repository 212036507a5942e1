//! Small things of which several share one space: candles, sea pickles, eggs, petals. What has `lit` can be lit.

use crate::content::State;
use crate::content::property::{CANDLES, EGGS, FLOWER_AMOUNT, LIT, PICKLES, SEGMENT_AMOUNT};
use crate::sim::blocks::{BlockContext, Hooks, UseResult};
use crate::space::BlockPos;

pub(super) struct ClusterBlock;

impl Hooks for ClusterBlock {
    fn doubled(&self, state: &'static State) -> Option<&'static State> {
        let counts = [CANDLES, EGGS, FLOWER_AMOUNT, PICKLES, SEGMENT_AMOUNT];
        counts
            .into_iter()
            .map(|count| state.with(count, state.amount(count).saturating_add(1)))
            .find(|&more| more != state)
    }

    fn has_use(&self, state: &State) -> bool {
        state.is(LIT)
    }

    fn used(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) -> UseResult {
        if !state.is(LIT) {
            return UseResult::Nothing;
        }
        context.set_block(pos, state.with(LIT, false));
        UseResult::Done
    }

    fn ignited(&self, context: &mut BlockContext, pos: BlockPos) -> bool {
        let state = context.get(pos);
        let catches = state.get(LIT) == Some(false) && !state.is_waterlogged;
        if catches {
            context.set_block(pos, state.with(LIT, true));
        }
        catches
    }
}
