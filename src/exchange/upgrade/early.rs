//! The changes up to Minecraft 1.20.4.

use fastnbt::{IntArray, Value};

use super::{Subject, id};
use crate::content::{matches_any, plain_name};
use crate::exchange::nbt::{Compound, Tags};
use crate::exchange::tags::{EditTags, compound};
use crate::exchange::{legacy, sign_text, text, versions};

/// The items whose `Damage` was their wear. In any other it told the variants apart.
const WEARING: &str = "*_sword *_pickaxe *_axe *_shovel *_hoe *_helmet *_chestplate *_leggings *_boots bow shears \
    shield elytra fishing_rod flint_and_steel carrot_on_a_stick";

/// 1.13 gave everything a new name, and made names JSON.
pub fn flatten(tags: &mut Tags, subject: Subject) {
    match subject {
        Subject::Item => flatten_item(tags),
        Subject::BlockEntity => flatten_block_entity(tags),
        Subject::Entity => flatten_entity(tags),
    }
    if let Some(name) = tags.take_text("CustomName").filter(|name| !name.is_empty()) {
        tags.set("CustomName", text::plain_to_json(&name));
    }
}

fn flatten_item(tags: &mut Tags) {
    let damage = tags.take_int("Damage").unwrap_or(0);
    let mut name = match (Compound(tags).text("id"), Compound(tags).int("id")) {
        (Ok(name), _) => plain_name(&legacy::item_named(name, damage as u8)),
        (_, Ok(number)) => legacy::item_numbered(number as u16, damage as u8),
        _ => return,
    };
    let mut extras = tags.take_compound("tag").unwrap_or_default();
    if name == "filled_map" {
        extras.set("map", damage);
    } else if damage != 0 && (matches_any(WEARING, &name) || name.contains(':')) {
        extras.set("Damage", damage);
    }
    if name == "spawn_egg" {
        let entity = Compound(&extras).compound("EntityTag").ok().and_then(|entity| id(entity.0));
        name = format!("{}_spawn_egg", entity.as_deref().unwrap_or("pig"));
    }
    extras.rename("ench", "Enchantments");
    for list in ["Enchantments", "StoredEnchantments"] {
        for enchantment in extras.compounds_mut(list) {
            if let Some(name) = Compound(enchantment).int("id").ok().and_then(enchantment_numbered) {
                enchantment.set("id", format!("minecraft:{name}"));
            }
        }
    }
    if let Some(display) = extras.compound_mut("display")
        && let Some(name) = display.take_text("Name")
    {
        display.set("Name", text::plain_to_json(&name));
    }
    tags.set("id", if name.contains(':') { name } else { format!("minecraft:{name}") });
    if !extras.is_empty() {
        tags.set("tag", Value::Compound(extras));
    }
}

fn enchantment_numbered(number: i32) -> Option<&'static str> {
    let (first, names) = versions::TABLE.enchantments.range(..=number).next_back()?;
    names.split_whitespace().nth((number - first) as usize)
}

/// What is now in the block's state has been taken from the tags by [`legacy::complete`].
fn flatten_block_entity(tags: &mut Tags) {
    for pattern in tags.compounds_mut("Patterns") {
        if let Some(dye) = pattern.take_int("Color") {
            pattern.set("Color", 15 - (dye & 15));
        }
    }
    for name in ["Base", "Rot", "SkullType", "color"] {
        tags.take_int(name);
    }
    if let Some(name) = tags.take_text("EntityId") {
        let mut entity = Tags::from([("id".to_owned(), name.into())]);
        flatten_entity(&mut entity);
        tags.entry("SpawnData".to_owned()).or_insert(Value::Compound(entity));
    }
}

fn flatten_entity(tags: &mut Tags) {
    let Some(old) = tags.take_text("id") else { return };
    let old = snake_case(old.strip_prefix("minecraft:").unwrap_or(&old));
    let name = versions::TABLE.entities.get(&old).unwrap_or(&old);
    tags.set("id", if name.contains(':') { name.clone() } else { format!("minecraft:{name}") });
    tags.rename("Direction", "Facing");
    // A frame could face only sideways, and counted from the south.
    if name == "item_frame"
        && let Some(facing) = tags.take_int("Facing")
    {
        tags.set("Facing", Value::Byte([3, 4, 2, 5][facing as usize % 4]));
    }
    if let Some(motive) = tags.take_text("Motive") {
        tags.set("Motive", format!("minecraft:{}", snake_case(&motive)));
    }
}

/// `ItemFrame` becomes `item_frame`, and `MinecartTNT` `minecart_tnt`.
fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    let mut was_lowercase = false;
    for symbol in name.chars() {
        if symbol.is_ascii_uppercase() && was_lowercase {
            snake.push('_');
        }
        was_lowercase = symbol.is_ascii_lowercase();
        snake.push(symbol.to_ascii_lowercase());
    }
    snake
}

pub fn lore_as_json(tags: &mut Tags, subject: Subject) {
    let display = tags.compound_mut("tag").and_then(|extras| extras.compound_mut("display"));
    for line in display.filter(|_| subject == Subject::Item).map(|display| display.list_mut("Lore")).unwrap_or_default()
    {
        if let Some(words) = line.as_str() {
            *line = text::plain_to_json(words);
        }
    }
}

/// 1.16 made each UUID four numbers, and renamed a head's `Owner`.
pub fn uuids_as_arrays(tags: &mut Tags, subject: Subject) {
    let array = |uuid: u128| Value::IntArray(IntArray::new([96, 64, 32, 0].map(|shift| (uuid >> shift) as i32).into()));
    if let (Some(most), Some(least)) = (tags.take("UUIDMost", Value::as_i64), tags.take("UUIDLeast", Value::as_i64)) {
        tags.set("UUID", array(u128::from(most.cast_unsigned()) << 64 | u128::from(least.cast_unsigned())));
    }
    if subject == Subject::BlockEntity && tags.compound_mut("Owner").is_some() {
        tags.rename("Owner", "SkullOwner");
    }
    let holder = if subject == Subject::Item { tags.compound_mut("tag") } else { Some(tags) };
    if let Some(owner) = holder.and_then(|holder| holder.compound_mut("SkullOwner"))
        && let Some(uuid) = owner.take("Id", |id| u128::from_str_radix(&id.as_str()?.replace('-', ""), 16).ok())
    {
        owner.set("Id", array(uuid));
    }
}

/// 1.18 put a spawner's entities one level down.
pub fn wrap_spawn_data(tags: &mut Tags, _: Subject) {
    if let Some(entity) = tags.take_compound("SpawnData") {
        tags.set("SpawnData", compound([("entity", Value::Compound(entity))]));
    }
    for potential in tags.compounds_mut("SpawnPotentials") {
        potential.rename("Weight", "weight");
        if let Some(entity) = potential.take_compound("Entity") {
            potential.set("data", compound([("entity", Value::Compound(entity))]));
        }
    }
}

pub fn name_paintings(tags: &mut Tags, subject: Subject) {
    if subject == Subject::Entity && tags.contains_key("Motive") {
        tags.rename("Motive", "variant");
        tags.rename("Facing", "facing");
    }
}

pub fn two_sided_signs(tags: &mut Tags, subject: Subject) {
    if subject == Subject::BlockEntity {
        sign_text::normalize(tags);
    }
}
