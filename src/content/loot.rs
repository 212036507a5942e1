//! What a block, a mob or a chest may yield.

use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::definition::{OneOrMore, fraction};
use super::item::Item;
use super::property_definition::{Condition, PropertiesText, PropertyDefinition};
use super::state::State;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct DropText {
    item: String,
    count: Option<OneOrMore<u8>>,
    chance: Option<f64>,
    enchant: Option<u8>,
    #[serde(default)]
    r#if: PropertiesText,
}

#[derive(Clone, Debug)]
pub struct LootEntry {
    pub item: &'static Item,
    pub count: RangeInclusive<u8>,
    /// The chance of the drop, from 0 to 1.
    pub chance: f64,
    /// The item of a chest or a catch comes with a random enchantment of up to this level, unless it is 0.
    pub enchant: u8,
    condition: Condition,
}

impl LootEntry {
    /// Whether breaking `state` can yield this drop. `state` must be of the block that has the drop.
    pub fn comes_from(&self, state: &State) -> bool {
        self.condition.holds(state.variant)
    }
}

/// A loot table. Each drop is rolled independently.
#[derive(Clone, Debug, Default)]
pub struct Loot {
    pub drops: Vec<LootEntry>,
}

impl Loot {
    pub(super) fn one(item: &'static Item) -> Self {
        Self { drops: vec![LootEntry { item, count: 1..=1, chance: 1.0, enchant: 0, condition: Condition::default() }] }
    }

    pub(super) fn read(
        texts: Vec<DropText>,
        properties: &[PropertyDefinition],
        find: impl Fn(&str) -> Result<&'static Item>,
    ) -> Result<Self> {
        let read = |text: DropText| {
            let count = text.count.map_or(Ok(1..=1), |count| count.span(0..=u8::MAX)).context("`count`")?;
            let chance = fraction("chance", text.chance.unwrap_or(1.0))?;
            let condition = Condition::read(text.r#if, properties)?;
            Ok(LootEntry { item: find(&text.item)?, count, chance, enchant: text.enchant.unwrap_or(0), condition })
        };
        Ok(Self { drops: texts.into_iter().map(read).collect::<Result<_>>()? })
    }
}
