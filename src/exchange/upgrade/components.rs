//! The change of Minecraft 1.20.5, in which an item's `tag` became `components`.

use fastnbt::Value;

use super::{Subject, id};
use crate::content::plain_name;
use crate::exchange::nbt::{Compound, Tags};
use crate::exchange::tags::{EditTags, compound, list};
use crate::exchange::{legacy, versions};

/// The tags that became components with no change but of their names.
const MOVED: [(&str, &str); 8] = [
    ("BlockStateTag", "block_state"),
    ("ChargedProjectiles", "charged_projectiles"),
    ("CustomModelData", "custom_model_data"),
    ("EntityTag", "entity_data"),
    ("Items", "bundle_contents"),
    ("Trim", "trim"),
    ("instrument", "instrument"),
    ("map", "map_id"),
];
const FIREWORK_SHAPES: [&str; 5] = ["small_ball", "large_ball", "star", "creeper", "burst"];

pub fn componentize(tags: &mut Tags, subject: Subject) {
    match subject {
        Subject::Item => item(tags),
        Subject::BlockEntity => block_entity(tags),
        Subject::Entity => {}
    }
}

fn block_entity(tags: &mut Tags) {
    for layer in tags.compounds_mut("Patterns") {
        if let Some(code) = layer.take_text("Pattern") {
            layer.set("pattern", format!("minecraft:{}", versions::TABLE.banner_patterns.get(&code).unwrap_or(&code)));
        }
        if let Some(dye) = layer.take_int("Color") {
            layer.set("color", legacy::dye(dye));
        }
    }
    tags.rename("Patterns", "patterns");
    if let Some(owner) = tags.remove("SkullOwner").or_else(|| tags.remove("ExtraType")) {
        tags.set("profile", profile(owner));
    }
    for bee in tags.compounds_mut("Bees") {
        bee.rename("EntityData", "entity_data");
        bee.rename("MinOccupationTicks", "min_ticks_in_hive");
        bee.rename("TicksInHive", "ticks_in_hive");
    }
    tags.rename("Bees", "bees");
}

/// Whose head it is, and its skin.
fn profile(owner: Value) -> Value {
    let Value::Compound(mut owner) = owner else { return compound([("name", owner)]) };
    owner.rename("Name", "name");
    owner.rename("Id", "id");
    if let Some(properties) = owner.take_compound("Properties") {
        let mut flat = Vec::new();
        for (name, _) in Compound(&properties).members() {
            for property in Compound(&properties).compounds(name) {
                let mut property = property.0.clone();
                property.rename("Value", "value");
                property.rename("Signature", "signature");
                property.set("name", name);
                flat.push(Value::Compound(property));
            }
        }
        owner.set("properties", list(flat));
    }
    Value::Compound(owner)
}

/// As in Minecraft, the tags that have no component end up in `custom_data`.
fn item(tags: &mut Tags) {
    if let Some(count) = tags.take_int("Count") {
        tags.set("count", count);
    }
    let Some(mut old) = tags.take_compound("tag") else { return };
    let name = id(tags).unwrap_or_default();
    let mut found: Vec<(&str, Value)> =
        MOVED.iter().filter_map(|&(tag, component)| Some((component, old.remove(tag)?))).collect();
    for (tag, component) in [("Damage", "damage"), ("RepairCost", "repair_cost")] {
        found.extend(old.take_int(tag).filter(|&amount| amount != 0).map(|amount| (component, amount.into())));
    }
    found.extend(old.take_int("Unbreakable").filter(|&flag| flag != 0).map(|_| ("unbreakable", compound([]))));
    for (tag, component) in [("Enchantments", "enchantments"), ("StoredEnchantments", "stored_enchantments")] {
        found.extend(old.take_list(tag).map(|all| (component, compound([("levels", levels(&all))]))));
    }
    found.extend(old.remove("Potion").map(|potion| ("potion_contents", compound([("potion", potion)]))));
    found.extend(old.remove("SkullOwner").map(|owner| ("profile", profile(owner))));
    found.extend(old.take_compound("Explosion").map(|mut burst| {
        explosion(&mut burst);
        ("firework_explosion", Value::Compound(burst))
    }));
    found.extend(old.take_compound("Fireworks").map(|mut rocket| {
        rocket.compounds_mut("Explosions").for_each(explosion);
        rocket.rename("Explosions", "explosions");
        rocket.rename("Flight", "flight_duration");
        ("fireworks", Value::Compound(rocket))
    }));
    found.extend(book(&mut old, &name));
    found.extend(display(&mut old));
    found.extend(old.take_compound("BlockEntityTag").into_iter().flat_map(|held| held_block_entity(held, &name)));
    if !old.is_empty() {
        found.push(("custom_data", Value::Compound(old)));
    }
    if !found.is_empty() {
        tags.set(
            "components",
            Value::Compound(found.into_iter().map(|(name, value)| (format!("minecraft:{name}"), value)).collect()),
        );
    }
}

