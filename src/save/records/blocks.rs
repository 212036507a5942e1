//! Columns of chunks, and the palettes that name their blocks.

use anyhow::{Context, Result, ensure};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::block_entity::BlockEntities;
use super::format_1;
use super::kept::{DataTable, RestoredData};
use super::{Saved, text};
use crate::content::{Content, State, StateId};
use crate::save::RecordKey;
use crate::save::envelope::{Record, decode};
use crate::space::{CHUNK_AREA, CHUNK_VOLUME, Heights};
use crate::world::{Chunk, Column};

#[derive(Serialize, Deserialize)]
pub struct ColumnRecord {
    /// The y of the world's lowest block.
    pub(super) bottom: i32,
    pub(super) states: Vec<String>,
    /// From the bottom up. A chunk that is not listed is air.
    pub(super) chunks: Vec<ChunkRecord>,
    /// Runs of stacks: a biome's name, and the run's length.
    pub(super) biomes: Vec<(String, u16)>,
    pub(super) data: DataTable,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ChunkRecord {
    pub y: i32,
    /// Runs of blocks in the order of [`crate::space::LocalPos::index`]: an index into the column's `states`, and the
    /// run's length.
    pub blocks: Vec<(u16, u16)>,
    pub block_entities: BlockEntities,
}

impl Record for ColumnRecord {
    const VERSION: u8 = 2;

    fn upgrade(version: u8, plain: &[u8]) -> Result<Self> {
        decode::<format_1::ChunkV1>(version, plain).map(Self::from)
    }
}

/// A column's light is not saved.
impl Saved for Column {
    type Record = ColumnRecord;

    fn restore(record: ColumnRecord, _: &RecordKey, content: &'static Content) -> Result<Box<Self>> {
        let heights = [Heights::ALL, Heights::FROM_ZERO].into_iter().find(|heights| heights.bottom() == record.bottom);
        let heights = heights.with_context(|| format!("it starts at y {}", record.bottom))?;
        let mut column = Column::new(heights, Box::default());
        let states = states_named(&record.states, content)?;
        let data = record.data.restore(content)?;
        ensure!(record.chunks.is_sorted_by(|a, b| a.y < b.y), "its chunks are out of order");
        for chunk in record.chunks {
            ensure!(heights.chunks().contains(&chunk.y), "it has a chunk outside the world");
            column.set_chunk(chunk.y, chunk.restore(&states, &data)?);
        }
        ensure!(total(&record.biomes) == CHUNK_AREA, "it does not have a biome for each place");
        let mut end = 0;
        for (name, length) in record.biomes.into_iter().filter(|run| run.1 > 0) {
            let start = end;
            end += usize::from(length);
            column.biomes.set_by_name(start..end, &text(name)?, content);
        }
        Ok(Box::new(column))
    }

    fn record(&self, content: &'static Content) -> ColumnRecord {
        let (mut palette, mut data) = (Palette::default(), DataTable::default());
        let chunks =
            self.view().chunks().map(|(y, chunk)| ChunkRecord::of(y, chunk, &mut palette, &mut data)).collect();
        let biomes: Vec<&str> = (0..CHUNK_AREA).map(|stack| self.biomes.name(stack, content)).collect();
        let biomes = biomes.chunk_by(PartialEq::eq).map(|run| (run[0].to_owned(), run.len() as u16));
        ColumnRecord {
            bottom: self.heights().bottom(),
            states: palette.names(content),
            chunks,
            biomes: biomes.collect(),
            data,
        }
    }
}

impl ChunkRecord {
    fn of(y: i32, chunk: &Chunk, palette: &mut Palette, data: &mut DataTable) -> Self {
        let blocks = chunk.blocks();
        let runs = blocks.chunk_by(PartialEq::eq).map(|run| (palette.number(run[0]), run.len() as u16));
        Self { y, blocks: runs.collect(), block_entities: BlockEntities::of(&chunk.block_entities, data) }
    }

    fn restore(self, states: &[&'static State], data: &RestoredData) -> Result<Box<Chunk>> {
        ensure!(total(&self.blocks) == CHUNK_VOLUME, "it does not have {CHUNK_VOLUME} blocks");
        let mut blocks = [StateId::AIR; CHUNK_VOLUME];
        let mut end = 0;
        for (number, length) in self.blocks {
            blocks[end..][..length.into()].fill(state_at(states, number)?.id);
            end += usize::from(length);
        }
        let mut chunk = Chunk::new(&blocks, data.content);
        chunk.block_entities = self.block_entities.restore(data)?;
        Ok(chunk)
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
        self.states.iter().map(|&state| content.state(state).saved_text()).collect()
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
