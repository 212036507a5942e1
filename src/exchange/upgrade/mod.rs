//! Bringing the tags of items, block entities and entities from the form of one Minecraft to that of a later one.
//!
//! The steps cover what builds commonly hold. A tag that no step knows stays as it is.

mod components;
mod early;
mod late;

use fastnbt::Value;

use super::nbt::{Compound, Tags};
use super::tags::EditTags;
use super::versions::{self, COMPONENTS, FLATTENING, FURNACE_NAMES, TEXT_AS_TAGS};
use crate::content::plain_name;

pub use late::{FURNACE_TIMERS, oldest_form};

/// What a compound describes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Item,
    BlockEntity,
    Entity,
}

type Step = fn(&mut Tags, Subject);

/// Each step, with the data version that needs it.
const STEPS: [(i32, Step); 11] = [
    (FLATTENING, early::flatten),
    (1803, early::lore_as_json),
    (2514, early::uuids_as_arrays),
    (2831, early::wrap_spawn_data),
    (3090, early::name_paintings),
    (3439, early::two_sided_signs),
    (COMPONENTS, components::componentize),
    (3953, late::lowercase_attributes),
    (4080, late::split_boats_and_locks),
    (FURNACE_NAMES, late::rename_timers),
    (TEXT_AS_TAGS, late::text_as_tags),
];

/// Upgrades a compound and all that is nested in it, such as the items in a shulker box in an item frame.
pub fn upgrade(tags: &mut Tags, subject: Subject, from: i32, to: i32) {
    if from >= to {
        return;
    }
    for (_, step) in STEPS.into_iter().filter(|&(version, _)| from < version && version <= to) {
        visit(tags, subject, &step);
    }
    // Flattening gives the names of 1.20.4 at once.
    let from = if from < FLATTENING { versions::BASELINE } else { from };
    visit(tags, subject, &|tags, subject| {
        let Some(old) = id(tags) else { return };
        let new = match subject {
            Subject::Item => versions::renamed(&old, from, to),
            Subject::Entity => versions::TABLE.entities.get(&old).unwrap_or(&old),
            Subject::BlockEntity => &old,
        };
        if new != old {
            tags.set("id", format!("minecraft:{new}"));
        }
    });
}

/// Runs a step on what is nested in `tags`, and then on `tags`.
fn visit(tags: &mut Tags, subject: Subject, step: &dyn Fn(&mut Tags, Subject)) {
    for (name, value) in tags.iter_mut() {
        visit_within(name, value, step);
    }
    step(tags, subject);
}

fn visit_within(name: &str, value: &mut Value, step: &dyn Fn(&mut Tags, Subject)) {
    match value {
        Value::List(values) => values.iter_mut().for_each(|value| visit_within(name, value, step)),
        Value::Compound(_) if name == "minecraft:custom_data" => {}
        Value::Compound(tags) => match subject_of(name, tags) {
            Some(subject) => visit(tags, subject, step),
            None => tags.iter_mut().for_each(|(name, value)| visit_within(name, value, step)),
        },
        _ => {}
    }
}

fn subject_of(name: &str, tags: &Tags) -> Option<Subject> {
    let has_count = tags.contains_key("Count") || tags.contains_key("count");
    match name {
        "Passengers" | "EntityTag" | "SpawnData" | "Entity" | "entity" | "minecraft:entity_data" => {
            Some(Subject::Entity)
        }
        "BlockEntityTag" | "minecraft:block_entity_data" => Some(Subject::BlockEntity),
        _ => (tags.contains_key("id") && (has_count || name.eq_ignore_ascii_case("item"))).then_some(Subject::Item),
    }
}

/// The `id`, without `minecraft:`.
fn id(tags: &Tags) -> Option<String> {
    Compound(tags).text("id").ok().map(plain_name)
}
