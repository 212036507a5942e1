//! Which chunks are loaded: bringing in those that players are near, and dropping the rest.

use std::time::Instant;

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Host;
use super::fetcher::Fetcher;
use super::land::Arrival;
use crate::sim::{ChunkEntities, NEEDED_RINGS, PlayerId};
use crate::space::{CHUNK_WIDTH, ChunkPos};

/// How many blocks further than a player sees a chunk is kept, so that pacing to and fro loads nothing.
const MARGIN: u32 = 16;
/// In a script, chunks far from the players stay until there are this many.
const MAX_KEPT: usize = 1024;
/// In a script, changes beyond this many bytes go to the disk, to wait there for its end.
const MAX_UNSAVED: usize = 16 << 20;

#[derive(Default)]
pub(super) struct Streaming {
    /// Started by the first poll.
    fetcher: Option<Fetcher>,
    /// In blocks.
    pub distances: FxHashMap<PlayerId, u32>,
    /// What `leaving` and the fetcher's orders were worked out for; `None` once they are out of date.
    planned_for: Option<Vec<Viewer>>,
    leaving: Vec<ChunkPos>,
}

#[derive(Clone, Copy, PartialEq)]
struct Viewer {
    chunk: ChunkPos,
    distance: u32,
}

impl Viewer {
    /// Whether the simulation needs `pos`, or any of it can be seen from anywhere in the viewer's chunk.
    fn wants(self, pos: ChunkPos, margin: u32) -> bool {
        let gap = |a: i32, b: i32| i64::from(a.abs_diff(b).saturating_sub(1)) * i64::from(CHUNK_WIDTH);
        let reach = i64::from(self.distance + margin);
        let rings = pos.rings_from(self.chunk);
        rings <= NEEDED_RINGS + (margin > 0) as i32
            || rings <= self.rings() + 1
                && gap(pos.x, self.chunk.x).pow(2) + gap(pos.z, self.chunk.z).pow(2) < reach.pow(2)
    }

    fn rings(self) -> i32 {
        (self.distance.div_ceil(CHUNK_WIDTH as u32) as i32).max(NEEDED_RINGS)
    }

    fn wanted(self) -> impl Iterator<Item = ChunkPos> {
        self.chunk.square(self.rings()).filter(move |&pos| self.wants(pos, 0))
    }
}

impl Host {
    /// How far a player sees, in blocks. Until it is set, only what the simulation needs is loaded for them.
    pub fn set_distance(&mut self, player: PlayerId, blocks: u32) {
        self.streaming.distances.insert(player, blocks);
    }

    /// Whether a loop polls it. Until then, it does all its work when asked, however long that takes.
    pub fn is_live(&self) -> bool {
        self.streaming.fetcher.is_some()
    }

    /// Loads these chunks before it returns, using every core. They stay until the next poll, tick or [`Self::trim`].
    pub fn load(&mut self, chunks: impl IntoIterator<Item = ChunkPos>) {
        let mut missing: Vec<ChunkPos> =
            chunks.into_iter().filter(|&pos| !self.sim.dimension.world.is_loaded(pos)).collect();
        missing.sort_unstable();
        missing.dedup();
        let fetch = |&pos: &ChunkPos| self.land.fetch(pos);
        let arrivals: Vec<Arrival> = match missing.len() {
            0 => return,
            1 => missing.iter().map(fetch).collect(),
            _ => missing.par_iter().map(fetch).collect(),
        };
        arrivals.into_iter().for_each(|arrival| self.admit(arrival));
        self.streaming.planned_for = None;
    }

    /// Loads all that the players see and the simulation needs, before it returns.
    pub fn load_around_players(&mut self) {
        self.load(self.viewers().into_iter().flat_map(Viewer::wanted));
    }

    /// In a script, time then passes around `chunk` too, however far the players are. In a live game it does nothing.
    pub fn add_ticket(&mut self, chunk: ChunkPos) {
        if !self.is_live() {
            self.sim.add_ticket(chunk);
        }
    }

    /// Keeps the memory of a host that is not live within bounds, and drops its events. After an error, nothing more can be saved.
    pub fn trim(&mut self) -> Result<()> {
        if self.is_live() {
            return Ok(());
        }
        self.take_events();
        self.shed();
        if self.land.store.unsaved_bytes() > MAX_UNSAVED {
            self.land.store.spill().map_err(|cause| self.save_error(cause))?;
        }
        Ok(())
    }

