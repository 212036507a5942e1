//! Block states as files name them, in each version of Minecraft.

use anyhow::{Context, Result, ensure};
use fastnbt::Value;

use super::legacy;
use super::nbt::Compound;
use super::tags::compound;
use super::versions::{self, FLATTENING, LOWERCASE_PALETTES, NEWEST_KNOWN};
use crate::content::property::{DISTANCE, PERSISTENT, PropertyValue};
use crate::content::{Behaviour, Content, State, is_foreign_name, is_name, matches_any, plain_name, split_state};

/// The most characters of a name from a file that a message shows.
const MAX_SHOWN: usize = 128;
/// The most dropped properties that are reported for one state.
const MAX_DROPPED: usize = 16;
/// The `distance` of leaves that no log keeps alive.
pub const FAR_FROM_LOGS: u8 = 7;

/// The state that an entry of a file's palette has become.
#[derive(Clone)]
pub struct BlockMatch {
    pub state: &'static State,
    /// The names of the file's properties that `state` does not keep. Minecraft would ignore them too.
    pub dropped: Vec<String>,
    /// Whether the block is leaves that the file itself says are far from any log.
    pub is_decaying: bool,
}

impl BlockMatch {
    pub fn exactly(state: &'static State) -> Self {
        Self { state, dropped: Vec::new(), is_decaying: false }
    }

    /// Reads `minecraft:oak_stairs[facing=east]` as the Minecraft of `data_version` means it.
    pub fn read(text: &str, data_version: Option<i32>, content: &Content) -> Result<Self> {
        match data_version {
            Some(..FLATTENING) => Self::read_modern(&legacy::block_named(text), None, content),
            _ => Self::read_modern(text, data_version, content),
        }
    }

    /// Like [`Self::read`], for a name of 1.13 or later.
    pub fn read_modern(text: &str, data_version: Option<i32>, content: &Content) -> Result<Self> {
        let text = plain_name(text.trim());
        let (name, properties) = split_state(&text);
        let mut properties: Vec<(&str, &str)> = properties.collect();
        let version = data_version.unwrap_or(NEWEST_KNOWN);
        let exists = |name: &str| name != "chain" && content.has_block(name);
        let name = with_modern_properties(versions::modern_name(name, version, exists), &mut properties);
        if !content.has_block(name) {
            return Self::foreign(name, properties, data_version, content);
        }
        let mut found = Self::exactly(minecraft_default(content.block(name)?.default_state()));
        for &(name, value) in &properties {
            match with_imported_value(found.state, name, value) {
                Some(state) => found.state = state,
                None if found.dropped.len() < MAX_DROPPED => found.dropped.push(printable(name)),
                None => {}
            }
        }
        // A newer Minecraft may have given the block more states.
        if !found.dropped.is_empty() && version > NEWEST_KNOWN {
            return Self::foreign(name, properties, data_version, content);
        }
        let state = found.state;
        let is_far = state.behaviour() == Behaviour::Leaves && state.amount(DISTANCE) == FAR_FROM_LOGS;
        found.is_decaying = is_far && !state.is(PERSISTENT) && properties.iter().any(|&(name, _)| name == "distance");
        Ok(found)
    }

    fn foreign(
        name: &str,
        mut properties: Vec<(&str, &str)>,
        data_version: Option<i32>,
        content: &Content,
    ) -> Result<Self> {
        let (full_name, data_version) =
            if name.contains(':') { (name.to_owned(), None) } else { (format!("minecraft:{name}"), data_version) };
        ensure!(is_foreign_name(&full_name), "{name:.MAX_SHOWN$?} is not the name of a block");
        let unfit = properties.extract_if(.., |(name, value)| !is_name(name) || !is_name(value));
        let mut dropped: Vec<String> = unfit.map(|(name, _)| printable(name)).collect();
        dropped.truncate(MAX_DROPPED);
        Ok(Self { dropped, ..Self::exactly(content.foreign_state(&full_name, &properties, data_version)?) })
    }
}

