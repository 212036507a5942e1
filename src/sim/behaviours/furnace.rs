//! A furnace, which smelts items.

use crate::content::property::LIT;
use crate::content::{Content, Item, ItemStack, State};
use crate::sim::blocks::{BlockContext, ContainerId, Hooks, Notify, Traits, UseResult};
use crate::sim::slots::{put, take};
use crate::space::{BlockPos, Face};
use crate::world::{BlockEntity, Furnace};

/// Ticks between a burning furnace's steps. It divides [`Furnace::COOK_TICKS`].
const STEP: u32 = 15;

pub(super) struct FurnaceBlock;

impl Hooks for FurnaceBlock {
    fn traits(&self, _: &State) -> Traits {
        Traits { changes_with_time: true, never_falls: true, ..Traits::default() }
    }

    fn neighbor_changed(&self, context: &mut BlockContext, pos: BlockPos, _: &'static State) {
        if let Some(BlockEntity::Furnace(furnace)) = context.world().block_entity(pos)
            && has_work(furnace, context.content())
        {
            context.schedule_tick(pos, STEP);
        }
    }

    fn tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        let content = context.content();
        let Some(BlockEntity::Furnace(furnace)) = context.block_entity_mut(pos) else { return };
        let spilt = if has_work(furnace, content) { cook(furnace, content) } else { Vec::new() };
        let is_lit = has_work(furnace, content);
        for stack in spilt {
            context.drop_owned_item(pos.above().center(), stack);
        }
        context.change(pos, state.with(LIT, is_lit), Notify::ALL);
        context.container_changed(ContainerId::Block(pos));
    }

    fn new_container(&self, _: &State) -> Option<BlockEntity> {
        Some(BlockEntity::Furnace(Furnace::default()))
    }

    fn accepts(&self, content: &Content, _: &State, slot: usize, item: &'static Item) -> bool {
        match slot {
            Furnace::INPUT => content.smelting(item).is_some(),
            Furnace::FUEL => item.fuel > 0.0,
            _ => false,
        }
    }

    fn admits(&self, _: &BlockEntity, slot: usize, side: Face) -> bool {
        slot == if side == Face::Up { Furnace::INPUT } else { Furnace::FUEL }
    }

    /// What does not burn, such as an empty bucket, leaves the fuel slot too.
    fn yields(&self, slot: usize, item: &'static Item) -> bool {
        slot == Furnace::OUTPUT || (slot == Furnace::FUEL && item.fuel == 0.0)
    }

    fn has_use(&self, _: &State) -> bool {
        true
    }

    fn used(&self, _: &mut BlockContext, _: BlockPos, _: &'static State) -> UseResult {
        UseResult::Opens
    }
}

/// What the output slot would hold once the next item is done, if there is one and it fits.
fn next_output(furnace: &Furnace, content: &Content) -> Option<ItemStack> {
    let recipe = content.smelting(furnace.slots[Furnace::INPUT]?.item)?;
    let made = ItemStack::new(recipe.makes, recipe.count);
    let Some(output) = furnace.slots[Furnace::OUTPUT] else { return Some(made) };
    made.with_count(output.count + made.count).filter(|sum| output.stacks_with(made) && sum.count <= made.item.stack)
}

fn has_work(furnace: &Furnace, content: &Content) -> bool {
    let has_fuel = furnace.slots[Furnace::FUEL].is_some_and(|fuel| fuel.item.fuel > 0.0);
    furnace.fire > 0 || (has_fuel && next_output(furnace, content).is_some())
}

/// Takes one item from a slot. Returns what is left of the item, such as a bucket, if the slot has no room for that.
fn use_up(slot: &mut Option<ItemStack>, content: &Content) -> Option<ItemStack> {
    let remains = content.remains(take(slot, 1)?.item)?;
    put(slot, ItemStack::new(remains, 1))
}

/// Burns and cooks for one step. Returns what the furnace has no room for.
fn cook(furnace: &mut Furnace, content: &Content) -> Vec<ItemStack> {
    let output = next_output(furnace, content);
    let mut spilt = Vec::new();
    if furnace.fire == 0
        && output.is_some()
        && let Some(fuel) = furnace.slots[Furnace::FUEL]
    {
        furnace.full_fire = (fuel.item.fuel * Furnace::COOK_TICKS as f32) as u32;
        furnace.fire = furnace.full_fire;
        spilt.extend(use_up(&mut furnace.slots[Furnace::FUEL], content));
    }
    furnace.fire = furnace.fire.saturating_sub(STEP);
    furnace.cooked = if output.is_some() { furnace.cooked.saturating_add(STEP) } else { 0 };
    if furnace.cooked >= Furnace::COOK_TICKS {
        furnace.cooked = 0;
        furnace.slots[Furnace::OUTPUT] = output;
        spilt.extend(use_up(&mut furnace.slots[Furnace::INPUT], content));
    }
    spilt
}
