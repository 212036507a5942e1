//! Planning how to craft an item from what is carried, through the steps between.
//!
//! Each ingredient is taken from the stock as far as that goes, and the rest is crafted, one batch at a time. A step
//! never smelts, and never uses or makes an item that a later step is waiting for, so no plan has a loop.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Inventory;
use crate::content::{Content, Ingredient, Item, Recipe, Station};
use crate::sorting::sort_by_key;

/// The longest chain of steps before the recipe itself.
const MAX_DEPTH: usize = 8;
/// The most work that one plan may take. Looking at one of an ingredient's choices is one unit of work.
const MAX_PLAN_WORK: usize = 400_000;
/// The work that all the recipes of a survey share.
const MAX_SURVEY_WORK: usize = 4_000_000;
/// The work of trying a recipe once.
const ATTEMPT_WORK: usize = 20;

/// Items, each once, with a count.
type ItemCounts = Vec<(&'static Item, u32)>;

/// How near a player is to being able to craft a recipe, nearest first. What steps can make counts as carried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Craftability {
    Ready,
    /// The ingredients are carried, but a table or a furnace is needed.
    NeedsStation,
    /// Some of every ingredient is carried, but not enough.
    TooFew,
    /// Some of the ingredients are carried, and others not at all.
    SomeIngredients,
    NoIngredients,
}

#[derive(Clone, Debug)]
pub struct CraftingPlan {
    /// How many times the plan follows the recipe. With 0 there is no plan.
    pub times: u32,
    /// The recipes that come before, each with how many times it is followed.
    pub steps: Vec<(&'static Recipe, u32)>,
    /// The carried items that are used up.
    pub used: ItemCounts,
    /// What is made on the way and not used up, and what an ingredient leaves, such as its bucket.
    pub left_over: ItemCounts,
    /// Whether the plan needs a crafting table, and none is near.
    pub lacks_table: bool,
}

/// Makes plans for one inventory.
pub struct CraftingPlanner {
    content: &'static Content,
    carried: ItemCounts,
    is_at_table: bool,
    /// The fewest steps that lead to each item, by its name, if amounts are ignored. A carried item has 0.
    depths: FxHashMap<&'static str, usize>,
    /// The recipes that can be steps, by the name of what they make. Each has the length of its shortest chain.
    makers: FxHashMap<&'static str, Vec<(usize, &'static Recipe)>>,
}

impl CraftingPlanner {
    pub fn new(content: &'static Content, inventory: &Inventory, is_at_table: bool) -> Self {
        let mut carried = ItemCounts::new();
        for stack in inventory.slots.iter().flatten() {
            add(&mut carried, stack.item, stack.count.into());
        }
        let depths = carried.iter().map(|&(item, _)| (item.name.as_str(), 0)).collect();
        let mut planner = Self { content, carried, is_at_table, depths, makers: FxHashMap::default() };
        let mut waiting: Vec<_> = content.recipes().iter().filter(|recipe| recipe.station.is_crafting()).collect();
        for depth in 1..=MAX_DEPTH {
            let is_in_reach = |recipe: &mut &Recipe| planner.ingredients_in_reach(recipe) == recipe.needs.len();
            let reached: Vec<_> = waiting.extract_if(.., is_in_reach).collect();
            if reached.is_empty() {
                break;
            }
            for recipe in reached {
                planner.depths.entry(&recipe.makes.name).or_insert(depth);
                planner.makers.entry(&recipe.makes.name).or_default().push((depth, recipe));
            }
        }
        planner
    }

    /// A plan that follows `recipe` as many times as it can, up to `most`.
    pub fn plan(&self, recipe: &'static Recipe, most: u32) -> CraftingPlan {
        self.plan_within(recipe, most, MAX_PLAN_WORK)
    }

