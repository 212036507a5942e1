//! Enchantments, between the game's items and the tags that Minecraft has them in.

use fastnbt::Value;

use super::nbt::{Compound, Tags};
use super::tags::{EditTags, compound, list};
use super::versions::COMPONENTS;
use crate::content::{Content, Enchantment, Item, ItemStack, plain_name};

/// From this data version on, a component has its levels in itself, and not in a compound `levels`.
const BARE_LEVELS: i32 = 4325;

/// The tag that holds an item's enchantments. A book only stores its own.
fn tag_name(item: &Item, data_version: i32) -> &'static str {
    match (data_version < COMPONENTS, item.name == "enchanted_book") {
        (true, false) => "Enchantments",
        (true, true) => "StoredEnchantments",
        (false, false) => "minecraft:enchantments",
        (false, true) => "minecraft:stored_enchantments",
    }
}

/// The enchantments among an item's data that the game has too. The data stays as it is.
pub fn read(extras: Compound, item: &Item, data_version: i32, content: &Content) -> Vec<(&'static Enchantment, u8)> {
    let name = tag_name(item, data_version);
    if !extras.0.contains_key(name) {
        return Vec::new();
    }
    let level_of = |enchantment: &Enchantment| match extras.compound(name) {
        Ok(component) => component.compound("levels").unwrap_or(component).int(&id_of(enchantment)).ok(),
        Err(_) => extras.compounds(name).find(|entry| is_entry_of(*entry, enchantment))?.int("lvl").ok(),
    };
    let found = content.enchantments().iter().filter_map(|enchantment| {
        Some((enchantment, level_of(enchantment).filter(|&level| level > 0)?.min(enchantment.max_level.into()) as u8))
    });
    found.collect()
}

/// Adds to an item's data the enchantments that it lacks, or has at a lower level.
pub fn write(stack: ItemStack, extras: &mut Tags, data_version: i32) {
    let name = tag_name(stack.item, data_version);
    for &(enchantment, level) in stack.enchantments() {
        if data_version < COMPONENTS {
            let mut entries = extras.take_list(name).unwrap_or_default();
            let level_in = |entry: &Value| match entry {
                Value::Compound(entry) if is_entry_of(Compound(entry), enchantment) => Compound(entry).int("lvl").ok(),
                _ => None,
            };
            if entries.iter().filter_map(level_in).all(|known| known < level.into()) {
                entries.retain(|entry| level_in(entry).is_none());
                entries.push(compound([("id", id_of(enchantment).into()), ("lvl", i16::from(level).into())]));
            }
            extras.set(name, list(entries));
            continue;
        }
        let mut component = extras.take_compound(name).unwrap_or_default();
        let is_wrapped = component.contains_key("levels") || component.is_empty() && data_version < BARE_LEVELS;
        let mut levels = if is_wrapped {
            component.take_compound("levels").unwrap_or_default()
        } else {
            std::mem::take(&mut component)
        };
        if !Compound(&levels).int(&id_of(enchantment)).is_ok_and(|known| known >= level.into()) {
            levels.set(&id_of(enchantment), i32::from(level));
        }
        if is_wrapped {
            component.set("levels", Value::Compound(levels));
        } else {
            component = levels;
        }
        extras.set(name, Value::Compound(component));
    }
}

fn id_of(enchantment: &Enchantment) -> String {
    format!("minecraft:{}", enchantment.name)
}

fn is_entry_of(entry: Compound, enchantment: &Enchantment) -> bool {
    entry.text("id").is_ok_and(|id| plain_name(id) == enchantment.name)
}
