//! The head of an extended piston, which comes and goes with its base and passes block updates on to it.

use crate::content::property::EXTENDED;
use crate::content::{Behaviour, PushReaction, State};
use crate::sim::blocks::{BlockContext, Hooks, Notify, Traits};
use crate::sim::redstone::Component;
use crate::space::{BlockPos, Face};

pub struct PistonHeadBlock;

impl Hooks for PistonHeadBlock {
    fn traits(&self, _: &State) -> Traits {
        Traits { reacts_to_neighbors: true, push_reaction: Some(PushReaction::Stays), ..Traits::default() }
    }

    fn other_half(&self, pos: BlockPos, state: &State) -> Option<BlockPos> {
        Some(pos.step(state.facing()?.opposite()))
    }

    fn pairs_with(&self, state: &State, other: &State) -> bool {
        other.behaviour() == Behaviour::Piston && other.facing() == state.facing() && other.is(EXTENDED)
    }

    fn component(&self, _: &State, inert: Component) -> Component {
        Component { listens: true, ..inert }
    }

    fn shape_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, side: Face) {
        if state.facing() == Some(side.opposite()) && base_of(context, pos, state).is_none() {
            context.change(pos, context.content().air(), Notify::ALL);
        }
    }

    fn arriving(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) -> &'static State {
        if base_of(context, pos, state).is_some() { state } else { context.content().air() }
    }

    fn power_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        if let Some(base) = base_of(context, pos, state) {
            context.update_power(base, state);
        }
    }
}

/// Where the head's piston is, if that is there, even in the middle of a stroke.
fn base_of(context: &BlockContext, pos: BlockPos, head: &State) -> Option<BlockPos> {
    PistonHeadBlock.other_half(pos, head).filter(|&behind| {
        let base = context.get(behind);
        let is_retracting = base.behaviour() == Behaviour::MovingPiston && base.facing() == head.facing();
        is_retracting || PistonHeadBlock.pairs_with(head, base)
    })
}
