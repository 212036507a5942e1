//! A trapdoor or a fence gate, which opens by hand or by power.

use super::shared::opening;
use crate::content::property::{HALF, POWERED};
use crate::content::{PushReaction, State, Tag};
use crate::sim::blocks::{BlockContext, Hooks, Traits, UseResult};
use crate::sim::redstone::Component;
use crate::space::BlockPos;

pub(super) struct HatchBlock;

impl Hooks for HatchBlock {
    fn traits(&self, state: &State) -> Traits {
        let is_gate = state.get(HALF).is_none();
        Traits {
            joins_fences: is_gate,
            resists_fluids: true,
            push_reaction: Some(PushReaction::Moves),
            ..Traits::default()
        }
    }

    fn component(&self, state: &State, inert: Component) -> Component {
        Component { leads_wire_up: true, ..inert.switched(state.is(POWERED)) }
    }

    fn power_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        opening::follow_power(context, pos, state);
    }

    fn has_use(&self, state: &State) -> bool {
        !state.has(Tag::Locked)
    }

    fn used(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) -> UseResult {
        opening::toggle(context, pos, state)
    }
}