/// Converts the properties that a block once had. Returns the block's name, which may depend on them.
fn with_modern_properties<'a>(name: &'a str, properties: &mut Vec<(&'a str, &'a str)>) -> &'a str {
    let mut name = name;
    properties.retain_mut(|pair| {
        *pair = match (name, *pair) {
            ("cauldron", ("level", "0")) => return false,
            ("cauldron", ("level", _)) => {
                name = "water_cauldron";
                *pair
            }
            ("torchflower_crop", ("age", "2")) => {
                name = "torchflower";
                return false;
            }
            ("jigsaw", ("facing", side)) => {
                let all = ["down_south", "up_north", "north_up", "south_up", "west_up", "east_up"];
                ("orientation", all.into_iter().find(|orientation| orientation.starts_with(side)).unwrap_or(side))
            }
            ("creaking_heart", ("active", "true") | ("creaking", "active")) => ("creaking_heart_state", "awake"),
            ("creaking_heart", ("active", "false") | ("creaking", "disabled")) => ("creaking_heart_state", "uprooted"),
            ("creaking_heart", ("creaking", "dormant")) => ("creaking_heart_state", "dormant"),
            _ => *pair,
        };
        true
    });
    name
}

fn minecraft_default(state: &'static State) -> &'static State {
    let defaults = versions::TABLE.defaults.iter().filter(|(patterns, _)| matches_any(patterns, &state.block.name));
    let pairs = defaults.flat_map(|(_, pairs)| pairs.split(',')).filter_map(|pair| pair.split_once('='));
    pairs.fold(state, |state, (name, value)| state.with_value_named(name, value).unwrap_or(state))
}

/// `state` with a property as a file gives it. `None` if the block lacks the property or the value.
fn with_imported_value(state: &'static State, name: &str, value: &str) -> Option<&'static State> {
    let Ok(flag) = value.parse::<bool>() else { return state.with_value_named(name, value) };
    // Before Minecraft 1.16 the sides of a wall were flags, so a flag picks the first word that counts as 0 or as 1.
    let property = state.block.properties.iter().find(|property| property.name == name)?;
    let word = property.values.iter().find(|word| u8::parse(word) == Some(flag.into()))?;
    state.with_value_named(name, word)
}

/// A name from a file, shortened and escaped so that it is safe to show.
fn printable(name: &str) -> String {
    name.chars().take(MAX_SHOWN).flat_map(char::escape_default).collect()
}

/// The state that an entry of a palette names. An entry is `{Name, Properties}`. From Minecraft 26.3 it is
/// `{id, properties}` or, with no properties, a bare name, which in a list of compounds is wrapped as `{"": name}`.
pub fn text_of_entry(entry: &Value) -> Result<String> {
    let Some(tags) = Compound::of(entry) else {
        return entry.as_str().map(str::to_owned).context("its palette has an entry that is not a block");
    };
    let name = tags.text("id").or(tags.text("")).or(tags.text("Name"))?;
    let properties = tags.compound("Properties").or(tags.compound("properties")).map_or(Vec::new(), Compound::members);
    let pairs = properties.iter().filter_map(|(name, value)| Some(format!("{name}={}", value.as_str()?)));
    Ok(format!("{name}[{}]", pairs.collect::<Vec<_>>().join(",")))
}

/// The entry of a palette for a [`state_text`].
pub fn entry_of_text(text: &str, data_version: i32) -> Value {
    let (name, properties) = split_state(text);
    let properties = compound(properties.map(|(name, value)| (name, value.into())));
    let keys = if data_version < LOWERCASE_PALETTES { ["Name", "Properties"] } else { ["id", "properties"] };
    compound(keys.into_iter().zip([name.into(), properties]).take(if text.contains('[') { 2 } else { 1 }))
}

/// A state with all its properties, as the Minecraft of `data_version` names it.
pub fn state_text(state: &State, data_version: i32) -> String {
    let text = format!("{state:#}");
    namespaced(&state.block.name, data_version) + &text[state.block.name.len()..]
}

/// The id that one of the game's blocks or items has in the Minecraft of `data_version`.
pub fn namespaced(name: &str, data_version: i32) -> String {
    if name.contains(':') {
        name.to_owned()
    } else {
        format!("minecraft:{}", versions::renamed(name, i32::MAX, data_version))
    }
}
