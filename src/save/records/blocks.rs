//! Chunks, and the palettes that name their blocks.

use anyhow::{Context, Result, ensure};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::block_entity::BlockEntities;
use super::format_1;
use super::{Saved, text};
use crate::content::{Content, State, StateId};
use crate::save::RecordKey;
use crate::save::envelope::{Record, decode};
use crate::space::{CHUNK_VOLUME, LocalPos};
use crate::world::Chunk;

#[derive(Serialize, Deserialize)]
pub struct ChunkRecord {
    pub(super) states: Vec<String>,
    /// Runs of blocks in the order of [`LocalPos::index`]: an index into `states`, and the run's length.
    pub(super) blocks: Vec<(u16, u16)>,
    /// Runs of columns: a biome's name, and the run's length.
    pub(super) biomes: Vec<(String, u16)>,
    pub(super) block_entities: BlockEntities,
}

impl Record for ChunkRecord {
    const VERSION: u8 = 2;

    fn upgrade(version: u8, plain: &[u8]) -> Result<Self> {
        decode::<format_1::ChunkV1>(version, plain).map(Self::from)
    }
}

/// A chunk's light is not saved.
impl Saved for Chunk {
    type Record = ChunkRecord;

    fn restore(record: ChunkRecord, _: &RecordKey, content: &'static Content) -> Result<Box<Self>> {
        let states = states_named(&record.states, content)?;
        let mut chunk = Chunk::empty();
        let mut places = LocalPos::all();
        ensure!(total(&record.blocks) == CHUNK_VOLUME, "it does not have {CHUNK_VOLUME} blocks");
        for (number, length) in record.blocks {
            let state = state_at(&states, number)?;
            for pos in places.by_ref().take(length.into()) {
                chunk.set(pos, state);
            }
        }
        ensure!(total(&record.biomes) == chunk.biomes.len(), "it does not have a biome for each column");
        let mut end = 0;
        for (name, length) in record.biomes.into_iter().filter(|run| run.1 > 0) {
            let start = end;
            end += usize::from(length);
            chunk.set_biome_by_name(start..end, &text(name)?, content);
        }
        chunk.block_entities = record.block_entities.restore(content)?;
        Ok(chunk)
    }

    fn record(&self, content: &'static Content) -> ChunkRecord {
        let mut palette = Palette::default();
        let blocks = self.blocks().chunk_by(PartialEq::eq).map(|run| (palette.number(run[0]), run.len() as u16));
        let blocks = blocks.collect();
        let biomes: Vec<&str> = (0..self.biomes.len()).map(|column| self.biome_name(column, content)).collect();
        let biomes = biomes.chunk_by(PartialEq::eq).map(|run| (run[0].to_owned(), run.len() as u16));
        ChunkRecord {
            states: palette.names(content),
            blocks,
            biomes: biomes.collect(),
            block_entities: BlockEntities::of(&self.block_entities),
        }
    }
}

/// Numbers states in the order in which they are first met.
#[derive(Default)]
pub(super) struct Palette {
    states: Vec<StateId>,
    numbers: FxHashMap<StateId, u16>,
}

impl Palette {
    pub fn number(&mut self, state: StateId) -> u16 {
        *self.numbers.entry(state).or_insert_with(|| {
            self.states.push(state);
            (self.states.len() - 1) as u16
        })
    }

    pub fn names(&self, content: &Content) -> Vec<String> {
        self.states.iter().map(|&state| content.state(state).to_string()).collect()
    }
}

pub(super) fn states_named(names: &[String], content: &Content) -> Result<Vec<&'static State>> {
    names.iter().map(|name| content.saved_state(name)).collect()
}

pub(super) fn state_at(states: &[&'static State], number: u16) -> Result<&'static State> {
    states.get(usize::from(number)).copied().context("it has a block with no name")
}

fn total<T>(runs: &[(T, u16)]) -> usize {
    runs.iter().map(|run| usize::from(run.1)).sum()
}