    /// How many of each ingredient are neither carried nor craftable, to follow `recipe` `times` times.
    pub fn shortfall(&self, recipe: &'static Recipe, times: u32) -> Vec<u32> {
        let mut search = PlanSearch::new(self, Station::Table, MAX_PLAN_WORK);
        let wanted = |need: &Ingredient| times.saturating_mul(need.count.into());
        // Every ingredient takes what is carried before any is crafted out of another.
        let uncarried: Vec<u32> = recipe.needs.iter().map(|need| search.take(need, wanted(need))).collect();
        recipe.needs.iter().zip(uncarried).map(|(need, count)| search.obtain(recipe, need, count)).collect()
    }

    /// The craftability of each of the content's recipes, in their order.
    pub fn survey(&self) -> Vec<Craftability> {
        let recipes = self.content.recipes();
        let in_reach: Vec<usize> = recipes.iter().map(|recipe| self.ingredients_in_reach(recipe)).collect();
        let to_plan = recipes.iter().zip(&in_reach).filter(|&(recipe, &count)| count == recipe.needs.len()).count();
        let work = (MAX_SURVEY_WORK / to_plan.max(1)).min(MAX_PLAN_WORK);
        let craftability = |(recipe, in_reach): (&'static Recipe, usize)| {
            if in_reach == 0 {
                return Craftability::NoIngredients;
            } else if in_reach < recipe.needs.len() {
                return Craftability::SomeIngredients;
            }
            let plan = self.plan_within(recipe, 1, work);
            if plan.times == 0 {
                Craftability::TooFew
            } else if plan.lacks_table || !recipe.station.is_crafting() {
                Craftability::NeedsStation
            } else {
                Craftability::Ready
            }
        };
        recipes.iter().zip(in_reach).map(craftability).collect()
    }

    fn ingredients_in_reach(&self, recipe: &Recipe) -> usize {
        let is_in_reach = |item: &&Item| self.depths.contains_key(item.name.as_str());
        recipe.needs.iter().filter(|need| need.choices.iter().any(is_in_reach)).count()
    }

    fn plan_within(&self, recipe: &'static Recipe, most: u32, work: usize) -> CraftingPlan {
        if !self.is_at_table && recipe.station != Station::Table {
            let by_hand = PlanSearch::new(self, Station::Hand, work).plan(recipe, most);
            if by_hand.times > 0 {
                return by_hand;
            }
        }
        PlanSearch::new(self, Station::Table, work).plan(recipe, most)
    }
}

/// The part of a search that is put back when an attempt fails.
#[derive(Clone)]
struct Draft {
    stock: ItemCounts,
    steps: Vec<(&'static Recipe, u32)>,
}

struct PlanSearch<'a> {
    planner: &'a CraftingPlanner,
    /// The best station that a step may need.
    station: Station,
    draft: Draft,
    /// How many recipes wait for the step being tried.
    depth: usize,
    /// The names of what those recipes make and of what they wait for. No step uses or makes these items.
    awaited: FxHashSet<&'static str>,
    work_left: usize,
}

impl<'a> PlanSearch<'a> {
    fn new(planner: &'a CraftingPlanner, station: Station, work_left: usize) -> Self {
        let draft = Draft { stock: planner.carried.clone(), steps: Vec::new() };
        Self { planner, station, draft, depth: 0, awaited: FxHashSet::default(), work_left }
    }

    fn plan(mut self, recipe: &'static Recipe, most: u32) -> CraftingPlan {
        let mut times = 0;
        while times < most && self.gather(recipe) {
            times += 1;
        }
        let Draft { stock, steps } = self.draft;
        CraftingPlan {
            times,
            steps,
            used: excess(&self.planner.carried, &stock),
            left_over: excess(&stock, &self.planner.carried),
            lacks_table: self.station == Station::Table && !self.planner.is_at_table,
        }
    }

    /// Uses up one batch of a recipe's ingredients, or returns false and changes nothing.
    ///
    /// An ingredient may take what another needs: sticks can be made of any planks, but an oak fence cannot. So an
    /// ingredient that falls short goes first in the next attempt.
    fn gather(&mut self, recipe: &'static Recipe) -> bool {
        let mut order: Vec<&'static Ingredient> = recipe.needs.iter().collect();
        for _ in 0..order.len() {
            self.work_left = self.work_left.saturating_sub(ATTEMPT_WORK);
            let before = self.draft.clone();
            let Some(short) = order.iter().position(|need| self.obtain(recipe, need, need.count.into()) > 0) else {
                return true;
            };
            self.draft = before;
            if short == 0 {
                break;
            }
            order[..=short].rotate_right(1);
        }
        false
    }

