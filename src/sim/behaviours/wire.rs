//! Redstone wire. Its power and its shape are settled for a whole net at once, in `redstone/net.rs`.

use crate::content::State;
use crate::content::property::{Connection, POWER, connection};
use crate::sim::blocks::{BlockContext, BlockSource, Hooks, UseResult};
use crate::sim::redstone::{Component, WireShape, survey_wire};
use crate::space::{BlockPos, Face, FaceSet};
use crate::world::World;

pub(super) struct WireBlock;

impl Hooks for WireBlock {
    fn describe(&self, _: &World, _: BlockPos, state: &State) -> Option<String> {
        Some(format!("power {}", state.amount(POWER)))
    }

    fn shaped(&self, blocks: BlockSource, pos: BlockPos, state: &'static State) -> &'static State {
        survey_wire(|at| Component::of(blocks(at)), pos, |_| {}).taken_by(&Component::of(state)).given_to(state)
    }

    fn component(&self, state: &State, inert: Component) -> Component {
        let mut powered = FaceSet::NONE.with(Face::Down);
        let mut climbs = FaceSet::NONE;
        for side in Face::COMPASS {
            if state.is_connected(side) {
                powered = powered.with(side);
            }
            if connection(side).and_then(|property| state.get(property)) == Some(Connection::Up) {
                climbs = climbs.with(side);
            }
        }
        let carrying = inert.at_level(state.amount(POWER));
        Component { is_wire: true, feeds_comparator_side: true, weak: powered, strong: powered, climbs, ..carrying }
    }

    /// A wire that joins nothing turns from a cross into a dot, or back.
    fn used(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) -> UseResult {
        if context.probe().survey_wire(pos, |_| {}) != WireShape::DOT {
            return UseResult::Nothing;
        }
        let is_dot = WireShape::of(&context.component(state)) == WireShape::DOT;
        let shape = if is_dot { WireShape::CROSS } else { WireShape::DOT };
        context.set_block(pos, shape.given_to(state));
        UseResult::Done
    }
}
