//! An observer, which gives a short pulse from its back when the block that it faces changes.

use super::shared::{diode, on_or_off};
use crate::content::State;
use crate::content::property::POWERED;
use crate::sim::blocks::{BlockContext, Hooks, Notify, Traits};
use crate::sim::redstone::Component;
use crate::space::{BlockPos, Face};
use crate::world::{TickPriority, World};

/// The game ticks until the pulse begins, and from then until it ends.
const DELAY: u32 = 2;

pub(super) struct ObserverBlock;

impl Hooks for ObserverBlock {
    fn traits(&self, _: &State) -> Traits {
        Traits { reacts_to_neighbors: true, timed_as_in_minecraft: true, ..Traits::default() }
    }

    fn describe(&self, _: &World, _: BlockPos, state: &State) -> Option<String> {
        Some(format!("watches {}, {}", state.facing()?.name(), on_or_off(state.is(POWERED))))
    }

    fn component(&self, state: &State, inert: Component) -> Component {
        let diode = diode::component(state, inert);
        Component {
            conducts: false,
            listens: false,
            sees_switches: true,
            is_diode: false,
            wire_sides: diode.weak,
            ..diode
        }
    }

    fn shape_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, side: Face) {
        if state.facing() == Some(side) {
            self.arriving(context, pos, state);
        }
    }

    fn arriving(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) -> &'static State {
        if !state.is(POWERED) {
            context.schedule_block_tick(pos, state, DELAY, TickPriority::Normal);
        }
        state
    }

    /// An observer that has left the end of its pulse behind goes off at once.
    fn added(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, old: &'static State) {
        if old.block != state.block && state.is(POWERED) && !context.has_block_tick_coming(pos, state) {
            context.change(pos, state.with(POWERED, false), Notify::NOBODY);
            diode::update_output(context, pos, state);
        }
    }

    fn removed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, _: bool) {
        if state.is(POWERED) && context.has_block_tick_coming(pos, state) {
            diode::update_output(context, pos, state);
        }
    }

    fn block_tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        context.change(pos, state.with(POWERED, !state.is(POWERED)), Notify::SHAPES);
        if !state.is(POWERED) {
            context.schedule_block_tick(pos, state, DELAY, TickPriority::Normal);
        }
        diode::update_output(context, pos, state);
    }
}