    /// Drops the chunks that no player is near, all at once, if many are loaded.
    pub(super) fn shed(&mut self) {
        if self.sim.dimension.world.loaded().len() > MAX_KEPT {
            self.drop_unwanted(MARGIN);
        }
    }

    pub(super) fn drop_unwanted(&mut self, margin: u32) {
        self.unwanted(&self.viewers(), margin).into_iter().for_each(|pos| self.dismiss(pos));
    }

    /// Works until `deadline`, and says whether there is more to do.
    pub(super) fn stream(&mut self, deadline: Instant) -> bool {
        self.sim.dimension.tickets.clear();
        let viewers = self.viewers();
        if self.streaming.planned_for.as_ref() != Some(&viewers) {
            let mut missing = self.missing(&viewers);
            missing.reverse();
            self.fetcher().order(missing);
            self.streaming.leaving = self.unwanted(&viewers, MARGIN);
        }
        // One out for each one in, so that neither memory nor the view has to wait.
        loop {
            let (leaving, arrival) = (self.streaming.leaving.pop(), self.fetcher().take());
            let is_done = leaving.is_none() && arrival.is_none();
            leaving.into_iter().for_each(|pos| self.dismiss(pos));
            let is_wanted = |pos| {
                !self.sim.dimension.world.is_loaded(pos) && viewers.iter().any(|viewer| viewer.wants(pos, MARGIN))
            };
            arrival.filter(|arrival| is_wanted(arrival.pos)).into_iter().for_each(|arrival| self.admit(arrival));
            if is_done || Instant::now() >= deadline {
                break;
            }
        }
        self.streaming.planned_for = Some(viewers);
        !self.streaming.leaving.is_empty() || self.fetcher().is_busy()
    }

    fn fetcher(&mut self) -> &mut Fetcher {
        self.streaming.fetcher.get_or_insert_with(|| Fetcher::start(&self.land))
    }

    fn viewers(&self) -> Vec<Viewer> {
        let distance = |id| self.streaming.distances.get(&id).copied().unwrap_or(0);
        let players = self.sim.players.iter();
        players
            .map(|(&id, player)| Viewer { chunk: ChunkPos::containing(player.body.position), distance: distance(id) })
            .chain(self.sim.dimension.tickets.iter().map(|&chunk| Viewer { chunk, distance: 0 }))
            .collect()
    }

    /// Nearest first.
    fn missing(&self, viewers: &[Viewer]) -> Vec<ChunkPos> {
        let wanted =
            viewers.iter().flat_map(|viewer| viewer.wanted().map(|pos| (pos.distance_squared(viewer.chunk), pos)));
        let mut missing: Vec<_> = wanted.filter(|&(_, pos)| !self.sim.dimension.world.is_loaded(pos)).collect();
        missing.sort_unstable();
        let mut seen = FxHashSet::default();
        missing.into_iter().map(|(_, pos)| pos).filter(|&pos| seen.insert(pos)).collect()
    }

    fn unwanted(&self, viewers: &[Viewer], margin: u32) -> Vec<ChunkPos> {
        let is_unwanted = |&pos: &ChunkPos| !viewers.iter().any(|viewer| viewer.wants(pos, margin));
        let mut unwanted: Vec<ChunkPos> = self.sim.dimension.world.loaded().filter(is_unwanted).collect();
        unwanted.sort_unstable();
        unwanted
    }

    fn admit(&mut self, Arrival { pos, chunk, chunk_entities }: Arrival) {
        if chunk_entities.is_some() {
            self.saving.inhabited.insert(pos);
        }
        self.sim.load_chunk(pos, chunk, chunk_entities.map(|chunk_entities| *chunk_entities).unwrap_or_default());
    }

    /// Its changes stay in the store, packed, until a save has committed them.
    fn dismiss(&mut self, pos: ChunkPos) {
        self.stage_chunk(pos);
        let chunk_entities = self.sim.unload_chunk(pos);
        if self.saving.inhabited.remove(&pos) || chunk_entities != ChunkEntities::default() {
            self.stage_chunk_entities(pos, &chunk_entities);
        }
        if let Some(fetcher) = &mut self.streaming.fetcher {
            fetcher.outdate(pos);
        }
    }
}
