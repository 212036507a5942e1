//! Redstone wire: its shape, and whom it tells when it comes or goes. Its power is in `blocks/wires.rs`.

use crate::content::State;
use crate::content::property::{Connection, POWER, connection};
use crate::sim::blocks::{BlockContext, BlockSource, Hooks, Notify, UseResult};
use crate::sim::redstone::{COMPASS_ORDER, Component, DIRECTION_ORDER, WireShape, connection_towards};
use crate::space::{BlockPos, Face, FaceSet};
use crate::world::World;

pub(super) struct WireBlock;

impl Hooks for WireBlock {
    fn describe(&self, _: &World, _: BlockPos, state: &State) -> Option<String> {
        Some(format!("power {}", state.amount(POWER)))
    }

    fn shaped(&self, blocks: BlockSource, pos: BlockPos, state: &'static State) -> &'static State {
        WireShape::joined(|at| Component::of(blocks(at)), pos).taken_by(&Component::of(state)).given_to(state)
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
        Component {
            is_wire: true,
            sees_switches: true,
            feeds_comparator_side: true,
            weak: powered,
            strong: powered,
            climbs,
            ..inert.at_level(state.amount(POWER))
        }
    }

    /// While the side that changed stays joined or not as it was, the other sides are not looked at.
    fn shape_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, side: Face) {
        let (wire, probe) = (context.component(state), context.probe());
        let (old, component) = (WireShape::of(wire), |at| *probe.component(at));
        let shape = match side {
            Face::Down => return,
            Face::Up => WireShape::joined(component, pos).taken_by(wire),
            _ => match connection_towards(component, pos, side) {
                way if (way != Connection::None) == wire.sides().contains(side) && !old.is_cross() => {
                    old.with(side, way)
                }
                _ => WireShape::joined(component, pos).completed(),
            },
        };
        if shape != old {
            context.change(pos, shape.given_to(state), Notify::SHAPES);
        }
    }

    fn fit_in(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        let shape = joined(context, pos).taken_by(context.component(state));
        if shape != WireShape::of(context.component(state)) {
            context.change(pos, shape.given_to(state), Notify::ALL);
        }
    }

    fn added(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, old: &'static State) {
        if old.block != state.block {
            context.update_wire(pos, state);
            context.update_neighbors(pos.above(), state);
            context.update_neighbors(pos.below(), state);
            update_joining_wires(context, pos, state);
        }
    }

    fn removed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, is_moved: bool) {
        if !is_moved {
            for side in DIRECTION_ORDER {
                context.update_neighbors(pos.step(side), state);
            }
            context.update_wire(pos, state);
            update_joining_wires(context, pos, state);
        }
    }

    fn power_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        context.update_wire(pos, state);
    }

    /// A wire that joins nothing turns from a cross into a dot, or back.
    fn used(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) -> UseResult {
        if joined(context, pos) != WireShape::DOT {
            return UseResult::Nothing;
        }
        let is_dot = WireShape::of(context.component(state)) == WireShape::DOT;
        let shape = if is_dot { WireShape::CROSS } else { WireShape::DOT };
        context.change(pos, shape.given_to(state), Notify::ALL);
        for side in COMPASS_ORDER {
            if context.component_at(pos.step(side)).conducts {
                context.update_output(pos, side);
            }
        }
        UseResult::Done
    }
}

fn joined(context: &BlockContext, pos: BlockPos) -> WireShape {
    let probe = context.probe();
    WireShape::joined(|at| *probe.component(at), pos)
}

/// Updates all within two steps of each wire that could run to one at `pos`.
fn update_joining_wires(context: &mut BlockContext, pos: BlockPos, wire: &State) {
    let beside = COMPASS_ORDER.map(|side| pos.step(side));
    let sloping = beside.map(|next| if context.component_at(next).conducts { next.above() } else { next.below() });
    for other in beside.into_iter().chain(sloping) {
        if context.component_at(other).is_wire {
            context.update_neighbors(other, wire);
            for side in DIRECTION_ORDER {
                context.update_neighbors(other.step(side), wire);
            }
        }
    }
}
