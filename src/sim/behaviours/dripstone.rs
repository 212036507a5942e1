//! A stalactite or a stalagmite, which is thinner towards its tip.

use crate::content::State;
use crate::content::property::{THICKNESS, Thickness, VERTICAL_DIRECTION};
use crate::sim::blocks::{BlockContext, BlockSource, Hooks, Notify, Traits};
use crate::space::BlockPos;

pub(super) struct DripstoneBlock;

impl Hooks for DripstoneBlock {
    fn traits(&self, _: &State) -> Traits {
        Traits { reacts_to_neighbors: true, ..Traits::default() }
    }

    /// `tip_merge` counts as a tip and `base` as a middle, so a block that suits its place stays as it is.
    fn shaped(&self, blocks: BlockSource, pos: BlockPos, state: &'static State) -> &'static State {
        let Some(way) = state.get(VERTICAL_DIRECTION) else { return state };
        let goes_on = |steps: i32| {
            let ahead = blocks(pos + way.normal() * steps);
            ahead.block == state.block && ahead.get(VERTICAL_DIRECTION) == Some(way)
        };
        let thickness = match (goes_on(1), goes_on(2), state.get(THICKNESS)) {
            (false, _, Some(Thickness::TipMerge)) | (true, true, Some(Thickness::Base)) => return state,
            (false, ..) => Thickness::Tip,
            (true, false, _) => Thickness::Frustum,
            (true, true, _) => Thickness::Middle,
        };
        state.with(THICKNESS, thickness)
    }

    fn neighbor_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        context.change(pos, self.shaped(&|at| context.get(at), pos, state), Notify::SHAPES);
    }
}
