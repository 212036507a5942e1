//! The changes from Minecraft 1.21 on, and finding the data that none of them matters to.

use fastnbt::{IntArray, Value};

use super::{Subject, id};
use crate::exchange::nbt::{Compound, Tags};
use crate::exchange::sign_text::SIDES;
use crate::exchange::tags::{EditTags, compound, list};
use crate::exchange::text;
use crate::exchange::versions::{BASELINE, TEXT_AS_TAGS};

/// The names of a furnace's timers before 1.21.4, and from then on.
pub const FURNACE_TIMERS: [[&str; 2]; 3] =
    [["BurnTime", "lit_time_remaining"], ["CookTime", "cooking_time_spent"], ["CookTimeTotal", "cooking_total_time"]];

/// Gives a block entity of `data_version` the form of 1.20.4 if that can say the same: if it has only numbers and plain
/// words. Returns the version whose form it has then.
pub fn oldest_form(tags: &mut Tags, data_version: i32) -> i32 {
    let has_json = data_version < TEXT_AS_TAGS;
    let is_plain = |(name, value): (&String, &Value)| match name.as_str() {
        "components" => Compound::of(value).is_some_and(|components| components.0.is_empty()),
        "CustomName" => value.as_str().is_some(),
        "front_text" | "back_text" => Compound::of(value).is_some_and(|side| {
            !side.has("filtered_messages") && side.list("messages").iter().all(|line| line.as_str().is_some())
        }),
        _ => has_only_numbers(value),
    };
    if data_version <= BASELINE || !tags.iter().all(is_plain) {
        return data_version;
    }
    tags.remove("components");
    for [old, new] in FURNACE_TIMERS {
        tags.rename(new, old);
    }
    let as_json = |words: &mut Value| *words = text::component(words, data_version).to_string().into();
    if !has_json {
        tags.get_mut("CustomName").map(as_json);
        for name in SIDES {
            tags.compound_mut(name).into_iter().flat_map(|side| side.list_mut("messages")).for_each(as_json);
        }
    }
    BASELINE
}

fn has_only_numbers(value: &Value) -> bool {
    match value {
        Value::String(_) => false,
        Value::List(values) => values.iter().all(has_only_numbers),
        Value::Compound(tags) => tags.values().all(has_only_numbers),
        _ => true,
    }
}

/// 1.21. A modifier had a UUID and now has an id, so only an attribute's base is carried over.
pub fn lowercase_attributes(tags: &mut Tags, subject: Subject) {
    if subject == Subject::Entity {
        for attribute in tags.compounds_mut("Attributes") {
            attribute.rename("Name", "id");
            attribute.rename("Base", "base");
        }
        tags.rename("Attributes", "attributes");
    }
}

/// 1.21.2 gave each wood a boat of its own, made a lock a test of an item, and shortened the ids of attributes.
pub fn split_boats_and_locks(tags: &mut Tags, subject: Subject) {
    if let (Subject::Entity, Some(kind @ ("boat" | "chest_boat"))) = (subject, id(tags).as_deref()) {
        let wood = tags.take_text("Type").unwrap_or_else(|| "oak".to_owned());
        let kind = if wood == "bamboo" { kind.replace("boat", "raft") } else { kind.to_owned() };
        tags.set("id", format!("minecraft:{wood}_{kind}"));
    }
    for attribute in tags.compounds_mut("attributes") {
        if let Some(name) = attribute.take_text("id") {
            attribute
                .set("id", ["generic.", "zombie.", "player."].iter().fold(name, |name, group| name.replace(group, "")));
        }
    }
    if subject == Subject::BlockEntity
        && let Some(key) = tags.take_text("Lock").filter(|key| !key.is_empty())
    {
        let name = serde_json::Value::String(key).to_string();
        tags.set("lock", compound([("components", compound([("minecraft:custom_name", name.into())]))]));
    }
}

/// 1.21.4 renamed a furnace's timers, and made an item's model number a list.
pub fn rename_timers(tags: &mut Tags, subject: Subject) {
    if subject == Subject::BlockEntity {
        for [old, new] in FURNACE_TIMERS {
            tags.rename(old, new);
        }
    }
    if let Some(components) = tags.compound_mut("components")
        && let Some(number) = components.take_int("minecraft:custom_model_data")
    {
        components.set("minecraft:custom_model_data", compound([("floats", list([number as f32]))]));
    }
}

/// 1.21.5 made text of tags, and moved an entity's equipment and the place where it hangs.
pub fn text_as_tags(tags: &mut Tags, subject: Subject) {
    if let Some(components) = tags.compound_mut("components") {
        simplify_components(components);
    }
    if let Some(components) = tags.compound_mut("lock").and_then(|lock| lock.compound_mut("components")) {
        simplify_components(components);
    }
    if subject == Subject::Item {
        return;
    }
    for name in ["CustomName", "LastOutput", "custom_name", "text"] {
        tags.get_mut(name).map(text::json_to_tags);
    }
    for (side, lines) in SIDES.into_iter().flat_map(|side| [(side, "messages"), (side, "filtered_messages")]) {
        tags.compound_mut(side).into_iter().flat_map(|side| side.list_mut(lines)).for_each(text::json_to_tags);
    }
    if subject == Subject::Entity {
        gather_equipment(tags);
        if let Some(fallen) = tags.take("FallDistance", Value::as_f64) {
            tags.set("fall_distance", fallen);
        }
        if let [Some(x), Some(y), Some(z)] = ["TileX", "TileY", "TileZ"].map(|name| tags.take_int(name)) {
            tags.set("block_pos", Value::IntArray(IntArray::new(vec![x, y, z])));
        }
    }
}

fn simplify_components(components: &mut Tags) {
    for name in ["minecraft:custom_name", "minecraft:item_name"] {
        components.get_mut(name).map(text::json_to_tags);
    }
    components.list_mut("minecraft:lore").iter_mut().for_each(text::json_to_tags);
    for page in
        components.compound_mut("minecraft:written_book_content").map(|book| book.list_mut("pages")).unwrap_or_default()
    {
        match page {
            Value::Compound(forms) => forms.values_mut().for_each(text::json_to_tags),
            page => text::json_to_tags(page),
        }
    }
    for (name, inner) in [
        ("minecraft:enchantments", "levels"),
        ("minecraft:stored_enchantments", "levels"),
        ("minecraft:dyed_color", "rgb"),
    ] {
        if let Some(value) = components.compound_mut(name).and_then(|outer| outer.remove(inner)) {
            components.set(name, value);
        }
    }
}

fn gather_equipment(tags: &mut Tags) {
    let groups: [(&str, &[&str]); 2] =
        [("ArmorItems", &["feet", "legs", "chest", "head"]), ("HandItems", &["mainhand", "offhand"])];
    let mut worn: Vec<(&str, Value)> = Vec::new();
    for (name, slots) in groups {
        worn.extend(slots.iter().copied().zip(tags.take_list(name).unwrap_or_default()));
    }
    for (name, slot) in [("body_armor_item", "body"), ("SaddleItem", "saddle")] {
        worn.extend(tags.remove(name).map(|item| (slot, item)));
    }
    worn.retain(|(_, item)| Compound::of(item).is_some_and(|item| item.has("id")));
    if !worn.is_empty() {
        tags.set("equipment", compound(worn));
    }
}