/// The level of each enchantment, by its id.
fn levels(enchantments: &[Value]) -> Value {
    let level = |enchantment: Compound| {
        let name = match plain_name(enchantment.text("id").ok()?) {
            name if name == "sweeping" => "minecraft:sweeping_edge".to_owned(),
            name if name.contains(':') => name,
            name => format!("minecraft:{name}"),
        };
        Some((name, enchantment.int("lvl").unwrap_or(1).into()))
    };
    Value::Compound(enchantments.iter().filter_map(Compound::of).filter_map(level).collect())
}

fn explosion(burst: &mut Tags) {
    let shape = burst.take_int("Type").and_then(|shape| FIREWORK_SHAPES.get(usize::try_from(shape).ok()?));
    burst.set("shape", *shape.unwrap_or(&FIREWORK_SHAPES[0]));
    for (old, new) in
        [("Colors", "colors"), ("FadeColors", "fade_colors"), ("Trail", "has_trail"), ("Flicker", "has_twinkle")]
    {
        burst.rename(old, new);
    }
}

fn book(old: &mut Tags, name: &str) -> Option<(&'static str, Value)> {
    let raw = |text: Value| compound([("raw", text)]);
    let component = match name {
        "written_book" => "written_book_content",
        "writable_book" => "writable_book_content",
        _ => return None,
    };
    let mut content = vec![("pages", list(old.take_list("pages")?.into_iter().map(raw)))];
    if name == "written_book" {
        content.push(("title", raw(old.remove("title").unwrap_or_else(|| "".into()))));
        content.push(("author", old.remove("author").unwrap_or_else(|| "".into())));
        content.extend(["generation", "resolved"].into_iter().filter_map(|tag| Some((tag, old.remove(tag)?))));
    }
    Some((component, compound(content)))
}

fn display(old: &mut Tags) -> Vec<(&'static str, Value)> {
    let Some(mut display) = old.take_compound("display") else { return Vec::new() };
    let mut found = Vec::new();
    found.extend(display.remove("Name").map(|name| ("custom_name", name)));
    found.extend(display.remove("Lore").map(|lore| ("lore", lore)));
    found.extend(display.remove("color").map(|rgb| ("dyed_color", compound([("rgb", rgb)]))));
    if !display.is_empty() {
        old.set("display", Value::Compound(display));
    }
    found
}

/// The components for the block entity that an item holds, as a shulker box does. It has had its own step already.
fn held_block_entity(mut held: Tags, item: &str) -> Vec<(&'static str, Value)> {
    let mut found = Vec::new();
    found.extend(held.remove("patterns").map(|layers| ("banner_patterns", layers)));
    found.extend(held.remove("bees").map(|bees| ("bees", bees)));
    found.extend(held.take_int("Base").map(|dye| ("base_color", legacy::dye(dye).into())));
    let in_slot = |stack: Value| {
        let Value::Compound(mut stack) = stack else { return None };
        Some(compound([("slot", stack.take_int("Slot").unwrap_or(0).into()), ("item", Value::Compound(stack))]))
    };
    found.extend(held.take_list("Items").map(|stacks| ("container", list(stacks.into_iter().filter_map(in_slot)))));
    if held.keys().any(|name| name != "id") {
        let kind = ["shulker_box", "banner", "hanging_sign", "sign"].into_iter().find(|kind| item.ends_with(kind));
        held.entry("id".to_owned()).or_insert_with(|| format!("minecraft:{}", kind.unwrap_or(item)).into());
        found.push(("block_entity_data", Value::Compound(held)));
    }
    found
}
