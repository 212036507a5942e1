//! Choosing the block or the biome that a foreign one is drawn as.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::biome::BiomeId;
use super::names::{matches_any, split_state};
use super::registry::Content;
use super::state::State;

/// The contents of `look-alikes.toml`, which explains them.
#[derive(Deserialize)]
struct Rules {
    rules: Vec<(String, String)>,
    biomes: BTreeMap<String, String>,
}

static RULES: LazyLock<Rules> =
    LazyLock::new(|| toml::from_str(include_str!("look-alikes.toml")).expect("the rules are built in, and tested"));

/// The nearest state to one such as `somemod:maple_stairs[facing=east]`, with those of its properties that it can have.
pub(super) fn find(content: &Content, text: &str) -> &'static State {
    let (name, properties) = split_state(text);
    let name = name.rsplit([':', '/']).next().unwrap_or(name);
    // `fancy_oak_stairs` is drawn as `oak_stairs`.
    let mut endings = std::iter::successors(Some(name), |name| Some(name.split_once('_')?.1));
    let is_seen = |name: &&str| {
        content.has_block(name) && content.block(name).is_ok_and(|block| block.default_state().outline.is_some())
    };
    let by_rule = || RULES.rules.iter().find(|(patterns, _)| matches_any(patterns, name)).map(|rule| rule.1.as_str());
    let name = endings.find(is_seen).or_else(by_rule).expect("the last rule matches every name");
    let state = content.block(name).expect("packs cannot remove blocks").default_state();
    properties.fold(state, |state, (name, value)| state.with_value_named(name, value).unwrap_or(state))
}

impl Content {
    /// The biome of this name, or else the nearest to it. A mod's `somemod:alpine_taiga` is like `taiga`.
    pub fn biome_like(&self, name: &str) -> BiomeId {
        let named = |name: &str| self.biomes().iter().find(|biome| biome.name == name).map(|biome| biome.id);
        let like = |name: &str| {
            named(name).or_else(|| named(RULES.biomes.iter().find(|(_, like)| matches_any(like, name))?.0))
        };
        let of_mod = name.split_once(':').map(|(_, path)| path);
        let mut endings = std::iter::successors(of_mod, |name| Some(name.split_once('_')?.1));
        like(name).or_else(|| endings.find_map(like)).unwrap_or_default()
    }
}
