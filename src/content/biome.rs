//! Biomes: where each is found, how it looks and what grows there.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use anyhow::{Result, anyhow, ensure};
use serde::Deserialize;

use super::definition::Definition;
use super::ground::{Ground, HEIGHTS};
use super::library::Library;
use super::names::index_of;
use super::plant::{Plant, Plants};
use super::texture::{Color, Tint};
use super::tree::Tree;
use crate::space::Heights;

/// The most that a tint multiplies a channel by.
const MAX_TINT: f32 = 16.0;
const ALL_Y: RangeInclusive<i32> = Heights::ALL.blocks();

/// A biome's index in [`super::Content::biomes`]. Indices differ between runs, so files hold names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BiomeId(u8);

impl BiomeId {
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BiomeSetting {
    Inland,
    /// The place is at sea, or within a few blocks of the coast.
    Sea,
    River,
}

/// A terrain that has biomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BiomeTerrain {
    Natural,
    Classic,
    #[serde(rename = "the_nether")]
    Nether,
    #[serde(rename = "the_end")]
    End,
}

/// The values that decide the biome of a stack.
#[derive(Clone, Copy, Debug)]
pub struct Climate {
    /// Temperature and moisture are from 0 to 1. Each tenth of the range covers about a tenth of the world.
    pub temperature: f64,
    pub moisture: f64,
    /// The ground's height on the scale of classic terrain, from 0 to 63.
    pub height: i32,
    /// The ground's real height.
    pub y: i32,
    pub setting: BiomeSetting,
}

#[derive(Debug)]
pub struct Biome {
    pub id: BiomeId,
    pub name: String,
    /// Whether snow falls here instead of rain.
    pub snowy: bool,
    /// Whether neither rain nor snow falls here.
    pub dry: bool,
    /// The colour of the air, in a dimension that has no sky.
    pub fog: Option<Color>,
    pub ground: Ground,
    pub plants: Plants,
    /// What grows downwards from the Nether's roof.
    pub roof_plants: Vec<Plant>,
    /// Each kind of tree, with how many stand in a chunk of dense forest.
    pub trees: Vec<(&'static Tree, f64)>,
    tints: [[f32; 3]; 4],
    temperature: RangeInclusive<f64>,
    moisture: RangeInclusive<f64>,
    height: RangeInclusive<i32>,
    y: RangeInclusive<i32>,
    setting: Option<BiomeSetting>,
    terrain: Option<BiomeTerrain>,
}

impl Biome {
    /// The most trees in one chunk.
    pub const MAX_TREES: f64 = 16.0;

    pub(super) fn read(
        index: usize,
        definition: &Definition,
        library: &'static Library,
        trees: &'static [Tree],
    ) -> Result<Self> {
        let factors = |factors: [f32; 3]| {
            ensure!(factors.iter().all(|factor| (0.0..=MAX_TINT).contains(factor)), "each is from 0 to {MAX_TINT}");
            Ok(factors)
        };
        let tint = |key| definition.convert(key, factors).map(|tint| tint.unwrap_or([1.0; 3]));
        let read_trees = |counts: BTreeMap<String, f64>| {
            let fits = counts.values().all(|&count| count >= 0.0) && counts.values().sum::<f64>() <= Self::MAX_TREES;
            ensure!(fits, "they must add up to between 0 and {}", Self::MAX_TREES);
            counts.into_iter().map(|(name, count)| Ok((Tree::find(trees, &name)?, count))).collect()
        };
        Ok(Self {
            id: BiomeId(index.try_into().map_err(|_| anyhow!("the limit is 256 biomes"))?),
            name: definition.name.clone(),
            snowy: definition.or_default("snowy")?,
            dry: definition.or_default("dry")?,
            fog: definition.get("fog")?,
            ground: Ground::read(definition, library)?,
            plants: Plants::read(definition, library)?,
            roof_plants: Plant::read_all(definition, "roof_plants", library)?,
            trees: definition.convert("trees", read_trees)?.unwrap_or_default(),
            tints: [[1.0; 3], tint("grass_tint")?, tint("foliage_tint")?, tint("water_tint")?],
            temperature: definition.span("temperature", 0.0..=1.0)?.unwrap_or(0.0..=1.0),
            moisture: definition.span("moisture", 0.0..=1.0)?.unwrap_or(0.0..=1.0),
            height: definition.span("height", HEIGHTS)?.unwrap_or(HEIGHTS),
            y: definition.span("y", ALL_Y)?.unwrap_or(ALL_Y),
            setting: definition.get("setting")?,
            terrain: definition.get("terrain")?,
        })
    }

    pub(super) fn find(biomes: &[Self], name: &str) -> Result<BiomeId> {
        Ok(biomes[index_of(biomes.iter().map(|biome| &biome.name), "biome", name)?].id)
    }

    /// The factors for the red, green and blue of a texel that has `tint` in this biome.
    #[inline]
    pub fn tint(&self, tint: Tint) -> [f32; 3] {
        self.tints[tint as usize]
    }

    /// A biome that names no terrain is in both of the overworld.
    pub fn is_in(&self, terrain: BiomeTerrain) -> bool {
        self.terrain.map_or(matches!(terrain, BiomeTerrain::Natural | BiomeTerrain::Classic), |only| only == terrain)
    }

    #[inline]
    pub fn suits(&self, climate: &Climate) -> bool {
        self.height.contains(&climate.height)
            && self.temperature.contains(&climate.temperature)
            && self.moisture.contains(&climate.moisture)
            && self.y.contains(&climate.y)
            && self.setting.is_none_or(|setting| setting == climate.setting)
    }
}
