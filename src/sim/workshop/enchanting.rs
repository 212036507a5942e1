//! An enchanting table offers the next level of each enchantment that suits an item. Nothing is left to chance.

use super::{Offer, Price, Workshop, stacks};
use crate::content::{Activity, Enchantment, ItemStack, Tag};
use crate::sim::{Inventory, Slot};
use crate::space::{BlockPos, Region};
use crate::world::World;

/// Bookshelves count within this many blocks of the table, up to [`MAX_SHELVES`].
const SHELF_REACH: i32 = 3;
const MAX_SHELVES: u32 = 15;
/// An offer of up to this many levels needs no bookshelves, and one of [`DEAREST`] or more needs them all.
const CHEAPEST: u32 = 2;
const DEAREST: u32 = 10;
const REAGENT: &str = "lapis_lazuli";

pub fn workshop(world: &World, table: BlockPos, inventory: &Inventory) -> Workshop {
    let shelves = Region::around(table, SHELF_REACH).blocks().filter(|&pos| world.get(pos).has(Tag::Bookshelf));
    let shelves = (shelves.count() as u32).min(MAX_SHELVES);
    let mut offers = Vec::new();
    for (slot, stack) in stacks(inventory).into_iter().filter(|(_, stack)| stack.count == 1) {
        let suiting =
            world.content.enchantments().iter().filter(|one| !one.is_treasure && one.on.contains(&stack.item));
        offers.extend(suiting.map(|enchantment| offer(world, slot, stack, enchantment, shelves)));
    }
    Workshop {
        title: "Enchanting Table".to_owned(),
        standing: format!("Bookshelves within {SHELF_REACH} blocks: {shelves} of {MAX_SHELVES}"),
        advice: "Bring a weapon, a tool or armour, some Lapis Lazuli, and levels of experience.",
        is_by_subject: true,
        offers,
    }
}

fn offer(world: &World, slot: Slot, stack: ItemStack, enchantment: &'static Enchantment, shelves: u32) -> Offer {
    let present = stack.level_of(enchantment);
    let level = present.saturating_add(1).min(enchantment.max_level);
    let levels = u32::from(enchantment.cost) * u32::from(level);
    let shelves_needed = (levels.clamp(CHEAPEST, DEAREST) - CHEAPEST) * MAX_SHELVES / (DEAREST - CHEAPEST);
    let obstacle = if present >= enchantment.max_level {
        Some("It has the highest level already".to_owned())
    } else if !stack.takes(enchantment) {
        Some("It clashes with an enchantment that the item has".to_owned())
    } else {
        (shelves < shelves_needed).then(|| format!("That needs {shelves_needed} bookshelves near the table"))
    };
    Offer {
        text: enchantment.text.clone(),
        subject: Some(slot),
        price: world.content.item(REAGENT).map(|reagent| Price::of(reagent, level.into())).into_iter().collect(),
        levels,
        obstacle,
        activity: Some(Activity::Enchant),
        ..Offer::free(enchantment.label(level), stack.enchanted(enchantment, level))
    }
}
