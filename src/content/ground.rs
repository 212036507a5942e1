//! What the land of a biome is made of.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::definition::{Definition, OneOrMore, fraction};
use super::library::Library;
use super::state::State;
use super::vein::BiomeVeins;
use crate::space::CHUNK_HEIGHT;

pub(super) const HEIGHTS: RangeInclusive<i32> = 0..=CHUNK_HEIGHT - 1;
/// The most entries in one list of patches, veins or plants.
const MAX_ENTRIES: usize = 32;

#[derive(Debug)]
pub struct Ground {
    pub top: &'static State,
    /// The block just under `top`.
    pub soil: &'static State,
    /// The block that replaces `top` under water.
    pub bed: &'static State,
    /// The steepest slope that has a top and soil, in blocks of height over two steps.
    pub steepest: i32,
    /// The rock of hills: one block for each height, repeating. The list is never empty.
    pub rock: Vec<&'static State>,
    /// Patches on the top, the bed and the surface of water. The first patch that covers a stack wins.
    pub patches: Vec<GroundPatch>,
    pub bed_patches: Vec<GroundPatch>,
    pub water_patches: Vec<GroundPatch>,
    pub veins: BiomeVeins,
}

#[derive(Debug)]
pub struct GroundPatch {
    pub state: &'static State,
    /// The share of the area that the patch covers, from 0 to 1.
    pub share: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PatchText {
    block: String,
    share: f64,
}

impl GroundPatch {
    pub(super) fn read_all(definition: &Definition, key: &'static str, library: &'static Library) -> Result<Vec<Self>> {
        entries(definition, key, |text: PatchText| {
            Ok(Self { state: library.placed_state(&text.block)?, share: fraction("share", text.share)? })
        })
    }
}

impl Ground {
    pub(super) fn read(definition: &Definition, library: &'static Library) -> Result<Self> {
        let block = |key, default| {
            let state = definition.convert(key, |text: String| library.placed_state(&text))?;
            state.map_or_else(|| library.parse_state(default), Ok)
        };
        let patches = |key| GroundPatch::read_all(definition, key, library);
        let rock = definition.convert("rock", |texts| choices(texts, library))?;
        Ok(Self {
            top: block("top", "grass_block")?,
            soil: block("soil", "dirt")?,
            bed: block("bed", "sand")?,
            steepest: definition.number("steepest", 0..=CHUNK_HEIGHT)?.unwrap_or(3),
            rock: rock.map_or_else(|| library.parse_state("stone").map(|stone| vec![stone]), Ok)?,
            patches: patches("patches")?,
            bed_patches: patches("bed_patches")?,
            water_patches: patches("water_patches")?,
            veins: BiomeVeins::read(definition, library)?,
        })
    }
}

/// Reads a list of tables. The list is empty if the key is missing.
pub(super) fn entries<T: DeserializeOwned, U>(
    definition: &Definition,
    key: &'static str,
    read: impl Fn(T) -> Result<U>,
) -> Result<Vec<U>> {
    let all = definition.convert(key, |texts: Vec<T>| {
        ensure!(texts.len() <= MAX_ENTRIES, "the limit is {MAX_ENTRIES}");
        texts.into_iter().map(read).collect()
    });
    all.map(Option::unwrap_or_default)
}

/// Parses a list of at least one block state.
pub(super) fn choices(texts: OneOrMore<String>, library: &'static Library) -> Result<Vec<&'static State>> {
    let texts = texts.into_vec();
    ensure!(!texts.is_empty(), "the list has no block");
    texts.iter().map(|text| library.placed_state(text)).collect()
}
