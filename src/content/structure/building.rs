//! Structures of one piece, such as a hut or a ruin.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use glam::IVec3;
use serde::Deserialize;

use super::{AIR, UNTOUCHED, plan};
use crate::content::biome::{Biome, BiomeId};
use crate::content::definition::{Definition, OneOrMore};
use crate::content::ground::choices;
use crate::content::library::Library;
use crate::content::loot::Loot;
use crate::content::names::{index_of, label};
use crate::content::state::State;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StructurePlacement {
    /// The structure stands on dry and fairly level land.
    #[default]
    Ground,
    Seabed,
    /// The structure stands on a cave's floor, and its outer walls leave the cave's openings free.
    Underground,
}

#[derive(Debug)]
pub struct Structure {
    pub name: String,
    pub place: StructurePlacement,
    /// The biomes that the structure is found in. An empty list allows all.
    pub biomes: Vec<BiomeId>,
    /// The structure's weight among those that suit a position. With 0 it appears only as another's `company`.
    pub weight: u32,
    pub size: IVec3,
    /// The layer that is level with the ground.
    pub floor: i32,
    /// The block that fills the gap between the lowest layer and the ground.
    pub foundation: Option<&'static State>,
    /// The chance that a stack above the floor has lost its top, from 0 to 1.
    pub decay: f64,
    /// The name of the loot table for the structure's chests.
    pub loot: Option<String>,
    /// The structures that stand around this one, as indices of [`crate::content::Content::structures`].
    pub company: Vec<usize>,
    /// The symbol of each block, by [`plan::index`].
    plan: Vec<u8>,
    blocks: BTreeMap<u8, Vec<&'static State>>,
}

impl Structure {
    /// The most blocks that a structure measures along any axis.
    pub const MAX_SIZE: i32 = 32;
    pub const MAX_COMPANY: usize = 8;

    /// The name as players read it.
    pub fn label(&self) -> String {
        label(&self.name)
    }

    /// `all` are the definitions of all structures.
    pub(in crate::content) fn read(
        definition: &Definition,
        all: &[Definition],
        library: &'static Library,
        biomes: &[Biome],
        loot_tables: &BTreeMap<String, Loot>,
    ) -> Result<Self> {
        let mut blocks: BTreeMap<_, _> = definition
            .convert("blocks", |texts: BTreeMap<String, OneOrMore<String>>| {
                let read = |(symbol, texts): (String, _)| match symbol.as_bytes() {
                    &[symbol] if symbol != AIR && symbol != UNTOUCHED => Ok((symbol, choices(texts, library)?)),
                    _ => bail!("{symbol:?} is not one ASCII character other than . and -"),
                };
                texts.into_iter().map(read).collect()
            })?
            .unwrap_or_default();
        blocks.insert(AIR, vec![library.block("air")?.default_state()]);
        let plan = definition.convert("plan", |text: String| read_plan(&text, &blocks))?;
        let (size, plan) = plan.ok_or_else(|| definition.error("plan", "a structure needs one"))?;

        let company = |list: Vec<String>| {
            ensure!(list.len() <= Self::MAX_COMPANY, "the limit is {}", Self::MAX_COMPANY);
            list.iter().map(|name| index_of(all.iter().map(|other| &other.name), "structure", name)).collect()
        };
        let loot = |name: String| index_of(loot_tables.keys(), "loot", &name).map(|_| name);
        let biomes = definition
            .convert("biomes", |list: Vec<String>| list.iter().map(|name| Biome::find(biomes, name)).collect())?;
        Ok(Self {
            name: definition.name.clone(),
            place: definition.or_default("place")?,
            biomes: biomes.unwrap_or_default(),
            weight: definition.number("weight", 0..=1000)?.unwrap_or(1),
            size,
            floor: definition.number("floor", 0..=size.y - 1)?.unwrap_or(0),
            foundation: definition.convert("foundation", |text: String| library.placed_state(&text))?,
            decay: definition.number("decay", 0.0..=1.0)?.unwrap_or(0.0),
            loot: definition.convert("loot", loot)?,
            company: definition.convert("company", company)?.unwrap_or_default(),
            plan,
            blocks,
        })
    }

    /// The states that may stand at `offset` from the lowest corner. Empty where the plan leaves the world as it is.
    pub fn choices(&self, offset: IVec3) -> &[&'static State] {
        let symbol = self.plan[plan::index(self.size, offset)];
        self.blocks.get(&symbol).map_or(&[], Vec::as_slice)
    }
}

/// Parses a plan whose symbols must be among `blocks`. Unlike in a piece's, empty lines mean nothing.
fn read_plan(text: &str, blocks: &BTreeMap<u8, Vec<&'static State>>) -> Result<(IVec3, Vec<u8>)> {
    let rows: Vec<String> =
        text.lines().map(|line| line.replace(char::is_whitespace, " ")).filter(|row| !row.trim().is_empty()).collect();
    let is_known =
        |symbol: char| u8::try_from(symbol).is_ok_and(|code| code == UNTOUCHED || blocks.contains_key(&code));
    for (number, row) in (1..).zip(&rows) {
        if let Some(symbol) = row.chars().find(|&symbol| symbol != ' ' && !is_known(symbol)) {
            bail!("row {number} has {symbol:?}, which is not in `blocks`");
        }
    }
    plan::read_plan(&rows.join("\n"))
}
