//! Cave biomes: what covers the caves of natural terrain, and what grows in them.

use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::definition::{Definition, OneOrMore, fraction};
use super::ground::{GroundPatch, choices, entries};
use super::library::Library;
use super::state::State;
use crate::space::Heights;

const MAX_WEIGHT: u32 = 1000;
const MAX_PLANT_HEIGHT: i32 = 32;

#[derive(Debug)]
pub struct CaveBiome {
    pub name: String,
    /// The heights of the cave levels that can have the biome.
    pub y: RangeInclusive<i32>,
    /// How often the biome is chosen, among those that suit a level without a cavern.
    pub weight: u32,
    /// The same, for a level with a cavern.
    pub cavern_weight: u32,
    /// In each list, the first entry that covers a place wins.
    pub floor: Vec<GroundPatch>,
    /// Patches on the walls and the roof.
    pub lining: Vec<GroundPatch>,
    /// Patches of water one block deep. A patch's block is the pool's bed and rim.
    pub pools: Vec<GroundPatch>,
    pub plants: Vec<CavePlant>,
    pub hanging_plants: Vec<CavePlant>,
    pub wall_plants: Vec<CavePlant>,
}

/// Anything that grows from a cave's floor, roof or wall, including dripstone.
#[derive(Debug)]
pub struct CavePlant {
    /// The blocks from the tip to the root. The last repeats. The list is never empty.
    pub states: Vec<&'static State>,
    /// The share of the area that the plant's clumps cover, from 0 to 1.
    pub share: f64,
    /// The chance of a plant for each block within a clump, from 0 to 1.
    pub chance: f64,
    pub height: RangeInclusive<i32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CavePlantText {
    block: OneOrMore<String>,
    share: Option<f64>,
    chance: f64,
    height: Option<OneOrMore<i32>>,
}

impl CaveBiome {
    pub(super) fn read(definition: &Definition, library: &'static Library) -> Result<Self> {
        let plants = |key| {
            entries(definition, key, |text: CavePlantText| {
                let height = text.height.map_or(Ok(1..=1), |height| height.span(1..=MAX_PLANT_HEIGHT));
                Ok(CavePlant {
                    states: choices(text.block, library)?,
                    share: fraction("share", text.share.unwrap_or(1.0))?,
                    chance: fraction("chance", text.chance)?,
                    height: height.context("`height`")?,
                })
            })
        };
        let weight = definition.number("weight", 0..=MAX_WEIGHT)?.unwrap_or(1);
        Ok(Self {
            name: definition.name.clone(),
            y: definition.span("y", Heights::ALL.blocks())?.unwrap_or(Heights::ALL.blocks()),
            weight,
            cavern_weight: definition.number("cavern_weight", 0..=MAX_WEIGHT)?.unwrap_or(weight),
            floor: GroundPatch::read_all(definition, "floor", library)?,
            lining: GroundPatch::read_all(definition, "lining", library)?,
            pools: GroundPatch::read_all(definition, "pools", library)?,
            plants: plants("plants")?,
            hanging_plants: plants("hanging_plants")?,
            wall_plants: plants("wall_plants")?,
        })
    }
}
