//! A hopper, which passes one item on and takes one in from above every eight game ticks, unless power locks it.

use glam::DVec3;
use smallvec::SmallVec;

use super::chest::empty_container;
use crate::content::property::ENABLED;
use crate::content::{ItemStack, State};
use crate::sim::blocks::{BlockContext, ContainerId, Hooks, Notify, Traits, UseResult};
use crate::sim::redstone::Component;
use crate::sim::slots::take;
use crate::space::{Aabb, BlockPos, Face};
use crate::world::{BlockEntity, World};

/// The game ticks from one move to the next.
const COOLDOWN: u32 = 8;
/// Where a hopper picks items up: in its bowl, and in the block above.
const INTAKE: Aabb = Aabb { min: DVec3::new(0.0, 11.0 / 16.0, 0.0), max: DVec3::new(1.0, 2.0, 1.0) };

pub(super) struct HopperBlock;

impl Hooks for HopperBlock {
    fn traits(&self, _: &State) -> Traits {
        Traits { changes_with_time: true, is_post: true, ..Traits::default() }
    }

    fn describe(&self, _: &World, _: BlockPos, state: &State) -> Option<String> {
        Some(format!("feeds {}{}", state.facing()?.name(), if state.is(ENABLED) { "" } else { ", locked" }))
    }

    /// A hopper counts as on while it is locked.
    fn component(&self, state: &State, inert: Component) -> Component {
        let facing = state.facing().unwrap_or(Face::Down);
        Component { is_hopper: true, leads_wire_up: true, facing, ..inert.switched(!state.is(ENABLED)) }
    }

    /// Hoppers that come all at once take their turns by their places, and before any that are added later.
    fn resumed(&self, context: &mut BlockContext, pos: BlockPos, _: &'static State) {
        start(context, pos, 0);
    }

    fn added(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, old: &'static State) {
        if old.block != state.block {
            let order = context.next_order();
            start(context, pos, order);
            self.power_changed(context, pos, state);
        }
    }

    fn power_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        let is_enabled = !context.probe().is_powered(pos);
        context.change(pos, state.with(ENABLED, is_enabled), Notify::SHAPES);
        context.wake_hopper(pos);
    }

    /// A block above may have gone without a block update.
    fn neighbor_changed(&self, context: &mut BlockContext, pos: BlockPos, _: &'static State) {
        context.wake_hopper(pos);
    }

    fn take_turn(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, order: u64) {
        if !state.is(ENABLED) {
            return;
        }
        context.init_container(pos);
        let has_pushed = push(context, pos, context.component(state).facing);
        if pull(context, pos) || has_pushed {
            context.schedule_turn(pos, order, COOLDOWN);
            context.container_changed(ContainerId::Block(pos));
        }
    }

    fn new_container(&self, state: &State) -> Option<BlockEntity> {
        Some(empty_container(state))
    }

    fn has_use(&self, _: &State) -> bool {
        true
    }

    fn used(&self, _: &mut BlockContext, _: BlockPos, _: &'static State) -> UseResult {
        UseResult::Opens
    }
}

/// Gives a hopper its place in the order and its first turn, unless it has had them.
fn start(context: &mut BlockContext, pos: BlockPos, order: u64) {
    if context.container(pos).is_some_and(|hopper| hopper.order.is_some()) {
        return;
    }
    context.init_container(pos);
    let Some(hopper) = context.container_mut(pos) else { return context.wake_hopper(pos) };
    hopper.order = Some(order);
    let wait = std::mem::take(&mut hopper.first_wait);
    context.schedule_turn(pos, order, wait.max(1).into());
}

fn slots(context: &BlockContext, pos: BlockPos) -> SmallVec<[Option<ItemStack>; 5]> {
    context.dimension().slots(ContainerId::Block(pos)).into()
}

/// Returns whether an item has moved.
fn push(context: &mut BlockContext, pos: BlockPos, facing: Face) -> bool {
    let held = slots(context, pos);
    if held.iter().all(Option::is_none) {
        return false;
    }
    let target = context.storage_at(pos.step(facing));
    for (slot, stack) in held.into_iter().enumerate() {
        if let Some(receiver) = stack.and_then(|stack| context.insert_one(&target, stack, facing.opposite())) {
            take(&mut context.slots_mut(pos)[slot], 1);
            context.container_changed(receiver);
            return true;
        }
    }
    false
}

/// Returns whether the hopper has to cool down, which a part of a stack that it picks up does not call for.
fn pull(context: &mut BlockContext, pos: BlockPos) -> bool {
    let before = slots(context, pos);
    if before.iter().all(|slot| slot.is_some_and(|stack| stack.count >= stack.item.stack)) {
        return false;
    }
    let mut held = before.clone();
    let above = context.storage_at(pos.above());
    let giver = context.extract_one(&above, &mut held);
    let is_open = above.is_empty() && context.get(pos.above()).collision != [Aabb::UNIT];
    let has_gathered = is_open && context.gather_items(INTAKE.moved(pos.corner()), &mut held);
    if held != before {
        context.slots_mut(pos).copy_from_slice(&held);
        context.container_changed(giver.unwrap_or(ContainerId::Block(pos)));
    }
    giver.is_some() || has_gathered
}
