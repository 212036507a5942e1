//! Saving: records are packed on the loop's thread, a few chunks a pass, and written on another.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Error, Result, anyhow};
use rustc_hash::FxHashSet;

use super::{Host, Notice};
use crate::save::{Key, Level};
use crate::sim::{ChunkEntities, Entity};
use crate::space::ChunkPos;

pub const AUTOSAVE: Duration = Duration::from_secs(30);
/// Changed chunks that are packed in the first pass of a save. Each further pass packs one more, so that a save
/// catches up however fast the world changes.
const FIRST_BATCH: usize = 8;

#[derive(Default)]
pub(super) struct Saving {
    /// Loaded chunks whose blocks are newer than the store's, besides those that the world has noted since.
    edited: BTreeSet<ChunkPos>,
    /// Loaded chunks that have residents in the store.
    pub inhabited: FxHashSet<ChunkPos>,
    pub due: Option<Instant>,
    /// A save that has not reached the writing thread yet.
    packing: Option<Packing>,
    /// With whether a player asked for it.
    writing: Option<(JoinHandle<Result<()>>, bool)>,
    last_failed: bool,
}

impl Saving {
    pub fn new(starts_at_once: bool) -> Self {
        let mut saving = Self::default();
        saving.packing = starts_at_once.then_some(Packing::UNASKED);
        saving
    }
}

struct Packing {
    batch: usize,
    asked: bool,
}

impl Packing {
    const UNASKED: Self = Self { batch: FIRST_BATCH, asked: false };
}

impl Host {
    /// Starts a save, which goes on over the next polls and ends in a [`Notice`].
    pub fn save(&mut self) {
        self.saving.packing.get_or_insert(Packing::UNASKED).asked = true;
    }

    /// Finishes the edits under way and saves, before it returns. After a failure it can be tried again.
    pub fn save_now(&mut self) -> Result<()> {
        self.finish_jobs()?;
        if let Some((writer, _)) = self.saving.writing.take() {
            // If it failed, its records are part of this save.
            let _ = writer.join();
        }
        self.saving.packing = None;
        self.stage_all();
        let store = &self.land.store;
        store.commit(store.snapshot()).map_err(|cause| self.save_error(cause))
    }

    /// The last save, for a game that ends whatever comes of it. If it fails, the changes go to any disk that has room,
    /// and the error says where.
    pub fn save_or_rescue(&mut self) -> Result<()> {
        let Err(cause) = self.save_now() else { return Ok(()) };
        Err(match self.land.store.rescue() {
            Ok(file) => anyhow!(
                "{cause:#}. The changes are in {}, and the world takes them in when it is next opened",
                file.display()
            ),
            Err(error) => anyhow!("{cause:#}, and {error:#}. It stays as it was last saved"),
        })
    }

    /// Says whether a save is under way.
    pub(super) fn advance_save(&mut self, now: Instant) -> bool {
        if let Some((writer, asked)) = self.saving.writing.take_if(|(writer, _)| writer.is_finished()) {
            let result = writer.join().unwrap_or_else(|_| Err(anyhow!("the saving thread crashed")));
            let failed_before = std::mem::replace(&mut self.saving.last_failed, result.is_err());
            match result {
                Ok(()) if asked || failed_before => self.notices.push_back(Notice::Saved),
                Ok(()) => {}
                Err(cause) => self.notices.push_back(Notice::SaveFailed(format!("{:#}", self.save_error(cause)))),
            }
        }
        if now >= *self.saving.due.get_or_insert(now + AUTOSAVE) {
            self.saving.due = Some(now + AUTOSAVE);
            self.saving.packing.get_or_insert(Packing::UNASKED);
        }
        // A crash must not lift a ban or free a name.
        if self.roster.has_changed() {
            self.saving.packing.get_or_insert(Packing::UNASKED);
        }
        // Half of an edit is never saved.
        let is_free = self.saving.writing.is_none() && self.jobs.is_empty();
        if let Some(Packing { batch, asked }) = self.saving.packing.take_if(|_| is_free) {
            self.stage_edited(batch);
            if self.saving.edited.is_empty() {
                self.stage_all();
                let (store, snapshot) = (Arc::clone(&self.land.store), self.land.store.snapshot());
                self.saving.writing = Some((thread::spawn(move || store.commit(snapshot)), asked));
            } else {
                self.saving.packing = Some(Packing { batch: batch + 1, asked });
            }
        }
        self.saving.packing.is_some() || self.saving.writing.is_some()
    }

    pub(super) fn save_error(&self, cause: Error) -> Error {
        cause.context(format!("cannot save the world \"{}\"", self.name()))
    }

    /// Brings the store up to this moment.
    fn stage_all(&mut self) {
        self.note_events();
        self.stage_edited(usize::MAX);
        // Something dropped in a chunk that has not arrived must join those saved there, not replace them.
        self.load(self.sim.dimension.entities.values().map(Entity::chunk).collect::<Vec<_>>());
        let chunk_entities = self.sim.chunk_entities();
        let deserted = std::mem::replace(&mut self.saving.inhabited, chunk_entities.keys().copied().collect());
        deserted.into_iter().for_each(|pos| self.stage_chunk_entities(pos, &ChunkEntities::default()));
        chunk_entities.iter().for_each(|(&pos, chunk_entities)| self.stage_chunk_entities(pos, chunk_entities));
        for player in self.sim.players.values() {
            self.land.store.put(Key::Player(player.name.clone()), player);
        }
        self.roster.stage(&self.land.store);
        self.land.store.put(Key::Level, &Level::of(&self.sim));
    }

    fn stage_edited(&mut self, most: usize) {
        self.saving.edited.extend(self.sim.dimension.world.take_edited());
        let batch: Vec<ChunkPos> = self.saving.edited.iter().copied().take(most).collect();
        batch.into_iter().for_each(|pos| self.stage_chunk(pos));
    }

    pub(super) fn stage_chunk(&mut self, pos: ChunkPos) {
        if self.saving.edited.remove(&pos) | self.sim.dimension.world.is_edited(pos)
            && let Some(chunk) = self.sim.dimension.world.chunk(pos)
        {
            self.land.store.put(Key::Chunk(pos), chunk);
        }
    }

    pub(super) fn stage_chunk_entities(&self, pos: ChunkPos, chunk_entities: &ChunkEntities) {
        if *chunk_entities == ChunkEntities::default() {
            self.land.store.remove(Key::ChunkEntities(pos));
        } else {
            self.land.store.put(Key::ChunkEntities(pos), chunk_entities);
        }
    }
}

/// The writing thread holds the world open.
impl Drop for Saving {
    fn drop(&mut self) {
        self.writing.take().map(|(writer, _)| writer.join());
    }
}
