//! What villagers work at, and the trades that each kind of work offers.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::block::Block;
use super::definition::Definition;
use super::enchantment::Enchantment;
use super::item::Item;
use super::item_stack::ItemStack;
use super::library::Library;
use super::names::index_of;
use super::texture::Color;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TradeText {
    rank: u8,
    takes: BTreeMap<String, u8>,
    gives: String,
    count: Option<u8>,
    #[serde(default)]
    enchanted: BTreeMap<String, u8>,
}

#[derive(Debug)]
pub struct Trade {
    /// A villager offers the trade from this rank on, counted from 1.
    pub rank: u8,
    /// What the player pays.
    pub takes: Vec<(&'static Item, u8)>,
    pub gives: ItemStack,
}

#[derive(Debug)]
pub struct Profession {
    pub name: String,
    /// The block that a villager of this profession works at.
    pub workplace: &'static Block,
    /// The colour of the villager's clothes.
    pub rgb: [u8; 3],
    pub trades: Vec<Trade>,
}

impl Profession {
    pub const MAX_RANK: u8 = 5;
    pub const MAX_TRADES: usize = 32;

    pub(super) fn read(
        definition: &Definition,
        library: &'static Library,
        enchantments: &'static [Enchantment],
    ) -> Result<Self> {
        let trades = definition.convert("trades", |texts: Vec<TradeText>| {
            ensure!(texts.len() <= Self::MAX_TRADES, "the limit is {} trades", Self::MAX_TRADES);
            texts.into_iter().map(|text| Trade::read(text, library, enchantments)).collect()
        })?;
        let workplace = definition.convert("workplace", |name: String| library.block(&name))?;
        Ok(Self {
            name: definition.name.clone(),
            workplace: workplace.ok_or_else(|| definition.error("workplace", "it is missing"))?,
            rgb: definition.get("color")?.map_or([150, 110, 70], |color: Color| color.rgb),
            trades: trades.unwrap_or_default(),
        })
    }
}

impl Trade {
    fn read(text: TradeText, library: &'static Library, enchantments: &'static [Enchantment]) -> Result<Self> {
        ensure!((1..=Profession::MAX_RANK).contains(&text.rank), "`rank` is from 1 to {}", Profession::MAX_RANK);
        let is_price = (1..=3).contains(&text.takes.len()) && text.takes.values().all(|&count| count > 0);
        ensure!(is_price, "`takes` is 1 to 3 items, and at least one of each");
        let (item, count) = (library.item(&text.gives)?, text.count.unwrap_or(1));
        ensure!((1..=item.stack).contains(&count), "the `count` of {} is from 1 to {}", item.name, item.stack);
        let mut gives = ItemStack::new(item, count);
        for (name, level) in text.enchanted {
            let enchantment = &enchantments[index_of(enchantments.iter().map(|one| &one.name), "enchantment", &name)?];
            ensure!((1..=enchantment.max_level).contains(&level), "{name} is from 1 to {}", enchantment.max_level);
            gives = gives.enchanted(enchantment, level);
        }
        let takes = text.takes.iter().map(|(name, &count)| Ok((library.item(name)?, count))).collect::<Result<_>>()?;
        Ok(Self { rank: text.rank, takes, gives })
    }
}
