//! All that the host holds for one dimension: where its chunks come from, which are loaded, and which are unsaved.

mod eras;
mod fetcher;
mod load_area;
mod outlines;
mod source;
mod staging;

use std::collections::BTreeSet;
use std::time::Instant;

use glam::DVec3;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

pub(super) use self::eras::{EraGenerator, Eras};
use self::fetcher::Fetcher;
pub(super) use self::load_area::{LoadArea, UNLOAD_MARGIN};
pub use self::source::ChunkSource;
use self::source::FetchedColumn;
use super::HostMode;
use crate::sim::{ChunkEntities, Sim};
use crate::space::{ColumnPos, DimensionId};
use crate::world::World;

/// The cosine of the angle from a player's heading within which a column counts as in view.
const IN_VIEW: f64 = 0.5;
/// The factor for the squared distance of any other column.
const BEHIND_WEIGHT: i64 = 4;

/// Moves one dimension's chunks between the simulation and the save.
pub(super) struct ChunkManager {
    pub source: ChunkSource,
    /// The threads that stream chunks. A batch host has none.
    fetcher: Option<Fetcher>,
    /// The areas that `to_unload` and the fetcher's queue were worked out for, or `None` if they are out of date.
    planned_for: Option<Vec<LoadArea>>,
    to_unload: Vec<ColumnPos>,
    /// Loaded chunks whose blocks are newer than the store's. The world notes further ones until they are taken.
    dirty: BTreeSet<ColumnPos>,
    /// Those of `dirty` that a player may soon see only on the horizon, which is made from the store.
    receding: Vec<ColumnPos>,
    /// The chunks whose blocks a live host has staged, or has found changed, since they were last taken.
    pub restaged: FxHashSet<ColumnPos>,
    /// Loaded chunks that have a row of entities in the store.
    with_stored_entities: FxHashSet<ColumnPos>,
    /// Loaded chunks of a viewed world that have been saved anew, and are to be fetched again.
    stale: FxHashSet<ColumnPos>,
}

impl ChunkManager {
    pub fn new(source: ChunkSource, mode: HostMode) -> Self {
        let fetcher = match mode {
            HostMode::Live => Some(Fetcher::new(&source)),
            HostMode::Batch => None,
        };
        Self {
            source,
            fetcher,
            planned_for: None,
            to_unload: Vec::new(),
            dirty: BTreeSet::new(),
            receding: Vec::new(),
            restaged: FxHashSet::default(),
            with_stored_entities: FxHashSet::default(),
            stale: FxHashSet::default(),
        }
    }

    /// Loads the chunks before it returns, using every core.
    pub fn load(&mut self, sim: &mut Sim, mut chunks: Vec<ColumnPos>) {
        chunks.retain(|&pos| !sim.dimensions[self.source.dimension].world.is_loaded(pos));
        chunks.sort_unstable();
        chunks.dedup();
        let fetched: Vec<FetchedColumn> = match chunks[..] {
            [] => return,
            [pos] => vec![self.source.fetch(pos)],
            _ => chunks.par_iter().map(|&pos| self.source.fetch(pos)).collect(),
        };
        for chunk in fetched {
            self.insert(sim, chunk);
        }
        self.planned_for = None;
    }

    /// Has a chunk of a viewed world read again. If it is loaded, it stays as it is until then.
    pub fn refresh(&mut self, sim: &Sim, pos: ColumnPos) {
        if sim.dimensions[self.source.dimension].world.is_loaded(pos) {
            self.stale.insert(pos);
            self.planned_for = None;
        }
        if let Some(fetcher) = &mut self.fetcher {
            fetcher.invalidate(pos);
        }
        self.restaged.insert(pos);
    }

    /// Unloads at once every chunk that is in none of the areas.
    pub fn unload_outside(&mut self, sim: &mut Sim, areas: &[LoadArea], margin: u32) {
        for pos in loaded_outside(&sim.dimensions[self.source.dimension].world, areas, margin) {
            self.unload(sim, pos);
        }
    }

