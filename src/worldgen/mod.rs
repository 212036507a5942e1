//! Seed and chunk position to chunk, as a pure function.
//!
//! `docs/world.md` describes what it makes.

mod building;
mod caves;
mod column_cache;
mod land;
mod landmark;
mod natural;
mod noise_field;
mod proto_chunk;
mod rng;
mod spawn;
mod spawn_view;
mod springs;
mod strata;
mod structures;
mod trees;
mod vegetation;

use anyhow::{Result, bail};
use glam::DVec3;
use strum::{Display, EnumString};

pub use self::building::Building;
pub use self::land::SEA_LEVEL;
pub use self::landmark::Landmark;
use self::natural::NaturalGenerator;
pub use self::rng::PositionalRng;
use crate::content::{Block, Content, State, StructurePlacement};
use crate::space::{ChunkPos, LocalPos, Look, Region};
use crate::world::Chunk;

/// The generator's version for new worlds. A world records the version that it was made with, and keeps that version
/// for ever.
pub const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Terrain {
    #[default]
    Natural,
    Flat,
}

pub struct Generator(GeneratorKind);

enum GeneratorKind {
    Natural(Box<NaturalGenerator>),
    /// The layers from the bottom up.
    Flat([&'static State; 4]),
}

impl Generator {
    /// The generator for a world that records `version`. Every version that was ever released has an arm here.
    pub fn of_version(version: u32, content: &'static Content, seed: i64, terrain: Terrain) -> Result<Self> {
        match version {
            0 => bail!("its file is damaged: there is no generator 0"),
            1 => Self::new(content, seed, terrain),
            _ => bail!("its land is made by generator {version}, which needs a newer tuxel"),
        }
    }

    pub fn new(content: &'static Content, seed: i64, terrain: Terrain) -> Result<Self> {
        Ok(Self(match terrain {
            Terrain::Natural => GeneratorKind::Natural(Box::new(NaturalGenerator::new(content, seed)?)),
            Terrain::Flat => {
                let dirt = content.parse_state("dirt")?;
                GeneratorKind::Flat([content.parse_state("bedrock")?, dirt, dirt, content.parse_state("grass_block")?])
            }
        }))
    }

    /// Generates a chunk. Its light is not yet worked out: see [`Chunk::illuminate`].
    pub fn chunk(&self, pos: ChunkPos) -> Box<Chunk> {
        match &self.0 {
            GeneratorKind::Natural(natural) => natural.chunk(pos),
            GeneratorKind::Flat(layers) => {
                let mut chunk = Chunk::empty();
                for local in LocalPos::all() {
                    if let Some(state) = layers.get(local.y() as usize) {
                        chunk.set(local, state);
                    }
                }
                chunk
            }
        }
    }

    /// The spawn point: where a new player's feet are, and which way the player looks. Each call searches for some
    /// milliseconds.
    pub fn start(&self) -> (DVec3, Look) {
        match &self.0 {
            GeneratorKind::Natural(natural) => spawn::find(natural),
            GeneratorKind::Flat(layers) => (DVec3::new(0.5, layers.len() as f64, 0.5), Look::default()),
        }
    }

    /// The structures that have a part in this chunk.
    pub fn buildings(&self, pos: ChunkPos) -> Vec<Building> {
        let GeneratorKind::Natural(natural) = &self.0 else { return Vec::new() };
        let mut buildings = natural.buildings(pos);
        buildings.retain(|building| building.bounds.intersection(Region::of_chunk(pos)).is_some());
        buildings
    }

    /// The structures of the plots that this chunk is in: at most one in the open and one underground.
    pub fn landmarks(&self, pos: ChunkPos) -> Vec<Landmark> {
        let GeneratorKind::Natural(natural) = &self.0 else { return Vec::new() };
        let is_underground = |building: &Building| building.structure.place == StructurePlacement::Underground;
        natural
            .buildings(pos)
            .chunk_by(|a, b| is_underground(a) == is_underground(b))
            .filter_map(Landmark::of_plot)
            .collect()
    }

    /// Every block that the generator can place, each once, sorted by name.
    pub fn blocks(&self) -> Vec<&'static Block> {
        let mut blocks: Vec<_> = match &self.0 {
            GeneratorKind::Natural(natural) => natural.blocks().collect(),
            GeneratorKind::Flat(layers) => layers.iter().map(|state| state.block).collect(),
        };
        blocks.sort_by_key(|block| &block.name);
        blocks.dedup();
        blocks
    }
}
