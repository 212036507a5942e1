//! Making things from a recipe.

use super::{CraftingPlan, CraftingPlanner, Inventory, Player, PlayerContext, REACH};
use crate::content::{Item, ItemStack, Recipe, Station, Tag};
use crate::sim::Refusal;
use crate::space::{BlockPos, Region};
use crate::world::World;

impl Inventory {
    /// How many more of each ingredient the inventory would need, leaving out those that it has enough of.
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

impl PlayerContext<'_> {
    /// Follows a recipe `times` times or not at all, and first crafts the ingredients that are not carried.
    pub(super) fn craft_in_steps(&mut self, recipe: &'static Recipe, times: u32) -> Result<(), Refusal> {
        self.check_can_act()?;
        let player = self.player();
        if !recipe.station.is_crafting() {
            return Err(Refusal::not_crafted(recipe.station));
        }
        let planner = CraftingPlanner::new(self.world().content, &player.inventory, player.is_near_table(self.world()));
        let plan = planner.plan(recipe, times);
        if plan.times < times {
            let short = recipe.needs.iter().zip(planner.shortfall(recipe, times)).filter(|&(_, count)| count > 0);
            let missing: Vec<_> = short.map(|(need, count)| (need.label.as_str(), count)).collect();
            return Err(Refusal::Missing(if missing.is_empty() {
                player.inventory.lacks(recipe, times)
            } else {
                missing
            }));
        } else if plan.lacks_table {
            return Err(Refusal::NeedsTable);
        }
        self.count_steps_for_goals(&plan);
        let player = self.player_mut();
        for &(item, count) in &plan.used {
            player.inventory.remove(&[item], count);
        }
        let crafts = times + plan.steps.iter().map(|&(_, times)| times).sum::<u32>();
        player.stats.crafted = player.stats.crafted.saturating_add(crafts);
        self.give_many(recipe.makes, times * u32::from(recipe.count));
        for &(item, count) in &plan.left_over {
            self.give_many(item, count);
        }
        Ok(())
    }

    /// Checks the goals as if the player carried what the steps make, since those items may all be used up at once.
    fn count_steps_for_goals(&mut self, plan: &CraftingPlan) {
        let mut made = self.player().inventory.clone();
        made.slots.fill(None);
        for &(step, times) in &plan.steps {
            for stack in ItemStack::split_up(step.makes, times * u32::from(step.count)) {
                made.stow(stack);
            }
        }
        let carried = std::mem::replace(&mut self.player_mut().inventory, made);
        self.check_goals(None);
        self.player_mut().inventory = carried;
    }

    /// Follows a recipe `times` times or not at all, with only the ingredients that are carried.
    fn craft(&mut self, recipe: &'static Recipe, times: u32) -> Result<(), Refusal> {
        self.check_can_act()?;
        let player = self.player();
        let missing = player.inventory.lacks(recipe, times);
        if !recipe.station.is_crafting() {
            return Err(Refusal::not_crafted(recipe.station));
        } else if !missing.is_empty() {
            return Err(Refusal::Missing(missing));
        } else if recipe.station == Station::Table && !player.is_near_table(self.world()) {
            return Err(Refusal::NeedsTable);
        }
        let player = self.player_mut();
        let mut spent = Vec::new();
        for need in &recipe.needs {
            let count = times * u32::from(need.count);
            let usual = count.min(player.inventory.count(need.usual.as_slice()));
            spent.extend(player.inventory.remove(need.usual.as_slice(), usual));
            spent.extend(player.inventory.remove(&need.choices, count - usual));
        }
        player.stats.crafted = player.stats.crafted.saturating_add(times);
        self.give_many(recipe.makes, times * u32::from(recipe.count));
        for stack in spent {
            if let Some(remains) = self.world().content.remains(stack.item) {
                self.give_many(remains, stack.count.into());
            }
        }
        Ok(())
    }

    /// Gives any number of an item, in stacks. What does not fit is dropped at the player's feet.
    pub fn give_many(&mut self, item: &'static Item, count: u32) {
        for stack in ItemStack::split_up(item, count) {
            self.give(stack);
        }
    }

    /// Crafts an item by whichever of its recipes comes closest to being possible.
    pub fn craft_item(&mut self, item: &'static Item, times: u32) -> Result<(), Refusal> {
        let inventory = &self.player().inventory;
        let distance = |recipe: &&'static Recipe| {
            let missing: u64 = inventory.lacks(recipe, times).iter().map(|&(_, count)| u64::from(count)).sum();
            (missing > 0, recipe.station, missing)
        };
        let recipe = self.world().content.recipes().iter().filter(|recipe| recipe.makes == item).min_by_key(distance);
        self.craft(recipe.ok_or(Refusal::NoRecipe(item))?, times)
    }
}
