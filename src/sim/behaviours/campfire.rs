//! A campfire, which cooks up to four pieces of food with no fuel, one after another, and lays each beside itself.

use crate::content::property::{LIT, WATERLOGGED};
use crate::content::{ItemStack, State};
use crate::sim::TICKS_PER_SECOND;
use crate::sim::blocks::{BlockContext, Hooks, ItemOutcome, Traits};
use crate::space::{BlockPos, Face};
use crate::world::{BlockEntity, Container, World};

const SLOTS: usize = 4;
const COOK_TICKS: u32 = 8 * TICKS_PER_SECOND;

pub(super) struct CampfireBlock;

impl Hooks for CampfireBlock {
    fn traits(&self, _: &State) -> Traits {
        Traits { changes_with_time: true, ..Traits::default() }
    }

    fn describe(&self, world: &World, pos: BlockPos, _: &State) -> Option<String> {
        let mut food = world.block_entity(pos)?.slots().iter().flatten();
        Some(format!("{}, {} of {SLOTS}", food.next()?.item.label(), food.count() + 1))
    }

    fn neighbor_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        if state.is(LIT) && context.container(pos).is_some_and(|fire| fire.slots.iter().any(Option::is_some)) {
            context.schedule_tick(pos, COOK_TICKS);
        }
    }

    fn tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        let raw = context.slots_mut(pos).iter_mut().filter(|_| state.is(LIT)).find_map(Option::take);
        if let Some(raw) = raw {
            let cooked = context.content().smelting(raw.item).map_or(raw, |it| ItemStack::new(it.makes, it.count));
            let is_open = |&side: &BlockPos| !context.get(side).is_solid() && context.get(side.below()).is_solid();
            let beside = Face::COMPASS.map(|side| pos.step(side)).into_iter().find(is_open);
            context.drop_owned_item(beside.unwrap_or(pos.above()).center(), cooked);
            self.neighbor_changed(context, pos, state);
        }
    }

    fn used_with(
        &self,
        context: &mut BlockContext,
        pos: BlockPos,
        state: &'static State,
        held: ItemStack,
    ) -> Option<ItemOutcome> {
        context.content().smelting(held.item).filter(|recipe| recipe.makes.food > 0)?;
        if context.container(pos).is_none() {
            let imported = context.world().block_entity(pos);
            let food = imported.into_iter().flat_map(BlockEntity::spilled).map(Some);
            let fire = Container::holding(food.chain([None; SLOTS]).take(SLOTS).collect());
            let kept = imported.and_then(BlockEntity::kept).cloned();
            context.set_block_entity(pos, Some(BlockEntity::Container(Container { kept, ..fire })));
        }
        let Some(free) = context.slots_mut(pos).iter_mut().find(|slot| slot.is_none()) else {
            return Some(ItemOutcome::NoRoom);
        };
        *free = held.with_count(1);
        self.neighbor_changed(context, pos, state);
        Some(ItemOutcome::Spent)
    }

    fn ignited(&self, context: &mut BlockContext, pos: BlockPos) -> bool {
        let state = context.get(pos);
        let can_burn = !state.is(LIT) && !state.is(WATERLOGGED);
        if can_burn {
            context.set_block(pos, state.with(LIT, true));
        }
        can_burn
    }
}
