//! A comparator, which compares or subtracts its side inputs, and reads how full a container is.
//!
//! The strength of its output is in a [`BlockEntity::Signal`].

use super::shared::{diode, on_or_off};
use crate::content::State;
use crate::content::property::{ComparatorMode, MODE, POWERED};
use crate::sim::blocks::{BlockContext, Hooks, Traits, UseResult};
use crate::sim::redstone::{Component, MAX_POWER, Probe, TickPriority};
use crate::space::{BlockPos, Face};
use crate::world::{BlockEntity, World, fullness_signal};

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
        Component { is_analog: true, ..diode::component(state, inert) }
    }

    /// A comparator with no stored output is taken to be at rest, and so to give what its inputs call for.
    fn analog_output(&self, probe: &Probe, pos: BlockPos, comparator: &Component) -> u8 {
        stored_output(probe.world, pos, comparator)
            .unwrap_or_else(|| if probe.may_recurse() { wanted_output(probe, pos, comparator) } else { MAX_POWER })
    }

    fn power_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        let comparator = &context.component(state);
        if let Some(container) = container_read(&context.probe(), pos, comparator)
            && matches!(context.world().block_entity(container), Some(BlockEntity::Loot(_)))
        {
            context.init_container(container);
        }
        let probe = &context.probe();
        if stored_output(probe.world, pos, comparator) != Some(wanted_output(probe, pos, comparator)) {
            let feeds_diode = diode::feeds_diode(probe, pos, comparator);
            context.schedule_circuit_tick(pos, 1, if feeds_diode { TickPriority::Early } else { TickPriority::Normal });
        }
    }

    fn circuit_tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, _: TickPriority) {
        refresh_output(context, pos, state);
    }

    fn has_use(&self, _: &State) -> bool {
        true
    }

    fn used(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) -> UseResult {
        let switched = match state.get(MODE) {
            Some(ComparatorMode::Compare) => state.with(MODE, ComparatorMode::Subtract),
            _ => state.with(MODE, ComparatorMode::Compare),
        };
        context.set_without_updates(&[(pos, switched)]);
        refresh_output(context, pos, switched);
        context.settle_circuits();
        UseResult::Done
    }
}

fn refresh_output(context: &mut BlockContext, pos: BlockPos, state: &State) {
    let comparator = &context.component(state);
    let output = wanted_output(&context.probe(), pos, comparator);
    if stored_output(context.world(), pos, comparator) != Some(output) {
        context.set_block_entity(pos, (output > 0).then_some(BlockEntity::Signal(output)));
        diode::set_output(context, pos, comparator, output > 0);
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

/// The output that the comparator's inputs call for.
fn wanted_output(probe: &Probe, pos: BlockPos, comparator: &Component) -> u8 {
    let rear = match container_read(probe, pos, comparator) {
        Some(container) => probe.world.block_entity(container).map_or(0, fullness),
        None => diode::rear_input(probe, pos, comparator),
    };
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

/// The container that the comparator reads: one right behind it, or behind a block that conducts and is not fully
/// powered.
fn container_read(probe: &Probe, pos: BlockPos, comparator: &Component) -> Option<BlockPos> {
    let near = pos.step(comparator.facing);
    let behind = probe.component(near);
    if behind.is_container {
        return Some(near);
    }
    let far = near.step(comparator.facing);
    let reads_through = behind.conducts && probe.component(far).is_container;
    (reads_through && diode::rear_input(probe, pos, comparator) < MAX_POWER).then_some(far)
}

fn fullness(container: &BlockEntity) -> u8 {
    fullness_signal(container.full_stacks(), container.slots().len())
}