    /// Uses up `count` of an ingredient of `recipe`, crafting what is not in stock. Returns how many are lacking.
    fn obtain(&mut self, recipe: &'static Recipe, need: &'static Ingredient, count: u32) -> u32 {
        let mut lacking = self.take(need, count);
        if lacking == 0 || self.depth == MAX_DEPTH || self.work_left == 0 {
            return lacking;
        }
        let steps = self.steps_towards(need, recipe.makes);
        let names = need.choices.iter().chain([&recipe.makes]).map(|item| item.name.as_str());
        let newly_awaited: Vec<&str> = names.filter(|name| self.awaited.insert(name)).collect();
        self.depth += 1;
        for step in steps {
            while lacking > 0 && self.work_left > 0 && self.gather(step) {
                match self.draft.steps.iter_mut().find(|(known, _)| *known == step) {
                    Some((_, times)) => *times += 1,
                    None => self.draft.steps.push((step, 1)),
                }
                let taken = lacking.min(step.count.into());
                add(&mut self.draft.stock, step.makes, u32::from(step.count) - taken);
                self.stock_remains(step.makes, taken);
                lacking -= taken;
            }
        }
        self.depth -= 1;
        for name in newly_awaited {
            self.awaited.remove(name);
        }
        lacking
    }

    /// Uses up `count` of an ingredient from the stock. Returns how many are lacking.
    fn take(&mut self, need: &Ingredient, count: u32) -> u32 {
        self.work_left = self.work_left.saturating_sub(need.choices.len());
        let mut lacking = count;
        for &item in &need.choices {
            if lacking == 0 {
                break;
            }
            if let Some((_, in_stock)) = self.draft.stock.iter_mut().find(|(stocked, _)| *stocked == item)
                && !self.awaited.contains(item.name.as_str())
            {
                let taken = lacking.min(*in_stock);
                *in_stock -= taken;
                lacking -= taken;
                self.stock_remains(item, taken);
            }
        }
        lacking
    }

    /// Adds to the stock what is left once `count` of `item` are used up, such as buckets.
    fn stock_remains(&mut self, item: &Item, count: u32) {
        if let Some(remains) = self.planner.content.remains(item) {
            add(&mut self.draft.stock, remains, count);
        }
    }

    /// The recipes that make one of the choices of an ingredient of `product`, those with the shortest chains first.
    fn steps_towards(&mut self, need: &Ingredient, product: &Item) -> Vec<&'static Recipe> {
        let wanted = need.choices.iter().filter(|&&item| item != product && !self.awaited.contains(item.name.as_str()));
        let makers = wanted.filter_map(|item| self.planner.makers.get(item.name.as_str()));
        let mut steps: Vec<_> = makers.flatten().copied().collect();
        self.work_left = self.work_left.saturating_sub(steps.len());
        steps.retain(|(_, step)| step.station <= self.station);
        sort_by_key(&mut steps, |&(depth, _)| depth);
        steps.into_iter().map(|(_, step)| step).collect()
    }
}

fn add(counts: &mut ItemCounts, item: &'static Item, count: u32) {
    match counts.iter_mut().find(|(known, _)| *known == item) {
        Some((_, total)) => *total += count,
        None if count > 0 => counts.push((item, count)),
        None => {}
    }
}

/// What `more` has that `less` has not.
fn excess(more: &ItemCounts, less: &ItemCounts) -> ItemCounts {
    let count_in_less = |item| less.iter().find(|&&(other, _)| other == item).map_or(0, |&(_, count)| count);
    let differences = more.iter().map(|&(item, count)| (item, count.saturating_sub(count_in_less(item))));
    differences.filter(|&(_, count)| count > 0).collect()
}
