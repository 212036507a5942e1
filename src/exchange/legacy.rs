//! Blocks and items from before Minecraft 1.13, when each was a number and four bits of data, and had another name.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use anyhow::Result;
use glam::IVec3;
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::build::Build;
use super::look_alikes::BlockMatch;
use crate::content::property::{HALF, HINGE, Half, OPEN, POWERED};
use crate::content::{Behaviour, State, plain_name, split_state};
use crate::sim::shaped;

/// The first data version with today's kind of names.
pub const FLATTENING: i32 = 1451;
/// The ids below this are blocks.
const FIRST_ITEM: u16 = 256;

/// The contents of `legacy.toml`, which explains each field.
#[derive(Deserialize)]
struct LegacyTable {
    variants: Vec<(String, String, String)>,
    idle: String,
    names: BTreeMap<u16, String>,
    items: BTreeMap<String, String>,
    choices: BTreeMap<String, DataChoice>,
    blocks: BTreeMap<u16, String>,
}

#[derive(Deserialize)]
struct DataChoice {
    mask: u8,
    words: String,
}

static TABLE: LazyLock<LegacyTable> =
    LazyLock::new(|| toml::from_str(include_str!("legacy.toml")).expect("the table is built in, and tested"));
static NAMES: LazyLock<BTreeMap<u16, &str>> =
    LazyLock::new(|| TABLE.names.iter().flat_map(|(&first, names)| (first..).zip(names.split_whitespace())).collect());
/// Blocks and items have separate tables of ids, since a block and an item may have the same name.
static BLOCK_IDS: LazyLock<FxHashMap<&str, u16>> =
    LazyLock::new(|| NAMES.range(..FIRST_ITEM).map(|(&id, &name)| (name, id)).collect());
static ITEM_IDS: LazyLock<FxHashMap<&str, u16>> =
    LazyLock::new(|| NAMES.iter().map(|(&id, &name)| (name, id)).collect());

/// Today's name and properties for a numbered block.
pub fn block_numbered(id: u16, data: u8) -> String {
    TABLE.blocks.get(&id).map_or_else(|| format!("block_{id}"), |template| filled(template, data))
}

/// Today's name and properties, for `minecraft:wool[color=red]`. A name that did not exist before 1.13 is returned
/// unchanged.
pub fn block_named(text: &str) -> String {
    let text = plain_name(text);
    let (name, properties) = split_state(&text);
    let Some(&id) = BLOCK_IDS.get(name) else { return text.clone() };
    let mut data = 0;
    let mut unchanged = Vec::new();
    for (property, value) in properties {
        let is_about = |blocks: &str| blocks.split_whitespace().any(|block| block == name || block == "*");
        match TABLE.variants.iter().find(|(blocks, known, _)| known == property && is_about(blocks)) {
            Some((.., values)) => data |= values.split_whitespace().position(|known| known == value).unwrap_or(0) as u8,
            None if TABLE.idle.split_whitespace().any(|idle| idle == property) => {}
            None => unchanged.push(format!("{property}={value}")),
        }
    }
    // If a property is given twice, the later value counts.
    let today = block_numbered(id, data);
    let (name, implied) = today.trim_end_matches(']').split_once('[').unwrap_or((&today, ""));
    format!("{name}[{implied},{}]", unchanged.join(","))
}

pub fn item_numbered(id: u16, damage: u8) -> String {
    match NAMES.get(&id).filter(|&&name| name != "-") {
        None => format!("item_{id}"),
        Some(_) if id < FIRST_ITEM => split_state(&block_numbered(id, damage)).0.to_owned(),
        Some(&name) => TABLE.items.get(name).map_or_else(|| name.to_owned(), |template| filled(template, damage)),
    }
}

/// Today's name for an item's old name. A name that did not exist before 1.13 is returned unchanged.
pub fn item_named(name: &str, damage: u8) -> String {
    ITEM_IDS.get(plain_name(name).as_str()).map_or_else(|| name.to_owned(), |&id| item_numbered(id, damage))
}

fn filled(template: &str, data: u8) -> String {
    let fill = |piece: &'_ str| match piece.split_once('}') {
        Some((name, rest)) => TABLE.choices[name].pick(data).to_owned() + rest,
        None => piece.to_owned(),
    };
    template.split('{').map(fill).collect()
}

impl DataChoice {
    fn pick(&self, data: u8) -> &str {
        let words: Vec<&str> = self.words.split_whitespace().collect();
        words.get(usize::from((data & self.mask) >> self.mask.trailing_zeros())).unwrap_or(&words[0])
    }
}

/// Works out what Minecraft did not store, since Minecraft looked at the neighbours as it drew a block: the shapes of
/// fences, wires and stairs, and the rest of each half of a door or a tall plant.
pub fn complete(build: &mut Build) -> Result<()> {
    build.reshape(|build, at, own| {
        let is_tall_plant = |found: &BlockMatch| {
            found
                .missing
                .as_deref()
                .is_some_and(|name| TABLE.choices["tall_plant"].words.split(' ').any(|tall| tall == name))
        };
        if own.is_upper_half && is_tall_plant(own) {
            let below = build.found_at(at - IVec3::Y);
            return is_tall_plant(below).then(|| below.clone());
        }
        let state = shaped(&|pos| build.get(pos.into()), at.into(), complete_door(build, at, own.state));
        (state != own.state).then(|| BlockMatch { state, ..own.clone() })
    })
}

/// Gives half of a door the properties that were stored only in its other half.
fn complete_door(build: &Build, at: IVec3, state: &'static State) -> &'static State {
    if state.behaviour() != Behaviour::Door {
        return state;
    }
    let is_upper = state.get(HALF) == Some(Half::Upper);
    let other = build.get(if is_upper { at - IVec3::Y } else { at + IVec3::Y });
    if other.block != state.block {
        state
    } else if is_upper {
        other.facing().map_or(state, |facing| state.with_facing(facing)).with(OPEN, other.is(OPEN))
    } else {
        other.get(HINGE).map_or(state, |hinge| state.with(HINGE, hinge)).with(POWERED, other.is(POWERED))
    }
}
