//! Structures that are put together from pieces: where each is found, and what it must contain.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

use anyhow::{Result, anyhow, ensure};
use serde::Deserialize;

use super::piece_set::PieceSet;
use crate::content::biome::{Biome, BiomeId};
use crate::content::definition::{Definition, OneOrMore};
use crate::content::names::{index_of, label};
use crate::content::registry::Content;
use crate::space::DimensionId;

const MAX_PIECES: usize = 128;
const MAX_DOORWAY: i32 = 9;
const MAX_RING_COUNT: u32 = 8;
const RING_DISTANCES: RangeInclusive<i32> = 300..=4000;

#[derive(Debug)]
pub struct JigsawStructure {
    pub name: String,
    pub dimension: DimensionId,
    /// The biomes that the structure may start in. An empty list allows all.
    pub biomes: Vec<BiomeId>,
    /// The structure's weight among those that suit a place.
    pub weight: u32,
    /// The land must be dry and fairly level for this many blocks around the start.
    pub level_radius: i32,
    /// No piece is further from the start than this, along x or z.
    pub reach: i32,
    /// How many pieces are joined before the last. Those that turn out to lead nowhere are then taken away.
    pub size: usize,
    /// The width and the height of the opening that is cut where two pieces meet.
    pub doorway: Option<(i32, i32)>,
    /// If there is a ring, the structure is found only on it.
    pub ring: Option<StructureRing>,
    /// Whether eyes of ender lead to the structure.
    pub is_stronghold: bool,
    /// A new world starts within this many blocks of a structure that has this key.
    pub near_start: Option<i32>,
    /// The names of the structures of one piece that natural terrain leaves out in favour of this one.
    pub replaces: Vec<String>,
    pub(super) palettes: Vec<String>,
    /// The pools of the first piece and of the last.
    pub(super) start: String,
    pub(super) last: Option<String>,
    /// The least number of pieces from each of some pools.
    pub(super) needs: BTreeMap<String, u32>,
    pub(super) pieces: OnceLock<PieceSet>,
}

/// A fixed number of structures, spread evenly around the origin.
#[derive(Debug)]
pub struct StructureRing {
    pub count: u32,
    /// The distance from the origin, in blocks.
    pub distance: RangeInclusive<i32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RingText {
    count: u32,
    distance: OneOrMore<i32>,
}

impl JigsawStructure {
    pub const MAX_REACH: i32 = 96;

    pub(super) fn read(definition: &Definition, content: &Content) -> Result<Self> {
        let dimension =
            |name: String| name.parse::<DimensionId>().map_err(|_| anyhow!("it is overworld, the_nether or the_end"));
        let biomes = |names: Vec<String>| names.iter().map(|name| Biome::find(content.biomes(), name)).collect();
        let doorway = |[width, height]: [i32; 2]| {
            let fits = [width, height].iter().all(|side| (1..=MAX_DOORWAY).contains(side)) && width % 2 == 1;
            ensure!(fits, "the width and the height are from 1 to {MAX_DOORWAY}, and the width is odd");
            Ok((width, height))
        };
        let ring = |RingText { count, distance }| {
            ensure!((1..=MAX_RING_COUNT).contains(&count), "`count` is from 1 to {MAX_RING_COUNT}");
            Ok(StructureRing { count, distance: distance.span(RING_DISTANCES)? })
        };
        let replaces = |names: Vec<String>| {
            for name in &names {
                index_of(content.structures().iter().map(|structure| &structure.name), "structure", name)?;
            }
            Ok(names)
        };
        let ring = definition.convert("ring", ring)?;
        let is_stronghold: bool = definition.or_default("stronghold")?;
        ensure!(!is_stronghold || ring.is_some(), definition.error("stronghold", "it needs a `ring`"));
        Ok(Self {
            name: definition.name.clone(),
            dimension: definition.convert("dimension", dimension)?.unwrap_or_default(),
            biomes: definition.convert("biomes", biomes)?.unwrap_or_default(),
            weight: definition.number("weight", 0..=1000)?.unwrap_or(1),
            level_radius: definition.number("level_radius", 2..=48)?.unwrap_or(8),
            reach: definition.number("reach", 16..=Self::MAX_REACH)?.unwrap_or(64),
            size: definition.number("size", 1..=MAX_PIECES)?.unwrap_or(16),
            doorway: definition.convert("doorway", doorway)?,
            is_stronghold,
            ring,
            near_start: definition.number("near_start", 200..=1000)?,
            replaces: definition.convert("replaces", replaces)?.unwrap_or_default(),
            palettes: definition.list("palette")?,
            start: definition.get("start")?.ok_or_else(|| definition.error("start", "a structure needs one"))?,
            last: definition.get("last")?,
            needs: definition.or_default("needs")?,
            pieces: OnceLock::new(),
        })
    }

    /// The name as players read it.
    pub fn label(&self) -> String {
        label(&self.name)
    }
}
