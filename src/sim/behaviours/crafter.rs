//! A crafter, which on each rise of its power crafts from one item of each of its slots.

use super::chest::empty_container;
use super::shared::dispensing;
use crate::content::property::{CRAFTING, ORIENTATION, Orientation, TRIGGERED};
use crate::content::{Content, GridLayout, ItemStack, Recipe, State};
use crate::sim::Dimension;
use crate::sim::blocks::{BlockContext, ContainerId, Hooks, Notify, Traits, UseResult};
use crate::sim::redstone::Component;
use crate::sim::slots::take;
use crate::space::{BlockPos, Face};
use crate::world::{BlockEntity, TickPriority, World};

/// The game ticks from crafting until the crafter shows it no longer.
const CRAFTING_SHOWN: u32 = 5;
/// The work of finding a recipe, in the units of the machines' budget.
const RECIPE_COST: u32 = 32;

pub(super) struct CrafterBlock;

impl Hooks for CrafterBlock {
    fn traits(&self, _: &State) -> Traits {
        Traits { timed_as_in_minecraft: true, ..Traits::default() }
    }

    fn describe(&self, world: &World, pos: BlockPos, state: &State) -> Option<String> {
        let recipe = world.block_entity(pos).and_then(|crafter| crafter_recipe(world.content, crafter.slots()));
        let product = recipe.map_or("nothing".to_owned(), |recipe| recipe.makes.label());
        Some(format!("faces {}, makes {product}", front(state).name()))
    }

    fn component(&self, state: &State, inert: Component) -> Component {
        inert.switched(state.is(TRIGGERED))
    }

    fn reading(&self, dimension: &Dimension, pos: BlockPos, _: &State) -> u8 {
        let Some(BlockEntity::Container(grid)) = dimension.world.block_entity(pos) else { return 0 };
        (0..grid.slots.len()).filter(|&slot| grid.slots[slot].is_some() || grid.is_disabled(slot)).count().min(15) as u8
    }

    fn power_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        match (context.probe().is_powered(pos), state.is(TRIGGERED)) {
            (true, false) => {
                context.schedule_block_tick(pos, state, dispensing::DELAY, TickPriority::Normal);
                context.change(pos, state.with(TRIGGERED, true), Notify::SHAPES);
            }
            (false, true) => context.change(pos, state.with(TRIGGERED, false).with(CRAFTING, false), Notify::SHAPES),
            _ => {}
        }
    }

    fn block_tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        context.spend_work(RECIPE_COST);
        let content = context.content();
        let Some(recipe) = crafter_recipe(content, context.dimension().slots(ContainerId::Block(pos))) else { return };
        let used: Vec<ItemStack> = context.slots_mut(pos).iter_mut().filter_map(|slot| take(slot, 1)).collect();
        context.schedule_turn(pos, 0, CRAFTING_SHOWN);
        context.change(pos, state.with(CRAFTING, true), Notify::SHAPES);
        give_out(context, pos, front(state), ItemStack::new(recipe.makes, recipe.count));
        for remains in used.into_iter().filter_map(|stack| content.remains(stack.item)) {
            give_out(context, pos, front(state), ItemStack::new(remains, 1));
        }
        context.container_changed(ContainerId::Block(pos));
    }

    fn take_turn(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, _: u64) {
        context.change(pos, state.with(CRAFTING, false), Notify::ALL);
    }

    fn new_container(&self, state: &State) -> Option<BlockEntity> {
        Some(empty_container(state))
    }

    /// Machines fill the slots evenly, so one that holds something waits for any later one that holds less.
    fn admits(&self, container: &BlockEntity, slot: usize, _: Face) -> bool {
        let BlockEntity::Container(grid) = container else { return false };
        let is_ahead_of = |stack: ItemStack, later: usize| {
            !grid.is_disabled(later)
                && grid.slots[later].is_none_or(|other| other.stacks_with(stack) && other.count < stack.count)
        };
        let waits = |stack| (slot + 1..grid.slots.len()).any(|later| is_ahead_of(stack, later));
        !grid.is_disabled(slot) && !grid.slots[slot].is_some_and(waits)
    }

    fn has_use(&self, _: &State) -> bool {
        true
    }

    fn used(&self, _: &mut BlockContext, _: BlockPos, _: &'static State) -> UseResult {
        UseResult::Opens
    }
}

/// The recipe that takes one item from each filled slot. Where several do, the shape that those slots make decides.
pub fn crafter_recipe(content: &Content, slots: &[Option<ItemStack>]) -> Option<&'static Recipe> {
    if slots.iter().flatten().any(|stack| stack.data.is_some()) {
        return None;
    }
    let items: Vec<_> = slots.iter().flatten().map(|stack| stack.item).collect();
    let layout = GridLayout::of(|slot| slots.get(slot).is_some_and(Option::is_some));
    let possible = content.recipes().iter().filter(|recipe| recipe.station.is_crafting() && recipe.takes(&items));
    possible.min_by_key(|recipe| (recipe.layout != Some(layout), recipe.layout.is_some()))
}

fn front(crafter: &State) -> Face {
    crafter.get(ORIENTATION).map_or(Face::North, Orientation::front)
}

/// Puts what fits into the container in front, and throws out the rest.
fn give_out(context: &mut BlockContext, pos: BlockPos, front: Face, stack: ItemStack) {
    let target = context.storage_at(pos.step(front));
    let mut left = Some(stack);
    while let Some(receiver) = left.and_then(|left| context.insert_one(&target, left, front.opposite())) {
        take(&mut left, 1);
        context.container_changed(receiver);
    }
    if let Some(left) = left {
        context.eject(pos, front, left);
    }
}
