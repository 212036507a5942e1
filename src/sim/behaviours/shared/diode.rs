//! What repeaters and comparators share. A diode's `facing` points to its input, and its output is on the other side.

use crate::content::State;
use crate::content::property::POWERED;
use crate::sim::blocks::BlockContext;
use crate::sim::redstone::{Component, Probe};
use crate::space::{BlockPos, Face, FaceSet};

pub fn component(state: &State, inert: Component) -> Component {
    let facing = state.facing().unwrap_or(Face::North);
    let output = FaceSet::NONE.with(facing.opposite());
    Component { is_diode: true, weak: output, strong: output, facing, ..inert.switched(state.is(POWERED)) }
}

/// The power at the diode's input. A wire there counts whichever way it points.
pub fn rear_input(probe: &Probe, pos: BlockPos, diode: &Component) -> u8 {
    let rear = probe.component(pos.step(diode.facing));
    if rear.is_wire { rear.level } else { probe.power_from(pos, diode.facing) }
}

/// Whether the diode's output enters the back or the side of another diode.
pub fn feeds_diode(probe: &Probe, pos: BlockPos, diode: &Component) -> bool {
    let ahead = diode.facing.opposite();
    let next = probe.component(pos.step(ahead));
    next.is_diode && next.facing != ahead
}

/// Updates what a diode or an observer points at.
pub fn update_output(context: &mut BlockContext, pos: BlockPos, state: &State) {
    context.update_output(pos, context.component(state).facing.opposite());
}
