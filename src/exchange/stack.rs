//! Converting Minecraft's item stacks to the game's, and back.

use anyhow::Result;
use fastnbt::Value;

use super::nbt::{Compound, Tags};
use super::omissions::Omissions;
use super::palette::namespaced;
use super::tags::{self, EditTags, compound, list};
use super::upgrade::{Subject, upgrade};
use super::versions::{self, BASELINE, COMPONENTS};
use super::{enchanting, potion, text};
use crate::content::{Content, Item, ItemData, ItemStack, Tag, plain_name};

/// The most characters of an item's own name that the inventory shows.
const MAX_NAME: usize = 50;
/// Where a shulker box has its stacks: in a component, and before 1.20.5 among its block's tags.
const CONTAINER: &str = "minecraft:container";
const BLOCK_DATA: &str = "BlockEntityTag";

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
pub fn read(tags: Tags, data_version: i32, content: &Content, omissions: &mut Omissions) -> Result<Option<ItemStack>> {
    read_at(Depth::Outer, tags, data_version, content, omissions)
}

/// Takes the list `Items` out of `tags`, and puts its stacks in their slots.
pub fn read_items(
    tags: &mut Tags,
    slots: &mut [Option<ItemStack>],
    data_version: i32,
    content: &Content,
    omissions: &mut Omissions,
) -> Result<()> {
    read_list(Depth::Outer, tags.take_list("Items").unwrap_or_default(), slots, data_version, content, omissions)
}

/// Where a stack is. A shulker box within another keeps what it holds among its tags.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Depth {
    Outer,
    InBox,
}

fn read_list(
    depth: Depth,
    stacks: Vec<Value>,
    slots: &mut [Option<ItemStack>],
    data_version: i32,
    content: &Content,
    omissions: &mut Omissions,
) -> Result<()> {
    for (index, stack) in (0..).zip(stacks) {
        let Value::Compound(mut stack) = stack else { continue };
        // The component of a shulker box has each stack beside its slot's number.
        let (slot, stack) = match stack.take_int("slot").filter(|_| depth == Depth::InBox) {
            Some(slot) => (slot, stack.take_compound("item").unwrap_or_default()),
            None => (stack.take_int("Slot").unwrap_or(index), stack),
        };
        match usize::try_from(slot).ok().and_then(|slot| slots.get_mut(slot)).filter(|slot| slot.is_none()) {
            Some(slot) => *slot = read_at(depth, stack, data_version, content, omissions)?,
            None => omissions.note(1, "stacks in slots that their containers lack"),
        }
    }
    Ok(())
}

/// Takes the stacks in a shulker box out of its data, unless it has none.
fn take_contents(extras: &mut Tags) -> Option<Vec<Value>> {
    if !extras.list_mut(CONTAINER).is_empty() {
        return extras.take_list(CONTAINER);
    }
    let block = extras.compound_mut(BLOCK_DATA).filter(|block| !Compound(block).list("Items").is_empty())?;
    let stacks = block.take_list("Items");
    if block.is_empty() {
        extras.remove(BLOCK_DATA);
    }
    stacks
}

fn read_at(
    depth: Depth,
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
    let item =
        tags.compound_mut(holder).and_then(|extras| potion::take(item, extras, data_version, content)).unwrap_or(item);
    let mut contents = Vec::new();
    if let Some(block) = item.places.filter(|block| depth == Depth::Outer && block.has(Tag::Portable))
        && let Some(stacks) = tags.compound_mut(holder).and_then(take_contents)
    {
        contents = vec![None; block.slots.into()];
        read_list(Depth::InBox, stacks, &mut contents, data_version, content, omissions)?;
    }
    if tags.compound_mut(holder).is_some_and(|extras| extras.is_empty()) {
        tags.remove(holder);
    }
    let caption = Compound(&tags).compound(holder).map_or(String::new(), |extras| caption(extras, data_version));
    let enchantments = Compound(&tags)
        .compound(holder)
        .map_or(Vec::new(), |extras| enchanting::read(extras, item, data_version, content));
    let kept = (!tags.is_empty()).then(|| tags::keep(tags, data_version)).transpose()?;
    let has_data = kept.is_some() || !contents.is_empty();
    let data = has_data.then(|| ItemData { kept, caption, contents: contents.into(), enchantments }.interned());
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
    let of_data = stack.data.and_then(|data| data.kept.as_ref()).map(|kept| kept.data_version);
    stack
        .contents()
        .iter()
        .flatten()
        .map(since)
        .chain(of_data)
        .fold(versions::since(&stack.item.name).max(BASELINE), i32::max)
}

/// Writes a stack, without a `Slot`. `data_version` is at least [`since`] gives.
pub fn write(stack: ItemStack, data_version: i32) -> Result<Tags> {
    let (mut tags, own_version) = match stack.data.and_then(|data| data.kept.as_ref()) {
        Some(kept) => (tags::unpack(kept)?, kept.data_version),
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
    let bottled = potion::of_item(stack.item);
    if bottled.is_some() || !stack.enchantments().is_empty() {
        let (holder, _) = wear_tag(own_version);
        let mut extras = tags.take_compound(holder).unwrap_or_default();
        enchanting::write(stack, &mut extras, own_version);
        if let Some(bottled) = bottled {
            tags.set("id", format!("minecraft:{}", bottled.bottle));
            potion::write(bottled, &mut extras, own_version);
        }
        tags.set(holder, Value::Compound(extras));
    }
    upgrade(&mut tags, Subject::Item, own_version, data_version);
    if !stack.contents().is_empty() {
        write_contents(stack.contents(), &mut tags, data_version)?;
    }
    Ok(tags)
}

/// A list `Items` of the slots that hold something.
pub fn write_items(slots: &[Option<ItemStack>], data_version: i32) -> Result<Value> {
    write_list(slots, data_version, |slot, mut stack| {
        stack.set("Slot", slot);
        Value::Compound(stack)
    })
}

fn write_list(slots: &[Option<ItemStack>], data_version: i32, entry: impl Fn(i8, Tags) -> Value) -> Result<Value> {
    let filled = (0_i8..).zip(slots).filter_map(|(slot, stack)| Some((slot, (*stack)?)));
    Ok(list(filled.map(|(slot, stack)| Ok(entry(slot, write(stack, data_version)?))).collect::<Result<Vec<_>>>()?))
}

fn write_contents(slots: &[Option<ItemStack>], tags: &mut Tags, data_version: i32) -> Result<()> {
    let (holder, _) = wear_tag(data_version);
    let mut extras = tags.take_compound(holder).unwrap_or_default();
    if data_version < COMPONENTS {
        let mut block = extras.take_compound(BLOCK_DATA).unwrap_or_default();
        block.set("Items", write_items(slots, data_version)?);
        extras.set(BLOCK_DATA, Value::Compound(block));
    } else {
        let entry = |slot: i8, stack| compound([("slot", i32::from(slot).into()), ("item", Value::Compound(stack))]);
        extras.set(CONTAINER, write_list(slots, data_version, entry)?);
    }
    tags.set(holder, Value::Compound(extras));
    Ok(())
}
