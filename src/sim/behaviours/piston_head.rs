//! The head of an extended piston, which comes and goes with its base.

use crate::content::property::EXTENDED;
use crate::content::{Behaviour, State};
use crate::sim::blocks::{Hooks, Traits};
use crate::space::BlockPos;

pub(super) struct PistonHeadBlock;

impl Hooks for PistonHeadBlock {
    fn traits(&self, _: &State) -> Traits {
        Traits { reacts_to_neighbors: true, ..Traits::default() }
    }

    fn other_half(&self, pos: BlockPos, state: &State) -> Option<BlockPos> {
        Some(pos.step(state.facing()?.opposite()))
    }

    fn pairs_with(&self, state: &State, other: &State) -> bool {
        other.behaviour() == Behaviour::Piston && other.facing() == state.facing() && other.is(EXTENDED)
    }
}
