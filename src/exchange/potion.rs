//! Potions. The game has an item for each, where Minecraft has one item with a tag that says what is in it.

use fastnbt::Value;

use super::nbt::{Compound, Tags};
use super::tags::{EditTags, compound};
use super::versions::COMPONENTS;
use crate::content::{Content, Item, ItemUse, plain_name};

const OLD_TAG: &str = "Potion";
const COMPONENT: &str = "minecraft:potion_contents";

/// One of the game's potions, in Minecraft's names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MinecraftPotion<'a> {
    /// The item: `potion` or `splash_potion`.
    pub bottle: &'a str,
    pub contents: &'a str,
}

pub fn of_item(item: &Item) -> Option<MinecraftPotion<'_>> {
    let name = if item.name == "water_bottle" { "water" } else { item.name.strip_suffix("_potion")? };
    match item.r#use? {
        ItemUse::Drink => Some(MinecraftPotion { bottle: "potion", contents: name }),
        ItemUse::Throw => Some(MinecraftPotion { bottle: "splash_potion", contents: name.strip_prefix("splash_")? }),
        _ => None,
    }
}

/// If the game has the potion that is in Minecraft's `bottle`, takes its tag out of the item's data and returns it.
pub fn take(bottle: &Item, extras: &mut Tags, data_version: i32, content: &Content) -> Option<&'static Item> {
    let (tag, id) = if data_version < COMPONENTS {
        (OLD_TAG, Compound(extras).text(OLD_TAG))
    } else {
        (COMPONENT, Compound(extras).compound(COMPONENT).ok().filter(|inner| inner.0.len() == 1)?.text("potion"))
    };
    let contents = plain_name(id.ok()?);
    let wanted = MinecraftPotion { bottle: &bottle.name, contents: &contents };
    let item = content.items().iter().copied().find(|item| of_item(item) == Some(wanted))?;
    extras.remove(tag);
    Some(item)
}

pub fn write(potion: MinecraftPotion, extras: &mut Tags, data_version: i32) {
    let id = Value::from(format!("minecraft:{}", potion.contents));
    if data_version < COMPONENTS {
        extras.set(OLD_TAG, id);
    } else {
        extras.set(COMPONENT, compound([("potion", id)]));
    }
}
