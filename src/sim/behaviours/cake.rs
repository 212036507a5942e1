//! A cake, which is eaten a bite at a time.

use crate::content::State;
use crate::content::property::BITES;
use crate::sim::blocks::{BlockContext, Hooks, UseResult};
use crate::space::BlockPos;

pub(super) struct CakeBlock;

impl Hooks for CakeBlock {
    fn has_use(&self, _: &State) -> bool {
        true
    }

    fn used(&self, _: &mut BlockContext, _: BlockPos, _: &'static State) -> UseResult {
        UseResult::Eats
    }
}

pub(in crate::sim) fn bite_cake(context: &mut BlockContext, pos: BlockPos) {
    let cake = context.get(pos);
    match cake.with(BITES, cake.amount(BITES) + 1) {
        bitten if bitten == cake => context.remove_block(pos),
        bitten => context.set_block(pos, bitten),
    }
}
