//! What droppers and dispensers share: each rise of their power has them pick one of their stacks, a moment later.

use crate::content::property::TRIGGERED;
use crate::content::{ItemStack, State};
use crate::sim::blocks::{BlockContext, ContainerId, Notify};
use crate::sim::redstone::Component;
use crate::sim::slots::take;
use crate::space::{BlockPos, Face};
use crate::world::TickPriority;

/// The game ticks from a rise of power until a dropper, a dispenser or a crafter acts.
pub const DELAY: u32 = 4;

pub fn component(state: &State, inert: Component) -> Component {
    Component { facing: state.facing().unwrap_or(Face::North), ..inert.switched(state.is(TRIGGERED)) }
}

/// Power that would reach a block on top counts too, as for a piston.
pub fn follow_power(context: &mut BlockContext, pos: BlockPos, state: &'static State) {
    let probe = context.probe();
    let is_powered = probe.is_powered(pos) || probe.is_powered(pos.above());
    if is_powered != state.is(TRIGGERED) {
        if is_powered {
            context.schedule_block_tick(pos, state, DELAY, TickPriority::Normal);
        }
        context.change(pos, state.with(TRIGGERED, is_powered), Notify::SHAPES);
    }
}

/// A slot that holds something, by chance, and one item like those in it.
pub fn pick(context: &mut BlockContext, pos: BlockPos) -> Option<(usize, ItemStack)> {
    context.init_container(pos);
    let slots = context.dimension().slots(ContainerId::Block(pos)).iter().enumerate();
    let filled: Vec<_> = slots.filter_map(|(slot, stack)| Some((slot, stack.as_ref()?.with_count(1)?))).collect();
    (!filled.is_empty()).then(|| filled[context.rng().index(filled.len())])
}

pub fn remove_one(context: &mut BlockContext, pos: BlockPos, slot: usize) {
    if let Some(slot) = context.slots_mut(pos).get_mut(slot) {
        take(slot, 1);
    }
}
