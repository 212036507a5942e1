//! A redstone lamp, which lights at once and goes out a moment after its power does.

use super::shared::on_or_off;
use crate::content::State;
use crate::content::property::LIT;
use crate::sim::blocks::{BlockContext, Hooks, Notify, Traits};
use crate::sim::redstone::Component;
use crate::space::BlockPos;
use crate::world::{TickPriority, World};

/// The game ticks for which a lamp stays lit without power.
const AFTERGLOW: u32 = 4;

pub(super) struct LampBlock;

impl Hooks for LampBlock {
    fn traits(&self, _: &State) -> Traits {
        Traits { timed_as_in_minecraft: true, ..Traits::default() }
    }

    fn describe(&self, _: &World, _: BlockPos, state: &State) -> Option<String> {
        Some(on_or_off(state.is(LIT)).to_owned())
    }

    fn component(&self, state: &State, inert: Component) -> Component {
        inert.switched(state.is(LIT))
    }

    fn power_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        let is_powered = context.probe().is_powered(pos);
        if is_powered && !state.is(LIT) {
            context.change(pos, state.with(LIT, true), Notify::SHAPES);
        } else if !is_powered && state.is(LIT) {
            context.schedule_block_tick(pos, state, AFTERGLOW, TickPriority::Normal);
        }
    }

    fn block_tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        if !context.probe().is_powered(pos) {
            context.change(pos, state.with(LIT, false), Notify::SHAPES);
        }
    }
}
