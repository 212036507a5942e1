//! A repeater, which passes power on at full strength after its `delay`, unless a diode at its side locks it.

use super::shared::{diode, on_or_off};
use crate::content::State;
use crate::content::property::{DELAY, LOCKED, POWERED};
use crate::sim::blocks::{BlockContext, Hooks, Notify, Traits, UseResult};
use crate::sim::redstone::{Component, Probe};
use crate::space::{BlockPos, Face};
use crate::world::{TickPriority, World};

/// The longest delay, in redstone ticks.
const MAX_DELAY: u8 = 4;

pub(super) struct RepeaterBlock;

impl Hooks for RepeaterBlock {
    fn traits(&self, _: &State) -> Traits {
        Traits { timed_as_in_minecraft: true, ..Traits::default() }
    }

    fn describe(&self, _: &World, _: BlockPos, state: &State) -> Option<String> {
        let lock = if state.is(LOCKED) { "locked " } else { "" };
        Some(format!("delay {}, {lock}{}", state.amount(DELAY), on_or_off(state.is(POWERED))))
    }

    fn component(&self, state: &State, inert: Component) -> Component {
        let diode = diode::component(state, inert);
        Component { sees_switches: true, wire_sides: diode.weak.with(diode.facing), ..diode }
    }

    fn shape_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, side: Face) {
        if side.axis() != context.component(state).facing.axis() {
            self.fit_in(context, pos, state);
        }
    }

    fn fit_in(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        let is_locked = is_locked(&context.probe(), pos, context.component(state));
        if is_locked != state.is(LOCKED) {
            context.change(pos, state.with(LOCKED, is_locked), Notify::SHAPES);
        }
    }

    fn added(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, _: &'static State) {
        diode::update_output(context, pos, state);
    }

    fn removed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, is_moved: bool) {
        if !is_moved {
            diode::update_output(context, pos, state);
        }
    }

    fn power_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        let repeater = context.component(state);
        let probe = &context.probe();
        let must_switch = repeater.is_on != (diode::rear_input(probe, pos, repeater) > 0);
        if must_switch && !is_locked(probe, pos, repeater) && !context.has_block_tick(pos, state) {
            let priority = if diode::feeds_diode(probe, pos, repeater) {
                TickPriority::RepeaterIntoDiode
            } else if repeater.is_on {
                TickPriority::RepeaterOff
            } else {
                TickPriority::Early
            };
            context.schedule_block_tick(pos, state, delay(state), priority);
        }
    }

    /// A repeater that is off comes on even if its input has gone, so no pulse leaves it shorter than its delay.
    fn block_tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        let repeater = context.component(state);
        let probe = &context.probe();
        let has_input = diode::rear_input(probe, pos, repeater) > 0;
        if is_locked(probe, pos, repeater) || (repeater.is_on && has_input) {
            return;
        }
        context.change(pos, state.with(POWERED, !repeater.is_on), Notify::SHAPES);
        if !repeater.is_on && !has_input {
            context.schedule_block_tick(pos, state, delay(state), TickPriority::RepeaterOff);
        }
    }

    fn has_use(&self, _: &State) -> bool {
        true
    }

    fn used(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) -> UseResult {
        context.change(pos, state.with(DELAY, state.amount(DELAY) % MAX_DELAY + 1), Notify::ALL);
        UseResult::Done
    }
}

/// The delay in game ticks.
fn delay(repeater: &State) -> u32 {
    2 * u32::from(repeater.amount(DELAY).max(1))
}

fn is_locked(probe: &Probe, pos: BlockPos, repeater: &Component) -> bool {
    let locks = |side: Face| probe.component(pos.step(side)).is_diode && probe.strong_from::<false>(pos, side) > 0;
    locks(repeater.facing.clockwise()) || locks(repeater.facing.clockwise().opposite())
}
