//! Saving: records are packed on the loop's thread, a few chunks a pass, and written on another.

use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Error, Result, anyhow};

use super::{Host, Notice};
use crate::save::{Level, RecordKey, Store};

/// The default of [`Host::autosave_interval`].
pub const AUTOSAVE: Duration = Duration::from_secs(30);
/// How many changed chunks are packed in the first pass of a save. Each further pass packs one more, so that a save
/// catches up however fast the world changes.
const FIRST_BATCH: usize = 4;

#[derive(Default)]
pub(super) struct SaveState {
    /// When the next autosave starts. The first poll sets it.
    pub due: Option<Instant>,
    /// A save that has not reached the writing thread yet.
    packing: Option<Packing>,
    /// The thread that is writing a save, and whether a player asked for that save.
    writing: Option<(JoinHandle<Result<()>>, bool)>,
    last_failed: bool,
}

impl SaveState {
    pub fn new(starts_at_once: bool) -> Self {
        let mut saving = Self::default();
        saving.packing = starts_at_once.then_some(Packing::AUTOMATIC);
        saving
    }
}

struct Packing {
    batch: usize,
    asked: bool,
}

impl Packing {
    const AUTOMATIC: Self = Self { batch: FIRST_BATCH, asked: false };
}

impl Host {
    /// Starts a save, which goes on over the next polls and ends in a [`Notice`].
    pub fn save(&mut self) {
        self.saving.packing.get_or_insert(Packing::AUTOMATIC).asked = true;
    }

    /// Finishes the edits under way and saves, before it returns. After a failure it can be tried again.
    pub fn save_now(&mut self) -> Result<()> {
        self.finish_jobs()?;
        if let Some((writer, _)) = self.saving.writing.take() {
            // If that save failed, its records are part of this one.
            let _ = writer.join();
        }
        self.saving.packing = None;
        self.stage_all();
        self.prepare_commit()().map_err(|cause| self.save_error(cause))
    }

    /// Saves a game that ends whether or not the save works. If it fails, the changes go to any disk that has room, and
    /// the error says where.
    pub fn save_or_rescue(&mut self) -> Result<()> {
        let Err(cause) = self.save_now() else { return Ok(()) };
        Err(match self.store.rescue() {
            Ok(file) => anyhow!(
                "{cause:#}. The changes are in {}, and the world takes them in when it is next opened",
                file.display()
            ),
            Err(error) => anyhow!("{cause:#}, and {error:#}. It stays as it was last saved"),
        })
    }

    /// Does one poll's share of saving, and returns whether a save is under way.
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
        if now >= *self.saving.due.get_or_insert(now + self.autosave_interval) {
            self.saving.due = Some(now + self.autosave_interval);
            self.saving.packing.get_or_insert(Packing::AUTOMATIC);
        }
        // A crash must not lift a ban or free a name.
        if self.roster.has_changed() {
            self.saving.packing.get_or_insert(Packing::AUTOMATIC);
        }
        // Half of an edit is never saved.
        let is_free = self.saving.writing.is_none() && self.jobs.is_empty();
        if let Some(Packing { batch, asked }) = self.saving.packing.take_if(|_| is_free) {
            if self.chunks.values_mut().all(|chunks| chunks.stage_dirty(&mut self.sim, batch)) {
                self.stage_all();
                self.saving.writing = Some((thread::spawn(self.prepare_commit()), asked));
            } else {
                self.saving.packing = Some(Packing { batch: batch + 1, asked });
            }
        }
        self.saving.packing.is_some() || self.saving.writing.is_some()
    }

    pub(super) fn save_error(&self, cause: Error) -> Error {
        cause.context(format!("cannot save the world \"{}\"", self.name()))
    }

    /// The store of a viewed world's roster. Any other world has the roster in its own store.
    fn store_of_members(&self) -> Option<&Arc<Store>> {
        self.viewing.as_ref()?.members.as_ref()
    }

    /// Takes a snapshot of all that is staged, and returns the function that commits it on any thread.
    fn prepare_commit(&self) -> impl FnOnce() -> Result<()> + Send + use<> {
        let stores = [&self.store].into_iter().chain(self.store_of_members());
        let snapshots: Vec<_> = stores.map(|store| (Arc::clone(store), store.snapshot())).collect();
        move || snapshots.into_iter().try_for_each(|(store, snapshot)| store.commit(snapshot))
    }

    /// Stages all that has changed, so that the store holds the world as it is now.
    fn stage_all(&mut self) {
        self.collect_events();
        for chunks in self.chunks.values_mut() {
            chunks.stage_all(&mut self.sim);
        }
        for player in self.sim.players.values() {
            self.store.put(RecordKey::Player(player.name.clone()), player);
        }
        self.roster.stage(self.store_of_members().unwrap_or(&self.store));
        self.store.put(RecordKey::Level, &Level::of(&self.sim, &self.markers));
    }
}

/// Waits for the writing thread, which holds the world open.
impl Drop for SaveState {
    fn drop(&mut self) {
        if let Some((writer, _)) = self.writing.take() {
            let _ = writer.join();
        }
    }
}