    /// Takes in fetched chunks and unloads far ones until `deadline`. Returns whether there is more to do.
    pub fn stream(&mut self, sim: &mut Sim, areas: Vec<LoadArea>, deadline: Instant) -> bool {
        let Some(fetcher) = &mut self.fetcher else { return false };
        if self.planned_for.as_ref() != Some(&areas) {
            let mut missing = missing_in_order(sim, self.source.dimension, &areas);
            missing.extend(&self.stale);
            missing.reverse();
            fetcher.set_queue(missing);
            self.to_unload = loaded_outside(&sim.dimensions[self.source.dimension].world, &areas, UNLOAD_MARGIN);
            self.find_receding(sim, &areas);
        }
        while Instant::now() < deadline
            && let Some(pos) = self.receding.pop()
        {
            self.stage_blocks(sim, pos);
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
            if let Some(chunk) = incoming.as_ref().filter(|chunk| self.stale.contains(&chunk.pos)) {
                self.unload(sim, chunk.pos);
            }
            if let Some(chunk) = incoming
                && !sim.dimensions[self.source.dimension].world.is_loaded(chunk.pos)
                && areas.iter().any(|area| area.contains(chunk.pos, UNLOAD_MARGIN))
            {
                self.insert(sim, chunk);
            }
            if Instant::now() >= deadline {
                break;
            }
        }
        self.planned_for = Some(areas);
        !self.to_unload.is_empty() || !self.receding.is_empty() || self.fetcher.as_ref().is_some_and(Fetcher::is_busy)
    }

    fn insert(&mut self, sim: &mut Sim, FetchedColumn { pos, column, chunk_entities }: FetchedColumn) {
        if chunk_entities.is_some() {
            self.with_stored_entities.insert(pos);
        }
        sim.dimensions[self.source.dimension].load_column(pos, column, *chunk_entities.unwrap_or_default());
    }

    /// Takes a chunk out of the world. Its changes stay in the store, packed, until a save commits them.
    fn unload(&mut self, sim: &mut Sim, pos: ColumnPos) {
        self.stale.remove(&pos);
        self.stage_blocks(sim, pos);
        let chunk_entities = sim.dimensions[self.source.dimension].unload_column(pos);
        if self.with_stored_entities.remove(&pos) || chunk_entities != ChunkEntities::default() {
            self.stage_entities(pos, &chunk_entities);
        }
        if let Some(fetcher) = &mut self.fetcher {
            fetcher.invalidate(pos);
        }
    }
}

/// The columns that are to be loaded, nearest first. A column behind a player counts as further off than it is, so that
/// the view fills first.
fn missing_in_order(sim: &Sim, dimension: DimensionId, areas: &[LoadArea]) -> Vec<ColumnPos> {
    let wanted = areas.iter().flat_map(|area| {
        let mut players = sim.players.values().filter(|player| player.dimension == dimension);
        let viewer = players.find(|player| ColumnPos::containing(player.body.position) == area.center);
        let ahead = viewer.map_or(DVec3::ZERO, |player| player.look.forward());
        area.chunks().map(move |pos| {
            let way = (pos.origin() - area.center.origin()).as_dvec3().normalize_or_zero();
            let weight = if way.dot(ahead) >= IN_VIEW { 1 } else { BEHIND_WEIGHT };
            (pos.distance_squared(area.center) * weight, pos)
        })
    });
    let mut missing: Vec<_> = wanted.filter(|&(_, pos)| !sim.dimensions[dimension].world.is_loaded(pos)).collect();
    missing.sort_unstable();
    let mut seen = FxHashSet::default();
    missing.into_iter().map(|(_, pos)| pos).filter(|&pos| seen.insert(pos)).collect()
}

/// The loaded chunks that are in none of the areas, sorted so that the order of a hash map changes nothing.
fn loaded_outside(world: &World, areas: &[LoadArea], margin: u32) -> Vec<ColumnPos> {
    let is_outside = |&pos: &ColumnPos| !areas.iter().any(|area| area.contains(pos, margin));
    let mut outside: Vec<ColumnPos> = world.loaded().filter(is_outside).collect();
    outside.sort_unstable();
    outside
}
