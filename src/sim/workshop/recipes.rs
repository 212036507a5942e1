//! The recipes of a brewing stand and of a smithing table, as offers.

use super::{Offer, Price, Workshop, stacks};
use crate::content::{Activity, Content, Ingredient, Item, ItemStack, Recipe, Station};
use crate::sim::Inventory;

pub fn workshop(content: &Content, station: Station, inventory: &Inventory) -> Workshop {
    let recipes = content.recipes().iter().filter(|recipe| recipe.station == station);
    let (title, standing) = match station {
        Station::Brewing => ("Brewing Stand", "Water makes Awkward Potions, and those make all others"),
        _ => ("Smithing Table", "Gear keeps its enchantments"),
    };
    Workshop {
        title: title.to_owned(),
        standing: standing.to_owned(),
        advice: "",
        is_by_subject: false,
        offers: recipes.flat_map(|recipe| offers(recipe, inventory)).collect(),
    }
}

/// A recipe that upgrades a piece of gear is offered once for each such piece that the player has.
fn offers(recipe: &Recipe, inventory: &Inventory) -> Vec<Offer> {
    let price = |need: &Ingredient| Price {
        label: need.label.clone(),
        choices: need.choices.clone(),
        count: need.count.into(),
    };
    let plain = Offer {
        price: recipe.needs.iter().map(price).collect(),
        activity: (recipe.station == Station::Brewing).then_some(Activity::Brew),
        ..Offer::free(recipe.makes.label(), ItemStack::new(recipe.makes, recipe.count))
    };
    let slot_of = |item: &Item| item.armor.map(|armor| armor.slot);
    let is_gear = |need: &Ingredient| {
        need.count == 1 && need.choices.iter().all(|item| item.durability > 0 && slot_of(item) == slot_of(recipe.makes))
    };
    let Some(gear) = recipe.needs.iter().position(is_gear).filter(|_| recipe.makes.durability > 0) else {
        return vec![plain];
    };
    let pieces = stacks(inventory).into_iter().filter(|(_, stack)| stack.count == 1);
    let upgrades = pieces.filter(|(_, stack)| recipe.needs[gear].choices.contains(&stack.item)).map(|(slot, stack)| {
        let wear = stack.wear.min(recipe.makes.durability - 1);
        let mut offer =
            Offer { subject: Some(slot), gives: ItemStack { item: recipe.makes, wear, ..stack }, ..plain.clone() };
        offer.price.remove(gear);
        offer
    });
    let upgrades: Vec<Offer> = upgrades.collect();
    if upgrades.is_empty() { vec![plain] } else { upgrades }
}
