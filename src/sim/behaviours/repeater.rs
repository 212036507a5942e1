//! A repeater, which passes power on at full strength after its `delay`, unless a diode at its side locks it.

use super::shared::{diode, on_or_off};
use crate::content::State;
use crate::content::property::{DELAY, LOCKED, POWERED};
use crate::sim::blocks::{BlockContext, Hooks, Traits, UseResult};
use crate::sim::redstone::{Component, Probe, TickPriority};
use crate::space::{BlockPos, Face};
use crate::world::World;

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
        Component { joins_wire_only_in_line: true, ..diode::component(state, inert) }
    }

    fn power_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        let repeater = &context.component(state);
        let probe = &context.probe();
        let is_locked = is_locked(probe, pos, repeater);
        if !is_locked && repeater.is_on != (diode::rear_input(probe, pos, repeater) > 0) {
            let priority = if diode::feeds_diode(probe, pos, repeater) {
                TickPriority::RepeaterIntoDiode
            } else if repeater.is_on {
                TickPriority::RepeaterOff
            } else {
                TickPriority::Early
            };
            context.schedule_circuit_tick(pos, delay(state), priority);
        }
        if is_locked != state.is(LOCKED) {
            context.set_without_updates(&[(pos, state.with(LOCKED, is_locked))]);
        }
    }

    /// A repeater that is off comes on even if its input has gone, so no pulse leaves it shorter than its delay.
    fn circuit_tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, _: TickPriority) {
        let repeater = &context.component(state);
        let probe = &context.probe();
        let has_input = diode::rear_input(probe, pos, repeater) > 0;
        if is_locked(probe, pos, repeater) || (repeater.is_on && has_input) {
            return;
        }
        diode::set_output(context, pos, repeater, !repeater.is_on);
        if !repeater.is_on && !has_input {
            context.schedule_circuit_tick(pos, delay(state), TickPriority::RepeaterOff);
        }
    }

    fn has_use(&self, _: &State) -> bool {
        true
    }

    fn used(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) -> UseResult {
        context.set_without_updates(&[(pos, state.with(DELAY, state.amount(DELAY) % MAX_DELAY + 1))]);
        UseResult::Done
    }
}

fn delay(repeater: &State) -> u32 {
    repeater.amount(DELAY).max(1).into()
}

fn is_locked(probe: &Probe, pos: BlockPos, repeater: &Component) -> bool {
    let locks = |side: Face| probe.component(pos.step(side)).is_diode && probe.strong_from::<false>(pos, side) > 0;
    locks(repeater.facing.clockwise()) || locks(repeater.facing.clockwise().opposite())
}
