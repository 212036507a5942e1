//! A lever, which stays as it was last set.

use super::shared::{on_or_off, switch};
use crate::content::State;
use crate::content::property::POWERED;
use crate::sim::blocks::{BlockContext, Hooks, Notify, UseResult};
use crate::sim::redstone::Component;
use crate::space::BlockPos;
use crate::world::World;

pub(super) struct LeverBlock;

impl Hooks for LeverBlock {
    fn describe(&self, _: &World, _: BlockPos, state: &State) -> Option<String> {
        Some(on_or_off(state.is(POWERED)).to_owned())
    }

    fn component(&self, state: &State, inert: Component) -> Component {
        switch::component(state, inert, switch::full_if(state.is(POWERED)))
    }

    fn removed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, is_moved: bool) {
        switch::removed(context, pos, state, is_moved);
    }

    fn has_use(&self, _: &State) -> bool {
        true
    }

    fn used(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) -> UseResult {
        switch::set(context, pos, state.with(POWERED, !state.is(POWERED)), Notify::ALL);
        UseResult::Done
    }
}
