//! Which chunks things happen in, and what comes and goes with a chunk.

use std::collections::{BTreeMap, BTreeSet};

use super::{Entity, EntityId, Sim, Update};
use crate::space::ChunkPos;
use crate::world::Chunk;

/// Things happen within this many chunks of a player, whatever the view distance.
pub const ACTIVE_RINGS: i32 = 4;
/// This many must be loaded for that, since a chunk is active only while all its neighbours are there.
pub const NEEDED_RINGS: i32 = ACTIVE_RINGS + 1;
/// A site is made for what is further than this many chunks from every player and site.
const SITE_RINGS: i32 = ACTIVE_RINGS / 2;
pub const MOST_SITES: usize = 4;

/// What is in a chunk besides its blocks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Residents {
    pub updates: Vec<Update>,
    pub entities: Vec<(EntityId, Entity)>,
}

impl Sim {
    pub fn load_chunk(&mut self, pos: ChunkPos, chunk: Box<Chunk>, residents: Residents) {
        self.world.insert(pos, chunk);
        self.schedule.restore(pos, residents.updates);
        self.entities.extend(residents.entities);
    }

    /// Drops a chunk and returns what was in it.
    pub fn unload_chunk(&mut self, pos: ChunkPos) -> Residents {
        self.world.remove(pos);
        if pos.square(1).any(|near| self.active.contains(&near)) {
            self.settled_around = None;
            self.activate(self.active.iter().copied().filter(|chunk| chunk.rings_from(pos) > 1).collect());
        }
        let entities = self.entities.extract_if(.., |_, entity| entity.chunk() == pos).collect();
        Residents { updates: self.schedule.forget(pos), entities }
    }

    /// A copy for each loaded chunk that has any.
    pub fn residents(&self) -> BTreeMap<ChunkPos, Residents> {
        let mut all: BTreeMap<ChunkPos, Residents> = BTreeMap::new();
        for update in self.schedule.pending(self.ticks) {
            all.entry(update.pos.chunk()).or_default().updates.push(update);
        }
        for (&id, entity) in &self.entities {
            all.entry(entity.chunk()).or_default().entities.push((id, entity.clone()));
        }
        all
    }

    /// As of the last tick.
    pub fn is_active(&self, pos: ChunkPos) -> bool {
        self.active.contains(&pos)
    }

    /// Has things happen around `chunk` with no player near. The site that was attended to longest ago makes way.
    pub fn attend_to(&mut self, chunk: ChunkPos) {
        let is_near = |center: &ChunkPos| center.rings_from(chunk) <= SITE_RINGS;
        if self.players.values().any(|player| is_near(&ChunkPos::containing(player.body.position))) {
            return;
        }
        let site = self.sites.iter().position(is_near).map_or(chunk, |known| self.sites.remove(known));
        self.sites.insert(0, site);
        self.sites.truncate(MOST_SITES);
    }

    pub(super) fn refresh_active(&mut self) {
        let players = || self.players.values().map(|player| ChunkPos::containing(player.body.position));
        let centers = || players().chain(self.sites.iter().copied());
        if self.settled_around.as_ref().is_some_and(|settled| settled.iter().copied().eq(centers())) {
            return;
        }
        let mut wanted: BTreeSet<ChunkPos> = centers().flat_map(|center| center.square(ACTIVE_RINGS)).collect();
        let count = wanted.len();
        wanted.retain(|chunk| chunk.square(1).all(|near| self.world.is_loaded(near)));
        self.settled_around = (wanted.len() == count).then(|| centers().collect());
        // A world wakes all at once, so that a circuit which was saved in mid-pulse keeps its timing.
        if self.settled_around.is_some() || !self.active.is_empty() {
            self.activate(wanted);
        }
    }

    fn activate(&mut self, active: BTreeSet<ChunkPos>) {
        if active != self.active {
            self.schedule.keep_awake(&active, self.ticks);
            let was_active = std::mem::replace(&mut self.active, active);
            let woken: Vec<ChunkPos> = self.active.difference(&was_active).copied().collect();
            woken.into_iter().for_each(|pos| self.wake_chunk(pos));
        }
    }
}
