//! A flower pot. With a plant in it, it is the block `potted_PLANT`, which drops both.

use crate::content::{ItemStack, State};
use crate::sim::blocks::{BlockContext, Hooks, ItemOutcome, UseResult};
use crate::space::BlockPos;

pub(super) struct FlowerPotBlock;

impl Hooks for FlowerPotBlock {
    fn has_use(&self, state: &State) -> bool {
        is_planted(state)
    }

    /// The plant comes out.
    fn used(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) -> UseResult {
        let [pot, plant] = &state.block.loot().drops[..] else { return UseResult::Nothing };
        let Some(empty) = pot.item.places else { return UseResult::Nothing };
        context.set_block(pos, empty.default_state());
        context.drop_owned_item(pos.center(), ItemStack::new(plant.item, 1));
        UseResult::Done
    }

    fn used_with(
        &self,
        context: &mut BlockContext,
        pos: BlockPos,
        state: &'static State,
        held: ItemStack,
    ) -> Option<ItemOutcome> {
        let content = context.content();
        let names = ["", "_bush"].map(|ending| format!("potted_{}{ending}", held.item.name));
        let name = names.iter().find(|name| content.has_block(name) && !is_planted(state))?;
        context.set_block(pos, content.block(name).ok()?.default_state());
        Some(ItemOutcome::Spent)
    }
}

fn is_planted(pot: &State) -> bool {
    pot.block.loot().drops.len() > 1
}
