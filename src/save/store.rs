//! An open world: its last save, with what has changed since laid over it.

use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use anyhow::{Context, Error, Result, bail, ensure};
use rustc_hash::{FxHashMap, FxHashSet};

use super::database::{Database, Malformed};
use super::envelope::{Newer, Record};
use super::lock::Lock;
use super::records::Saved;
use super::{FORMAT, Key, envelope};
use crate::content::Content;

/// `None` stands for a row that is to go.
pub(super) type Row = Option<Arc<[u8]>>;

/// A record that cannot be read. If it is ever replaced, its bytes are set aside.
#[derive(Debug)]
pub struct Damage {
    pub key: Key,
    pub cause: Error,
}

impl Damage {
    /// The record is whole, and a later release can read it.
    pub fn is_newer(&self) -> bool {
        self.cause.is::<Newer>()
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let verdict = if self.is_newer() { "" } else { "is damaged: " };
        write!(f, "{} {verdict}{:#}", self.key, self.cause)
    }
}

/// Any thread may use it. Putting a record never waits for the disk.
pub struct Store {
    /// It depends on the world's packs, which are read through the store.
    content: OnceLock<&'static Content>,
    /// What tells its rescue files from those of other worlds. It is worked out while the world can still be found.
    pub(super) rescue_label: OnceLock<String>,
    database: Mutex<Database>,
    memory: Mutex<Memory>,
    /// Dropped after the database is closed.
    _lock: Option<Lock>,
}

#[derive(Default)]
struct Memory {
    unsaved: FxHashMap<Key, Row>,
    unsaved_bytes: usize,
    damaged: FxHashSet<Key>,
    unreported: Vec<Damage>,
    /// The records of a later release that have been met, each with what to say of it. They are never replaced.
    newer: FxHashMap<Key, String>,
    /// A file of changes that could not be saved, and are now among `unsaved`.
    rescued: Option<PathBuf>,
    /// Records have left `unsaved` for a save that is not yet complete.
    spilled: bool,
    /// That save failed, so no later one can be whole.
    broken: bool,
}

/// All that one save writes.
pub struct Snapshot(pub(super) Vec<(Key, Row)>);

impl Store {
    pub(super) fn new(database: Database, lock: Option<Lock>) -> Self {
        Self {
            content: OnceLock::new(),
            rescue_label: OnceLock::new(),
            database: Mutex::new(database),
            memory: Mutex::default(),
            _lock: lock,
        }
    }

    /// A world with no file. [`super::Saves::adopt`] gives it one.
    pub fn temporary() -> Result<Self> {
        Ok(Self::new(Database::temporary()?, None))
    }

