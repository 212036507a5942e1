//! The small plants that grow in a biome.

use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::definition::{Definition, OneOrMore, fraction};
use super::ground::entries;
use super::library::Library;
use super::state::State;

#[derive(Debug)]
pub struct Plant {
    pub state: &'static State,
    /// The share of the area that the plant's clumps cover, from 0 to 1.
    pub share: f64,
    /// The chance of a plant for each block within a clump, from 0 to 1.
    pub chance: f64,
    pub height: RangeInclusive<i32>,
}

impl Plant {
    pub const MAX_HEIGHT: i32 = 16;

    pub(super) fn read_all(definition: &Definition, key: &'static str, library: &'static Library) -> Result<Vec<Self>> {
        entries(definition, key, |text: PlantText| {
            Ok(Self {
                state: library.placed_state(&text.block)?,
                share: fraction("share", text.share.unwrap_or(1.0))?,
                chance: fraction("chance", text.chance)?,
                height: text
                    .height
                    .map_or(Ok(1..=1), |height| height.span(1..=Self::MAX_HEIGHT))
                    .context("`height`")?,
            })
        })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlantText {
    block: String,
    share: Option<f64>,
    chance: f64,
    height: Option<OneOrMore<i32>>,
}

/// A biome's plants, by where they grow. In each list, the first plant that takes a position keeps it.
#[derive(Debug)]
pub struct Plants {
    pub ground: Vec<Plant>,
    /// Plants that grow on ground that is level with water beside it.
    pub shore: Vec<Plant>,
    pub water: Vec<Plant>,
    pub cave: Vec<Plant>,
    /// Plants that grow on top of leaves.
    pub canopy: Vec<Plant>,
    /// Plants that grow downwards from leaves.
    pub hanging: Vec<Plant>,
}

impl Plants {
    pub(super) fn read(definition: &Definition, library: &'static Library) -> Result<Self> {
        let list = |key| Plant::read_all(definition, key, library);
        Ok(Self {
            ground: list("plants")?,
            shore: list("shore_plants")?,
            water: list("water_plants")?,
            cave: list("cave_plants")?,
            canopy: list("canopy_plants")?,
            hanging: list("hanging_plants")?,
        })
    }
}
