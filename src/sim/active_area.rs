//! Which chunks things happen in, and what comes and goes with a chunk.

use std::collections::{BTreeMap, BTreeSet};

use super::{Entity, EntityId, ScheduledTick, Sim};
use crate::space::ChunkPos;
use crate::world::Chunk;

/// Things happen within this many chunks of a player, whatever the view distance.
pub const ACTIVE_RINGS: i32 = 4;
/// This many must be loaded for that, since a chunk is active only while all its neighbours are there.
pub const NEEDED_RINGS: i32 = ACTIVE_RINGS + 1;
/// A site is made for what is further than this many chunks from every player and site.
const SITE_RINGS: i32 = ACTIVE_RINGS / 2;
pub const MAX_TICKETS: usize = 4;

/// What is in a chunk besides its blocks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChunkEntities {
    pub updates: Vec<ScheduledTick>,
    pub entities: Vec<(EntityId, Entity)>,
}

impl Sim {
    pub fn load_chunk(&mut self, pos: ChunkPos, chunk: Box<Chunk>, chunk_entities: ChunkEntities) {
        self.dimension.world.insert(pos, chunk);
        self.dimension.schedule.restore(pos, chunk_entities.updates);
        self.dimension.entities.extend(chunk_entities.entities);
    }

    /// Drops a chunk and returns what was in it.
    pub fn unload_chunk(&mut self, pos: ChunkPos) -> ChunkEntities {
        self.dimension.world.remove(pos);
        if pos.square(1).any(|near| self.active.contains(&near)) {
            self.settled_around = None;
            self.activate(self.active.iter().copied().filter(|chunk| chunk.rings_from(pos) > 1).collect());
        }
        let entities = self.dimension.entities.extract_if(.., |_, entity| entity.chunk() == pos).collect();
        ChunkEntities { updates: self.dimension.schedule.forget(pos), entities }
    }

    /// A copy for each loaded chunk that has any.
    pub fn chunk_entities(&self) -> BTreeMap<ChunkPos, ChunkEntities> {
        let mut all: BTreeMap<ChunkPos, ChunkEntities> = BTreeMap::new();
        for update in self.dimension.schedule.pending(self.ticks) {
            all.entry(update.pos.chunk()).or_default().updates.push(update);
        }
        for (&id, entity) in &self.dimension.entities {
            all.entry(entity.chunk()).or_default().entities.push((id, entity.clone()));
        }
        all
    }

    /// As of the last tick.
    pub fn is_active(&self, pos: ChunkPos) -> bool {
        self.active.contains(&pos)
    }

    /// Has things happen around `chunk` with no player near. The site that was attended to longest ago makes way.
    pub fn add_ticket(&mut self, chunk: ChunkPos) {
        let is_near = |center: &ChunkPos| center.rings_from(chunk) <= SITE_RINGS;
        if self.players.values().any(|player| is_near(&ChunkPos::containing(player.body.position))) {
            return;
        }
        let site =
            self.dimension.tickets.iter().position(is_near).map_or(chunk, |known| self.dimension.tickets.remove(known));
        self.dimension.tickets.insert(0, site);
        self.dimension.tickets.truncate(MAX_TICKETS);
    }

    pub(super) fn refresh_active(&mut self) {
        let players = || self.players.values().map(|player| ChunkPos::containing(player.body.position));
        let centers = || players().chain(self.dimension.tickets.iter().copied());
        if self.settled_around.as_ref().is_some_and(|settled| settled.iter().copied().eq(centers())) {
            return;
        }
        let mut wanted: BTreeSet<ChunkPos> = centers().flat_map(|center| center.square(ACTIVE_RINGS)).collect();
        let count = wanted.len();
        wanted.retain(|chunk| chunk.square(1).all(|near| self.dimension.world.is_loaded(near)));
        self.settled_around = (wanted.len() == count).then(|| centers().collect());
        // A world wakes all at once, so that a circuit which was saved in mid-pulse keeps its timing.
        if self.settled_around.is_some() || !self.active.is_empty() {
            self.activate(wanted);
        }
    }

    fn activate(&mut self, active: BTreeSet<ChunkPos>) {
        if active != self.active {
            self.dimension.schedule.keep_awake(&active, self.ticks);
            let was_active = std::mem::replace(&mut self.active, active);
            let woken: Vec<ChunkPos> = self.active.difference(&was_active).copied().collect();
            woken.into_iter().for_each(|pos| self.wake_chunk(pos));
        }
    }
}
