//! A hive, which bees fill. Shears take combs from a full one, and a bottle takes honey.

use crate::content::property::{HONEY_LEVEL, LIT};
use crate::content::{Behaviour, ItemStack, ItemUse, State};
use crate::sim::blocks::{BlockContext, Hooks, ItemOutcome};
use crate::space::BlockPos;
use crate::world::World;

/// The `honey_level` of a full hive.
pub(in crate::sim) const FULL_HIVE: u8 = 5;
const COMBS: u8 = 3;
/// The smoke of a campfire calms the bees of a hive that is up to this many blocks above it.
const SMOKE_REACH: i32 = 5;

pub(super) struct BeehiveBlock;

impl Hooks for BeehiveBlock {
    fn describe(&self, _: &World, _: BlockPos, state: &State) -> Option<String> {
        Some(format!("honey {} of {FULL_HIVE}", state.amount(HONEY_LEVEL)))
    }

    fn used_with(
        &self,
        context: &mut BlockContext,
        pos: BlockPos,
        state: &'static State,
        held: ItemStack,
    ) -> Option<ItemOutcome> {
        let content = context.content();
        let outcome = match held.item.r#use.filter(|_| state.amount(HONEY_LEVEL) >= FULL_HIVE)? {
            ItemUse::Shear => ItemOutcome::Harvested(ItemStack::new(content.item("honeycomb").ok()?, COMBS)),
            ItemUse::Bottle => ItemOutcome::Becomes(content.item("honey_bottle").ok()?),
            _ => return None,
        };
        context.set_block(pos, state.with(HONEY_LEVEL, 0));
        let mut below = (1..=SMOKE_REACH).map(|down| context.get(pos.offset(0, -down, 0)));
        if !below.any(|state| state.behaviour() == Behaviour::Campfire && state.is(LIT)) {
            context.provoke_bees(pos);
        }
        Some(outcome)
    }
}
