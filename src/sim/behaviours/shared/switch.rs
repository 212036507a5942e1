//! What levers, buttons, pressure plates and targets share.

use crate::content::State;
use crate::content::property::{POWER, POWERED};
use crate::sim::blocks::BlockContext;
use crate::sim::redstone::{Component, TickPriority};
use crate::space::{BlockPos, Face, FaceSet};

/// The redstone ticks for which a stone button, a plate or a target stays on.
pub const HOLD: u32 = 10;

/// A switch powers all its neighbours, and strongly powers the block that it is fixed to.
pub fn component(state: &State, inert: Component) -> Component {
    let facing = holder_side(state);
    Component { weak: FaceSet::ALL, strong: FaceSet::NONE.with(facing), facing, ..inert.switched(state.is(POWERED)) }
}

/// The side of a switch or a torch on which the block that holds it is.
pub fn holder_side(state: &State) -> Face {
    state.support_direction().map_or(Face::Down, Face::opposite)
}

/// Puts the switch in the state `on` for `hold` redstone ticks. One that is on already is not held any longer.
pub fn turn_on(context: &mut BlockContext, pos: BlockPos, on: &'static State, hold: u32) {
    context.set_power_source(pos, on);
    release_after(context, pos, hold);
    context.settle_circuits();
}

pub fn release_after(context: &mut BlockContext, pos: BlockPos, hold: u32) {
    context.schedule_circuit_tick(pos, hold, TickPriority::Normal);
}

pub fn release(context: &mut BlockContext, pos: BlockPos, state: &'static State) {
    context.set_power_source(pos, state.with(POWERED, false).with(POWER, 0));
}
