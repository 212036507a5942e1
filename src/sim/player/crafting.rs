//! Making things from a recipe.

use super::{Inventory, Player, PlayerId, REACH};
use crate::content::{Ingredient, Item, ItemStack, Recipe, Station, Tag};
use crate::sim::{Refusal, Sim};
use crate::space::{BlockPos, Region};
use crate::world::World;

impl Inventory {
    /// How many times over it holds a recipe's ingredients.
    pub fn affords(&self, recipe: &Recipe) -> u32 {
        recipe.needs.iter().map(|need| self.count(&need.choices) / u32::from(need.count)).min().unwrap_or(0)
    }

    /// How many more of each ingredient it would need, leaving out those that it has enough of.
    fn lacks(&self, recipe: &'static Recipe, times: u32) -> Vec<(&'static str, u32)> {
        let short = recipe.needs.iter().map(|need| {
            (need.label.as_str(), times.saturating_mul(need.count.into()).saturating_sub(self.count(&need.choices)))
        });
        short.filter(|&(_, count)| count > 0).collect()
    }
}

impl Player {
    pub fn is_near_table(&self, world: &World) -> bool {
        let mut near = Region::around(BlockPos::containing(self.eye()), REACH as i32).blocks();
        near.any(|pos| world.get(pos).has(Tag::Workbench) && self.reaches(pos))
    }
}

impl Sim {
    /// Follows a recipe `times` times, or not at all.
    pub(super) fn craft(&mut self, id: PlayerId, recipe: &'static Recipe, times: u32) -> Result<(), Refusal> {
        let player = self.player(id);
        match (recipe.station, player.inventory.lacks(recipe, times)) {
            _ if player.is_dead() => return Err(Refusal::Dead),
            (Station::Furnace, _) => return Err(Refusal::NeedsFurnace),
            (_, missing) if !missing.is_empty() => return Err(Refusal::Missing(missing)),
            (Station::Table, _) if !player.is_near_table(&self.dimension.world) => return Err(Refusal::NeedsTable),
            _ => {}
        }
        let player = self.player_mut(id);
        let spend = |need: &Ingredient| player.inventory.remove(&need.choices, times * u32::from(need.count));
        let spent: Vec<ItemStack> = recipe.needs.iter().flat_map(spend).collect();
        player.stats.crafted = player.stats.crafted.saturating_add(times);
        let remains = spent.iter().filter_map(|stack| {
            Some(ItemStack::split_up(self.dimension.world.content.remains(stack.item)?, stack.count.into()))
        });
        let made = ItemStack::split_up(recipe.makes, times * u32::from(recipe.count));
        made.chain(remains.flatten()).collect::<Vec<_>>().into_iter().for_each(|stack| self.give(id, stack));
        Ok(())
    }

    /// By whichever recipe for the item comes closest to being possible.
    pub fn craft_item(&mut self, id: PlayerId, item: &'static Item, times: u32) -> Result<(), Refusal> {
        let inventory = &self.player(id).inventory;
        let distance = |recipe: &&'static Recipe| {
            let missing: u64 = inventory.lacks(recipe, times).iter().map(|&(_, count)| u64::from(count)).sum();
            (missing > 0, recipe.station, missing)
        };
        let recipe =
            self.dimension.world.content.recipes.iter().filter(|recipe| recipe.makes == item).min_by_key(distance);
        self.craft(id, recipe.ok_or(Refusal::NoRecipe(item))?, times)
    }
}
