//! Where an ingredient comes from, as far as the content says.

use crate::content::{Behaviour, Block, Content, Habit, Ingredient, Item, Loot, Recipe, Station};

/// A way to get an ingredient of `wanted`, such as `smelt Raw Iron or Iron Ore`.
pub(super) fn describe(need: &Ingredient, wanted: &Item, content: &Content) -> Option<String> {
    let item = *need.choices.first()?;
    // A recipe that takes what is wanted, or what this item is stored as, only leads in a circle.
    let is_circular = |recipe: &Recipe| {
        let mut taken = recipe.needs.iter().flat_map(|need| &need.choices);
        taken.any(|&other| other == wanted || is_made_of(other, item, content))
    };
    let recipe = content.recipes().iter().find(|recipe| recipe.makes == item && recipe.station == Station::Furnace);
    if let Some(recipe) = recipe {
        return Some(format!("smelt {}", recipe.needs[0].label));
    }
    // Nobody should be sent to a boss for a diamond.
    let mut common = content.species().iter().filter(|species| !species.has(Habit::Boss));
    if let Some(species) = common.find(|species| species.yields().contains(&item)) {
        return Some(format!("dropped by {}", species.name.replace('_', " ")));
    }
    if let Some(recipe) = content.recipes().iter().find(|recipe| recipe.makes == item && !is_circular(recipe)) {
        let labels: Vec<&str> = recipe.needs.iter().map(|need| need.label.as_str()).collect();
        let others = if need.choices.len() > 1 { " or the like" } else { "" };
        return Some(format!("made of {}{others}", labels.join(" and ")));
    }
    // A block that drops itself is no news.
    let is_source =
        |block: &&'static Block| block.item().is_some_and(|placer| placer != item) && drops(block.loot(), item);
    let block = content.blocks().iter().copied().find(is_source)?;
    Some(format!("{} {}", if block.behaviour == Behaviour::Crop { "grow" } else { "dig" }, block.label()))
}

fn drops(loot: &Loot, item: &Item) -> bool {
    loot.drops.iter().any(|drop| drop.item == item)
}

fn is_made_of(made: &Item, ingredient: &'static Item, content: &Content) -> bool {
    let takes_only_it = |recipe: &Recipe| matches!(&recipe.needs[..], [need] if need.choices == [ingredient]);
    content.recipes().iter().any(|recipe| recipe.makes == made && takes_only_it(recipe))
}
