//! A grass block, which dies when it is covered. Its spreading is a rule of the bare soil: see `inert.rs`.

use super::shared::growth;
use crate::content::State;
use crate::sim::blocks::{BlockContext, Hooks, Traits};
use crate::space::BlockPos;

pub(super) struct GrassBlock;

impl Hooks for GrassBlock {
    fn traits(&self, _: &State) -> Traits {
        Traits { is_plain_ground: true, ..Traits::default() }
    }

    fn neighbor_changed(&self, context: &mut BlockContext, pos: BlockPos, _: &'static State) {
        if growth::is_smothered(context.world(), pos) {
            growth::schedule(context, pos, 20..=60);
        }
    }

    fn tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        if growth::is_smothered(context.world(), pos) {
            context.set_block(pos, growth::reverted(state));
        }
    }
}
