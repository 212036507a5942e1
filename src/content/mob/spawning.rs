//! Where a species appears by itself.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::content::biome::{Biome, BiomeId};
use crate::content::block::Block;
use crate::content::definition::OneOrMore;
use crate::content::library::Library;
use crate::space::{DimensionId, Heights};

const MAX_RULES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SpawnPlace {
    Surface,
    Cave,
    /// Within a few blocks of a flower.
    Flowers,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SpawningText {
    weight: u16,
    group: Option<OneOrMore<u32>>,
    #[serde(default)]
    on: Vec<String>,
    #[serde(default)]
    biomes: Vec<String>,
    #[serde(default)]
    from_day: u32,
    dimension: Option<String>,
    heights: Option<OneOrMore<i32>>,
    place: Option<SpawnPlace>,
}

/// A place and a time at which a mob might spawn.
#[derive(Clone, Copy)]
pub struct SpawnSite {
    pub dimension: DimensionId,
    pub floor: &'static Block,
    pub biome: BiomeId,
    pub y: i32,
    pub is_cave: bool,
    pub day: u32,
}

/// One rule by which a species spawns naturally.
#[derive(Debug)]
pub struct Spawning {
    /// The species' weight among the species that suit a position.
    pub weight: u16,
    /// How many mobs spawn together.
    pub group: RangeInclusive<u32>,
    /// The blocks that the mob spawns on. An empty list allows any, and so does an empty `biomes`.
    on: Vec<&'static Block>,
    biomes: Vec<BiomeId>,
    from_day: u32,
    dimension: DimensionId,
    heights: RangeInclusive<i32>,
    place: Option<SpawnPlace>,
}

impl Spawning {
    pub(super) fn read_all(texts: Vec<SpawningText>, library: &'static Library, biomes: &[Biome]) -> Result<Vec<Self>> {
        ensure!(texts.len() <= MAX_RULES, "the limit is {MAX_RULES} rules");
        texts.into_iter().map(|text| Self::read(text, library, biomes)).collect()
    }

    fn read(text: SpawningText, library: &'static Library, biomes: &[Biome]) -> Result<Self> {
        let all_heights = Heights::ALL.bottom()..=Heights::ALL.top();
        let dimension = text.dimension.map_or(Some(DimensionId::Overworld), |name| name.parse().ok());
        Ok(Self {
            weight: text.weight,
            group: text.group.map_or(Ok(1..=1), |group| group.span(1..=8))?,
            on: text.on.iter().map(|name| library.block(name)).collect::<Result<_>>()?,
            biomes: text.biomes.iter().map(|name| Biome::find(biomes, name)).collect::<Result<_>>()?,
            from_day: text.from_day,
            dimension: dimension.context("`dimension` is overworld, the_nether or the_end")?,
            heights: text.heights.map_or(Ok(all_heights.clone()), |heights| heights.span(all_heights))?,
            place: text.place,
        })
    }

    /// Whether the rule allows the site, but for [`Self::needs_flowers`].
    pub fn suits(&self, site: SpawnSite) -> bool {
        self.dimension == site.dimension
            && (self.on.is_empty() || self.on.contains(&site.floor))
            && (self.biomes.is_empty() || self.biomes.contains(&site.biome))
            && site.day >= self.from_day
            && self.heights.contains(&site.y)
            && self.place.is_none_or(|place| (place == SpawnPlace::Cave) == site.is_cave)
    }

    pub fn needs_flowers(&self) -> bool {
        self.place == Some(SpawnPlace::Flowers)
    }
}
