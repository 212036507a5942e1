//! Blocks and items from before Minecraft 1.13, when each was a number and four bits of data, and had another name.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use anyhow::Result;
use glam::IVec3;
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::build::Build;
use super::nbt::Compound;
use super::palette::BlockMatch;
use crate::content::property::{BlockType, HALF, HINGE, Half, OPEN, POWERED, TYPE};
use crate::content::{Behaviour, Content, State, matches_any, plain_name, split_state};
use crate::sim::{BlockSource, shaped};
use crate::space::{BlockPos, Face};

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
    TABLE.blocks.get(&id).map_or_else(|| format!("legacy:block_{id}[data={data}]"), |template| filled(template, data))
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
        None => format!("legacy:item_{id}"),
        Some(_) if id < FIRST_ITEM => split_state(&block_numbered(id, damage)).0.to_owned(),
        Some(&name) => TABLE.items.get(name).map_or_else(|| name.to_owned(), |template| filled(template, damage)),
    }
}

/// Today's name for an item's old name. A name that did not exist before 1.13 is returned unchanged.
pub fn item_named(name: &str, damage: u8) -> String {
    ITEM_IDS.get(plain_name(name).as_str()).map_or_else(|| name.to_owned(), |&id| item_numbered(id, damage))
}

/// The name of the colour that has this number today.
pub fn dye(number: i32) -> &'static str {
    TABLE.choices["dye"].pick(number as u8)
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

/// Gives each block of a build its [`completed`] state.
pub fn complete(build: &mut Build, block_entities: &FxHashMap<IVec3, Compound>, content: &Content) -> Result<()> {
    build.reshape(|build, at| {
        completed(&|pos| build.get(pos.into()), at.into(), block_entities.get(&at).copied(), content)
    })
}

/// The block at `at` with what was not in its data: what its block entity held, such as a bed's colour, and what
/// Minecraft saw from the neighbours as it drew the block. That is the shapes of fences, wires, stairs and double
/// chests, snow on grass, and the rest of each half of a door or a tall plant.
pub fn completed(
    blocks: BlockSource,
    at: BlockPos,
    block_entity: Option<Compound>,
    content: &Content,
) -> &'static State {
    let state = blocks(at);
    if let Some(text) = block_entity.and_then(|tags| block_with_tags(state, tags))
        && content.has_block(split_state(&text).0)
        && let Ok(found) = BlockMatch::read_modern(&text, None, content)
    {
        let given: Vec<String> = split_state(&text).1.map(|(name, _)| name.to_owned()).collect();
        return found.state.with_properties_of(state, &given);
    }
    match state.behaviour() {
        Behaviour::TallPlant if state.get(HALF) == Some(Half::Upper) => {
            let below = blocks(at.below());
            if below.behaviour() == Behaviour::TallPlant { below.with(HALF, Half::Upper) } else { state }
        }
        Behaviour::Chest | Behaviour::TrappedChest => joined_chest(blocks, at, state),
        _ => match state.with_value_named("snowy", "true") {
            Some(snowy) if matches!(blocks(at.above()).block.name.as_str(), "snow" | "snow_block") => snowy,
            _ => shaped(blocks, at, complete_door(blocks, at, state)),
        },
    }
}

/// Flower pots and note blocks have had no block entity since 1.13.
pub fn has_lost_block_entity(state: &State) -> bool {
    matches_any("potted_* flower_pot note_block", &state.block.name)
}

/// The block that a state and its old block entity make together. `None` where the block entity adds nothing.
fn block_with_tags(state: &State, tags: Compound) -> Option<String> {
    let number = |name| tags.int(name).ok().map(|number| number as u8);
    let skull = || TABLE.choices["skull"].pick(number("SkullType").unwrap_or(0));
    Some(match state.block.name.as_str() {
        "red_bed" => filled("{dye}_bed", number("color")?),
        "white_banner" => filled("{banner}_banner", number("Base")?),
        "white_wall_banner" => filled("{banner}_wall_banner", number("Base")?),
        "skeleton_skull" => format!("{}[rotation={}]", skull(), number("Rot").unwrap_or(0) % 16),
        "skeleton_wall_skull" => skull().rsplit_once('_').map(|(whose, what)| format!("{whose}_wall_{what}"))?,
        "note_block" => {
            format!("note_block[note={},powered={}]", number("note")?.min(24), number("powered").unwrap_or(0) != 0)
        }
        "flower_pot" => {
            let data = number("Data").unwrap_or(0);
            let plant = tags
                .text("Item")
                .map(|name| item_named(name, data))
                .or(tags.int("Item").map(|id| item_numbered(id as u16, data)));
            format!("potted_{}", plant.ok()?)
        }
        _ => return None,
    })
}

/// Two chests that stand side by side and face the same way are one.
fn joined_chest(blocks: BlockSource, at: BlockPos, chest: &'static State) -> &'static State {
    let Some(facing) = chest.facing().filter(|facing| facing.is_horizontal()) else { return chest };
    let is_twin = |side: Face| blocks(at.step(side)) == chest;
    match (is_twin(facing.clockwise()), is_twin(facing.counterclockwise())) {
        (true, false) => chest.with(TYPE, BlockType::Left),
        (false, true) => chest.with(TYPE, BlockType::Right),
        _ => chest,
    }
}

/// Gives half of a door the properties that were stored only in its other half.
fn complete_door(blocks: BlockSource, at: BlockPos, state: &'static State) -> &'static State {
    if state.behaviour() != Behaviour::Door {
        return state;
    }
    let is_upper = state.get(HALF) == Some(Half::Upper);
    let other = blocks(if is_upper { at.below() } else { at.above() });
    if other.block != state.block {
        state
    } else if is_upper {
        other.facing().map_or(state, |facing| state.with_facing(facing)).with(OPEN, other.is(OPEN))
    } else {
        other.get(HINGE).map_or(state, |hinge| state.with(HINGE, hinge)).with(POWERED, other.is(POWERED))
    }
}
