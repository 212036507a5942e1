//! Smelting.

use crate::content::{Content, ItemStack, State};
use crate::sim::Sim;
use crate::sim::player::{put, take};
use crate::space::BlockPos;
use crate::world::{BlockEntity, Furnace};

/// Ticks between a burning furnace's updates. It divides [`Furnace::COOK_TICKS`].
const STEP: u32 = 15;

/// What the output would hold once the next item is done, if there is one and it fits.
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

/// Takes one from a slot. Returns what is left of it, such as a bucket, unless that could take its place.
fn use_up(slot: &mut Option<ItemStack>, content: &Content) -> Option<ItemStack> {
    let remains = content.remains(take(slot, 1)?.item)?;
    put(slot, ItemStack::new(remains, 1))
}

/// Returns what the furnace has no room for.
fn cook(furnace: &mut Furnace, content: &Content) -> Vec<ItemStack> {
    let (output, mut spilt) = (next_output(furnace, content), Vec::new());
    if let (0, Some(fuel), Some(_)) = (furnace.fire, furnace.slots[Furnace::FUEL], output) {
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

impl Sim {
    pub(super) fn stir_furnace(&mut self, pos: BlockPos) {
        if matches!(self.dimension.world.block_entity(pos), Some(BlockEntity::Furnace(furnace)) if has_work(furnace, self.dimension.world.content))
        {
            self.schedule_update(pos, STEP, 0);
        }
    }

    pub(super) fn burn(&mut self, pos: BlockPos, state: &'static State) {
        let content = self.dimension.world.content;
        let Some(BlockEntity::Furnace(furnace)) = self.dimension.world.block_entity_mut(pos) else { return };
        let spilt = if has_work(furnace, content) { cook(furnace, content) } else { Vec::new() };
        let is_lit = has_work(furnace, content);
        spilt.into_iter().for_each(|stack| self.scatter_item(pos.above().center(), stack, true));
        self.set_block(pos, state.with_flag("lit", is_lit));
        self.container_changed(pos);
    }
}