    /// What names in records stand for. Without [`Self::read_with`], it is the game's own data.
    pub fn content(&self) -> &'static Content {
        self.content.get_or_init(Content::builtin)
    }

    /// # Panics
    /// If other content is in use already.
    pub fn read_with(&self, content: &'static Content) {
        assert!(
            std::ptr::eq(*self.content.get_or_init(|| content), content),
            "records have been read with other packs"
        );
    }

    /// Whether the next save upgrades the file.
    pub fn has_older_format(&self) -> bool {
        self.database().format().is_ok_and(|format| format < FORMAT)
    }

    /// A damaged record counts as missing, and is reported once through [`Self::take_damage`].
    pub fn get<T: Saved>(&self, key: &Key) -> Option<Box<T>> {
        self.read(key).unwrap_or_else(|damage| self.note(damage))
    }

    /// A record that the world cannot do without.
    pub fn require<T: Saved>(&self, key: &Key) -> Result<Box<T>> {
        let found = self.read(key).map_err(|damage| Error::msg(damage.to_string()))?;
        found.with_context(|| format!("its file is damaged: {key} is missing"))
    }

    /// Fails once a record of a later release has been met, since the game would go on without what it holds.
    pub fn ensure_none_is_newer(&self) -> Result<()> {
        match self.memory().newer.values().next() {
            Some(complaint) => bail!("{complaint}"),
            None => Ok(()),
        }
    }

    pub(super) fn note<T>(&self, damage: Damage) -> Option<T> {
        let mut memory = self.memory();
        if damage.is_newer() {
            memory.newer.insert(damage.key.clone(), damage.to_string());
        } else if memory.damaged.insert(damage.key.clone()) {
            memory.unreported.push(damage);
        }
        None
    }

    pub(super) fn read<T: Saved>(&self, key: &Key) -> Result<Option<Box<T>>, Damage> {
        let restored = self.read_record(key)?.map(|record| T::restore(record, key, self.content()));
        restored.transpose().map_err(|cause| Damage { key: key.clone(), cause })
    }

    pub(super) fn read_record<R: Record>(&self, key: &Key) -> Result<Option<R>, Damage> {
        let damage = |cause| Damage { key: key.clone(), cause };
        let unsaved = self.memory().unsaved.get(key).cloned();
        let row = match unsaved {
            Some(row) => row,
            None => self.database().read(key).map_err(damage)?.map(Arc::from),
        };
        row.map(|row| envelope::unpack(key, &row)).transpose().map_err(damage)
    }

    /// For the next save, and for whoever asks meanwhile. Returns the bytes that it takes.
    pub fn put<T: Saved>(&self, key: Key, value: &T) -> usize {
        self.put_record(key, &value.record(self.content()))
    }

    pub(super) fn put_record(&self, key: Key, record: &impl Record) -> usize {
        let row = envelope::pack(&key, record);
        let size = row.len();
        self.memory().stage(key, Some(row.into()));
        size
    }

    /// Takes in the rows of a file, which is deleted once a save has them.
    pub(super) fn restage(&self, Snapshot(rows): Snapshot, file: PathBuf) {
        let mut memory = self.memory();
        rows.into_iter().for_each(|(key, row)| memory.stage(key, row));
        memory.rescued = Some(file);
    }

    /// The file that changes have been taken in from, until they are saved.
    pub fn rescued_from(&self) -> Option<PathBuf> {
        self.memory().rescued.clone()
    }

    pub fn remove(&self, key: Key) {
        self.memory().stage(key, None);
    }

    pub fn take_damage(&self) -> Vec<Damage> {
        std::mem::take(&mut self.memory().unreported)
    }

    /// Roughly the memory that the next save would free.
    pub fn unsaved_bytes(&self) -> usize {
        self.memory().unsaved_bytes
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.memory().unsaved.iter().map(|(key, row)| (key.clone(), row.clone())).collect())
    }

    /// Saves all of it or none. After a failure it is all still here, for the next save. Snapshots must be committed
    /// one at a time, in the order in which they were taken.
    pub fn commit(&self, snapshot: Snapshot) -> Result<()> {
        self.write(snapshot, true)
    }

    /// Frees memory by writing out the start of a save that only the next [`Self::commit`] completes. If either fails,
    /// the last complete save stands and this store takes no more.
    pub fn spill(&self) -> Result<()> {
        self.write(self.snapshot(), false)
    }

    fn write(&self, Snapshot(mut rows): Snapshot, complete: bool) -> Result<()> {
        ensure!(!self.memory().broken, "part of this save has been lost");
        rows.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        let damaged = self.memory().damaged.clone();
        let spilled = self.memory().spilled;
        let write = |database: &mut Database| {
            rows.iter().try_for_each(|(key, row)| database.write(key, row.as_deref(), damaged.contains(key)))?;
            if complete { database.commit() } else { Ok(()) }
        };
        let mut written = write(&mut self.database());
        // One damaged page must not stop every save from now on.
        if written.as_ref().is_err_and(Error::is::<Malformed>) && self.database().rebuild().is_ok() && !spilled {
            written = write(&mut self.database());
        }
        {
            let mut memory = self.memory();
            memory.broken = written.is_err() && spilled;
            memory.spilled = written.is_ok() && !complete;
        }
        written?;
        if let Some(file) = self.memory().rescued.take_if(|_| complete) {
            // If it stays, it no longer fits the world and is passed over.
            let _ = std::fs::remove_file(file);
        }
        // One at a time, so that the loop is never kept waiting.
        rows.iter().for_each(|(key, row)| self.memory().note_written(key, row));
        self.memory().unsaved.shrink_to_fit();
        Ok(())
    }

    pub(super) fn database(&self) -> MutexGuard<'_, Database> {
        self.database.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn into_database(self) -> Database {
        self.database.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Memory {
    fn stage(&mut self, key: Key, row: Row) {
        if self.newer.contains_key(&key) {
            return;
        }
        self.unsaved_bytes += weight(&row);
        self.unsaved_bytes -= self.unsaved.insert(key, row).as_ref().map_or(0, weight);
    }

    fn note_written(&mut self, key: &Key, row: &Row) {
        self.damaged.remove(key);
        if self.unsaved.get(key) == Some(row) {
            self.unsaved.remove(key);
            self.unsaved_bytes -= weight(row);
        }
    }
}

fn weight(row: &Row) -> usize {
    size_of::<(Key, Row)>() + row.as_ref().map_or(0, |row| row.len())
}
