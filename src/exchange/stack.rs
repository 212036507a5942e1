//! Converting Minecraft's item stacks to the game's, and back.

use anyhow::Result;
use fastnbt::Value;

use super::nbt::{Compound, Tags};
use super::omissions::Omissions;
use super::palette::namespaced;
use super::tags::{self, EditTags};
use super::text;
use super::upgrade::{Subject, upgrade};
use super::versions::{self, BASELINE, COMPONENTS};
use crate::content::{Content, Item, ItemData, ItemStack, plain_name};

/// The most characters of an item's own name that the inventory shows.
const MAX_NAME: usize = 50;

/// The compound that holds an item's data in a version, and the tag in it that is the item's wear.
fn wear_tag(data_version: i32) -> (&'static str, &'static str) {
    if data_version < COMPONENTS { ("tag", "Damage") } else { ("components", "minecraft:damage") }
}

/// The item that a stack of 1.20.4 or later is of. `None` for air, and for an id that is no name.
pub fn item_of(tags: Compound, content: &Content) -> Option<&'static Item> {
    let name = plain_name(tags.text("id").ok()?);
    let name = versions::modern_name(&name, BASELINE, |name| content.has_item(name));
    content.imported_item(name).ok().filter(|_| name != "air")
}

/// Reads a stack of 1.20.4 or later, without its `Slot`. `None` if there is nothing in it.
pub fn read(
    mut tags: Tags,
    data_version: i32,
    content: &Content,
    omissions: &mut Omissions,
) -> Result<Option<ItemStack>> {
    let count = tags.take_int("count").or(tags.take_int("Count")).unwrap_or(1).max(0) as usize;
    let Some(item) = item_of(Compound(&tags), content) else {
        let is_air = Compound(&tags).text("id").is_ok_and(|id| plain_name(id) == "air");
        omissions.note(if is_air { 0 } else { count }, "items with no usable name");
        return Ok(None);
    };
    tags.remove("id");
    omissions.note(
        count.saturating_sub(ItemStack::MAX_COUNT.into()),
        format!("items beyond {} in a stack", ItemStack::MAX_COUNT),
    );
    // Some programs give a file a version that its items are not of.
    let data_version = match (tags.contains_key("components"), tags.contains_key("tag")) {
        (true, _) => data_version.max(COMPONENTS),
        (false, true) => data_version.min(BASELINE),
        (false, false) => BASELINE,
    };
    let (holder, wear_name) = wear_tag(data_version);
    let as_wear = |value: &Value| u16::try_from(value.as_i64()?).ok().filter(|&wear| wear > 0);
    let wear = tags.compound_mut(holder).and_then(|extras| extras.take(wear_name, as_wear)).unwrap_or(0);
    if tags.compound_mut(holder).is_some_and(|extras| extras.is_empty()) {
        tags.remove(holder);
    }
    let data = match tags.is_empty() {
        true => None,
        false => {
            let caption =
                Compound(&tags).compound(holder).map_or(String::new(), |extras| caption(extras, data_version));
            Some(ItemData { caption, kept: tags::keep(tags, data_version)? }.interned())
        }
    };
    Ok(ItemStack { item, count: 1, wear, data }.with_count(count.min(ItemStack::MAX_COUNT.into()) as u8))
}

/// The name that a player has given a stack.
pub fn own_name(stack: Compound, data_version: i32) -> Option<String> {
    name_among(stack.compound("components").or(stack.compound("tag")).ok()?, data_version)
}

fn name_among(extras: Compound, data_version: i32) -> Option<String> {
    let paths: [&[&str]; 4] = [
        &["display", "Name"],
        &["minecraft:custom_name"],
        &["title"],
        &["minecraft:written_book_content", "title", "raw"],
    ];
    Some(text::words(first_of(extras, &paths)?, data_version, MAX_NAME))
}

/// The first of some nested tags that there is.
fn first_of<'a>(tags: Compound<'a>, paths: &[&[&str]]) -> Option<&'a Value> {
    paths.iter().find_map(|path| {
        let (last, outer) = path.split_last()?;
        outer.iter().try_fold(tags, |tags, name| tags.compound(name).ok())?.0.get(*last)
    })
}

/// What a player would want to know of an item's data.
fn caption(extras: Compound, data_version: i32) -> String {
    let first = |paths: &[&[&str]]| first_of(extras, paths);
    let is_enchanted = first(&[
        &["Enchantments"],
        &["StoredEnchantments"],
        &["minecraft:enchantments"],
        &["minecraft:stored_enchantments"],
    ]);
    let is_filled = first(&[&["BlockEntityTag", "Items"], &["minecraft:container"], &["minecraft:bundle_contents"]]);
    let facts = [
        name_among(extras, data_version).map(|name| format!("\"{name}\"")),
        is_enchanted.map(|_| "enchanted".to_owned()),
        is_filled.map(|_| "with contents".to_owned()),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// The oldest version that can hold a stack.
pub fn since(stack: &ItemStack) -> i32 {
    versions::since(&stack.item.name).max(stack.data.map_or(BASELINE, |data| data.kept.data_version))
}

/// Writes a stack, without a `Slot`. `data_version` is at least [`since`] gives.
pub fn write(stack: ItemStack, data_version: i32) -> Result<Tags> {
    let (mut tags, own_version) = match stack.data {
        Some(data) => (tags::unpack(&data.kept)?, data.kept.data_version),
        None => (Tags::new(), data_version),
    };
    tags.set("id", namespaced(&stack.item.name, own_version));
    if own_version < COMPONENTS {
        tags.set("Count", stack.count.cast_signed());
    } else {
        tags.set("count", i32::from(stack.count));
    }
    if stack.wear > 0 {
        let (holder, wear_name) = wear_tag(own_version);
        let mut extras = tags.take_compound(holder).unwrap_or_default();
        extras.set(wear_name, i32::from(stack.wear));
        tags.set(holder, Value::Compound(extras));
    }
    upgrade(&mut tags, Subject::Item, own_version, data_version);
    Ok(tags)
}
