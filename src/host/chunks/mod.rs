//! All that the host holds for one dimension: where its chunks come from, which are loaded, and which are unsaved.

mod eras;
mod fetcher;
mod load_area;
mod source;
mod staging;

use std::collections::BTreeSet;
use std::time::Instant;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

pub(super) use self::eras::{EraGenerator, Eras};
use self::fetcher::Fetcher;
pub(super) use self::load_area::{LoadArea, UNLOAD_MARGIN};
pub use self::source::ChunkSource;
use self::source::FetchedChunk;
use super::HostMode;
use crate::sim::{ChunkEntities, Sim};
use crate::space::ChunkPos;

/// Moves one dimension's chunks between the simulation and the save.
pub(super) struct ChunkManager {
    pub source: ChunkSource,
    /// The threads that stream chunks. A batch host has none.
    fetcher: Option<Fetcher>,
    /// The areas that `to_unload` and the fetcher's queue were worked out for, or `None` if they are out of date.
    planned_for: Option<Vec<LoadArea>>,
    to_unload: Vec<ChunkPos>,
    /// Loaded chunks whose blocks are newer than the store's. The world notes further ones until they are taken.
    dirty: BTreeSet<ChunkPos>,
    /// Loaded chunks that have a row of entities in the store.
    with_stored_entities: FxHashSet<ChunkPos>,
}

impl ChunkManager {
    pub fn new(source: ChunkSource, mode: HostMode) -> Self {
        let fetcher = match mode {
            HostMode::Live => Some(Fetcher::start(&source)),
            HostMode::Batch => None,
        };
        Self {
            source,
            fetcher,
            planned_for: None,
            to_unload: Vec::new(),
            dirty: BTreeSet::new(),
            with_stored_entities: FxHashSet::default(),
        }
    }

    /// Loads the chunks before it returns, using every core.
    pub fn load(&mut self, sim: &mut Sim, mut chunks: Vec<ChunkPos>) {
        chunks.retain(|&pos| !sim.dimension.world.is_loaded(pos));
        chunks.sort_unstable();
        chunks.dedup();
        let fetched: Vec<FetchedChunk> = match chunks[..] {
            [] => return,
            [pos] => vec![self.source.fetch(pos)],
            _ => chunks.par_iter().map(|&pos| self.source.fetch(pos)).collect(),
        };
        for chunk in fetched {
            self.insert(sim, chunk);
        }
        self.planned_for = None;
    }

    /// Unloads at once every chunk that is in none of the areas.
    pub fn unload_outside(&mut self, sim: &mut Sim, areas: &[LoadArea], margin: u32) {
        for pos in loaded_outside(sim, areas, margin) {
            self.unload(sim, pos);
        }
    }

    /// Takes in fetched chunks and unloads far ones until `deadline`. Returns whether there is more to do.
    pub fn stream(&mut self, sim: &mut Sim, areas: Vec<LoadArea>, deadline: Instant) -> bool {
        let Some(fetcher) = &self.fetcher else { return false };
        if self.planned_for.as_ref() != Some(&areas) {
            let mut missing = missing_nearest_first(sim, &areas);
            missing.reverse();
            fetcher.set_queue(missing);
            self.to_unload = loaded_outside(sim, &areas, UNLOAD_MARGIN);
        }
        // One chunk goes out for each that comes in, so that neither memory nor the view has to wait.
        loop {
            let outgoing = self.to_unload.pop();
            let incoming = self.fetcher.as_mut().and_then(Fetcher::take);
            if outgoing.is_none() && incoming.is_none() {
                break;
            }
            if let Some(pos) = outgoing {
                self.unload(sim, pos);
            }
            if let Some(chunk) = incoming
                && !sim.dimension.world.is_loaded(chunk.pos)
                && areas.iter().any(|area| area.contains(chunk.pos, UNLOAD_MARGIN))
            {
                self.insert(sim, chunk);
            }
            if Instant::now() >= deadline {
                break;
            }
        }
        self.planned_for = Some(areas);
        !self.to_unload.is_empty() || self.fetcher.as_ref().is_some_and(Fetcher::is_busy)
    }

    fn insert(&mut self, sim: &mut Sim, FetchedChunk { pos, chunk, chunk_entities }: FetchedChunk) {
        if chunk_entities.is_some() {
            self.with_stored_entities.insert(pos);
        }
        sim.dimension.load_chunk(pos, chunk, *chunk_entities.unwrap_or_default());
    }

    /// Takes a chunk out of the world. Its changes stay in the store, packed, until a save commits them.
    fn unload(&mut self, sim: &mut Sim, pos: ChunkPos) {
        self.stage_blocks(sim, pos);
        let chunk_entities = sim.dimension.unload_chunk(pos, sim.ticks);
        if self.with_stored_entities.remove(&pos) || chunk_entities != ChunkEntities::default() {
            self.stage_entities(pos, &chunk_entities);
        }
        if let Some(fetcher) = &mut self.fetcher {
            fetcher.invalidate(pos);
        }
    }
}

fn missing_nearest_first(sim: &Sim, areas: &[LoadArea]) -> Vec<ChunkPos> {
    let wanted = areas.iter().flat_map(|area| area.chunks().map(|pos| (pos.distance_squared(area.center), pos)));
    let mut missing: Vec<_> = wanted.filter(|&(_, pos)| !sim.dimension.world.is_loaded(pos)).collect();
    missing.sort_unstable();
    let mut seen = FxHashSet::default();
    missing.into_iter().map(|(_, pos)| pos).filter(|&pos| seen.insert(pos)).collect()
}

/// The loaded chunks that are in none of the areas, sorted so that the order of a hash map changes nothing.
fn loaded_outside(sim: &Sim, areas: &[LoadArea], margin: u32) -> Vec<ChunkPos> {
    let is_outside = |&pos: &ChunkPos| !areas.iter().any(|area| area.contains(pos, margin));
    let mut outside: Vec<ChunkPos> = sim.dimension.world.loaded().filter(is_outside).collect();
    outside.sort_unstable();
    outside
}
