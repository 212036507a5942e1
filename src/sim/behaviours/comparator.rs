//! A comparator, which compares or subtracts its side inputs, and reads containers and other blocks behind it.
//!
//! The strength of its output is in a [`BlockEntity::Signal`].

use super::shared::{diode, on_or_off};
use crate::content::State;
use crate::content::property::{ComparatorMode, MODE, POWERED};

use crate::sim::blocks::{BlockContext, Hooks, Notify, Traits, UseResult, usual_reading};
use crate::sim::redstone::{Component, MAX_POWER, Probe};
use crate::sim::{Dimension, EntityGroup};
use crate::space::{Aabb, BlockPos, Face};
use crate::world::{BlockEntity, TickPriority, World};

/// The game ticks that a comparator takes to answer.
const DELAY: u32 = 2;

pub(super) struct ComparatorBlock;

impl Hooks for ComparatorBlock {
    fn traits(&self, _: &State) -> Traits {
        Traits { timed_as_in_minecraft: true, ..Traits::default() }
    }

    fn describe(&self, world: &World, pos: BlockPos, state: &State) -> Option<String> {
        let mode: &str = state.get(MODE)?.into();
        Some(match world.block_entity(pos) {
            Some(BlockEntity::Signal(power)) if state.is(POWERED) => format!("{mode}, power {power}"),
            _ => format!("{mode}, {}", on_or_off(state.is(POWERED))),
        })
    }

    fn component(&self, state: &State, inert: Component) -> Component {
        Component { is_analog: true, is_comparator: true, ..diode::component(state, inert) }
    }

    /// A comparator with no stored output is taken to be at rest, and so to give what its inputs call for.
    fn analog_output(&self, probe: &Probe, pos: BlockPos, comparator: &Component) -> u8 {
        stored_output(probe.world, pos, comparator).unwrap_or_else(|| {
            if probe.may_recurse() { wanted_output(probe, None, pos, comparator) } else { MAX_POWER }
        })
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
        if context.has_block_tick(pos, state) {
            return;
        }
        let comparator = context.component(state);
        if stored_output(context.world(), pos, comparator) != Some(present_output(context, pos, comparator)) {
            let feeds_diode = diode::feeds_diode(&context.probe(), pos, comparator);
            let priority = if feeds_diode { TickPriority::Early } else { TickPriority::Normal };
            context.schedule_block_tick(pos, state, DELAY, priority);
        }
    }

    fn block_tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        let comparator = context.component(state);
        let output = present_output(context, pos, comparator);
        let is_new = stored_output(context.world(), pos, comparator) != Some(output);
        if is_new {
            context.set_block_entity(pos, (output > 0).then_some(BlockEntity::Signal(output)));
        }
        if is_new || state.get(MODE) == Some(ComparatorMode::Compare) {
            context.change(pos, state.with(POWERED, output > 0), Notify::SHAPES);
            diode::update_output(context, pos, state);
        }
    }

    fn has_use(&self, _: &State) -> bool {
        true
    }

    fn used(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) -> UseResult {
        let switched = match state.get(MODE) {
            Some(ComparatorMode::Compare) => state.with(MODE, ComparatorMode::Subtract),
            _ => state.with(MODE, ComparatorMode::Compare),
        };
        context.change(pos, switched, Notify::SHAPES);
        if context.get(pos) == switched {
            self.block_tick(context, pos, switched);
        }
        UseResult::Done
    }
}

/// `None` for a comparator from a file that says only that it is on.
fn stored_output(world: &World, pos: BlockPos, comparator: &Component) -> Option<u8> {
    if !comparator.is_on {
        return Some(0);
    }
    match world.block_entity(pos) {
        Some(&BlockEntity::Signal(strength @ 1..)) => Some(strength),
        _ => None,
    }
}

/// [`wanted_output`], once any chest that the comparator reads has its loot.
fn present_output(context: &mut BlockContext, pos: BlockPos, comparator: &Component) -> u8 {
    let near = pos.step(comparator.facing);
    let read = if context.component_at(near).conducts { near.step(comparator.facing) } else { near };
    for container in [near, read] {
        if context.component_at(container).is_container {
            context.roll_loot_of(container);
        }
    }
    wanted_output(&context.probe(), Some(context.dimension()), pos, comparator)
}

/// The output that the comparator's inputs call for. Without a `dimension`, blocks are read by their usual rule alone.
fn wanted_output(probe: &Probe, dimension: Option<&Dimension>, pos: BlockPos, comparator: &Component) -> u8 {
    let rear = rear_input(probe, dimension, pos, comparator);
    if rear == 0 {
        return 0;
    }
    let right = comparator.facing.clockwise();
    let side = side_input(probe, pos, right).max(side_input(probe, pos, right.opposite()));
    if side > rear {
        0
    } else if side > 0 && probe.world.get(pos).get(MODE) == Some(ComparatorMode::Subtract) {
        rear - side
    } else {
        rear
    }
}

fn side_input(probe: &Probe, pos: BlockPos, side: Face) -> u8 {
    let next = probe.component(pos.step(side));
    if next.feeds_comparator_side { next.level } else { probe.strong_from::<false>(pos, side) }
}

/// The reading of the block behind, or of a block or an item frame beyond one that conducts and is not fully powered,
/// or else the power that comes from behind.
fn rear_input(probe: &Probe, dimension: Option<&Dimension>, pos: BlockPos, comparator: &Component) -> u8 {
    let read = |at: BlockPos| {
        probe.component(at).is_readable.then(|| {
            let state = probe.world.get(at);
            dimension.map_or_else(|| usual_reading(probe.world, at, state), |all| state.hooks().reading(all, at, state))
        })
    };
    let near = pos.step(comparator.facing);
    if let Some(reading) = read(near) {
        return reading;
    }
    let power = diode::rear_input(probe, pos, comparator);
    if power == MAX_POWER || !probe.component(near).conducts {
        return power;
    }
    let far = near.step(comparator.facing);
    read(far).max(dimension.and_then(|dimension| frame_reading(dimension, far, comparator.facing))).unwrap_or(power)
}

fn frame_reading(dimension: &Dimension, pos: BlockPos, facing: Face) -> Option<u8> {
    let hanging = dimension
        .entities
        .within(Aabb::UNIT.moved(pos.corner()), &[EntityGroup::Kept])
        .filter_map(|(_, entity)| entity.kept().filter(|_| BlockPos::containing(entity.body.position) == pos));
    let mut frames = hanging.filter(|kept| kept.kind.ends_with("item_frame"));
    frames.find(|frame| frame.facing.map(|side| frame.symmetry.face(side)) == Some(facing)).map(|frame| frame.signal)
}
