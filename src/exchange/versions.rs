//! Minecraft's data versions, and what each of them has.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::content::{State, matches_any};

/// The first data version with today's kind of names, in 1.13.
pub const FLATTENING: i32 = 1451;
/// Minecraft 1.20.4. No export is older, and older data is brought up to this as it is imported.
pub const BASELINE: i32 = 3700;
/// In 1.20.5 an item's `tag` became `components`.
pub const COMPONENTS: i32 = 3837;
/// In 1.21.4 a furnace's timers got new names.
pub const FURNACE_NAMES: i32 = 4189;
/// In 1.21.5 text stopped being JSON, and became tags.
pub const TEXT_AS_TAGS: i32 = 4298;
/// Minecraft 26.1, all of whose blocks the game has.
pub const NEWEST_KNOWN: i32 = 4786;
/// In 26.3 an entry of a palette became `{id, properties}`.
pub const LOWERCASE_PALETTES: i32 = 5006;

/// The contents of `versions.toml`, which explains each field.
#[derive(Deserialize)]
pub struct VersionTable {
    introduced: BTreeMap<i32, String>,
    renamed: Vec<(String, String, i32)>,
    pub defaults: Vec<(String, String)>,
    pub paintings: BTreeMap<String, String>,
    pub enchantments: BTreeMap<i32, String>,
    pub biomes: BTreeMap<i32, String>,
    pub banner_patterns: BTreeMap<String, String>,
    pub entities: BTreeMap<String, String>,
}

pub static TABLE: LazyLock<VersionTable> =
    LazyLock::new(|| toml::from_str(include_str!("versions.toml")).expect("the table is built in, and tested"));

/// The oldest version from [`BASELINE`] on that has a block or an item of this name.
pub fn since(name: &str) -> i32 {
    TABLE
        .introduced
        .iter()
        .rev()
        .find(|(_, patterns)| matches_any(patterns, name))
        .map_or(BASELINE, |(&version, _)| version)
}

/// The oldest version from [`BASELINE`] on that has a state.
pub fn since_state(state: &State) -> i32 {
    match state.block.foreign {
        Some(foreign) => foreign.data_version.unwrap_or(BASELINE).max(BASELINE),
        None if state.value_named("instrument").is_some_and(|name| name.starts_with("trumpet")) => NEWEST_KNOWN,
        None => since(&state.block.name),
    }
}

/// The name that a block or an item of one version has in another. Names have no namespace.
pub fn renamed(name: &str, from: i32, to: i32) -> &str {
    let forwards = TABLE.renamed.iter().find(|(old, _, version)| old == name && from < *version && *version <= to);
    let backwards = || TABLE.renamed.iter().find(|(_, new, version)| new == name && to < *version && *version <= from);
    forwards.map(|(_, new, _)| new.as_str()).or_else(|| backwards().map(|(old, ..)| old.as_str())).unwrap_or(name)
}

/// Today's name for one that a file has. A name that no longer exists is converted whatever the file's version says.
pub fn modern_name(name: &str, data_version: i32, exists: impl Fn(&str) -> bool) -> &str {
    renamed(name, if exists(name) { data_version } else { FLATTENING }, i32::MAX)
}
