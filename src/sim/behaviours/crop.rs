//! A crop, which ripens through its `age`, faster on wet farmland.

use super::shared::growth;
use crate::content::State;
use crate::content::property::{AGE, MOISTURE};
use crate::sim::blocks::{BlockContext, Hooks, Traits};
use crate::space::BlockPos;

pub(super) struct CropBlock;

impl Hooks for CropBlock {
    fn traits(&self, state: &State) -> Traits {
        let is_unripe = state.block.states().iter().rev().any(|other| other.amount(AGE) > state.amount(AGE));
        Traits { changes_with_time: true, is_harvested: true, is_unripe, ..Traits::default() }
    }

    fn neighbor_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        if next_stage(state).is_some() {
            let is_watered = context.get(pos.below()).amount(MOISTURE) > 0;
            growth::schedule(context, pos, if is_watered { 25..=50 } else { 70..=140 });
        }
    }

    fn tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        if next_stage(state).is_some() {
            growth::grow(self, context, pos, state);
        }
    }

    fn fertilized(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) -> bool {
        let Some(riper) = next_stage(state) else { return false };
        context.set_block(pos, riper);
        true
    }
}

/// `None` if the crop is ripe.
fn next_stage(crop: &'static State) -> Option<&'static State> {
    let riper = crop.with(AGE, crop.amount(AGE).saturating_add(1));
    (riper != crop).then_some(riper)
}
