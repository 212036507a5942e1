//! An open world: its last save, with what has changed since laid over it.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::database::{Database, Malformed};
use super::envelope::Record;
use super::key::Table;
use super::lock::Lock;
use super::records::Saved;
use super::{DamagedRecord, FORMAT, RecordKey, envelope};
use crate::content::Content;
use crate::sorting::sort_by;
use crate::space::{ColumnPos, DimensionId, Heights};
use crate::world::Column;

/// The bytes of a row, or `None` for a row that is to be deleted.
pub(super) type RowBytes = Option<Arc<[u8]>>;

/// The records of an open world. Any thread may use the store, and putting a record never waits for the disk.
pub struct Store {
    /// The content that names in records refer to. It is set late, since the world's packs are read through the store.
    content: OnceLock<&'static Content>,
    /// The canonical path of the world's folder when it was opened, or `None` if the store has no file.
    pub(super) world_folder: Option<PathBuf>,
    database: Mutex<Database>,
    state: Mutex<StoreState>,
    /// The writer's lock. As the last field, it is dropped after the database is closed.
    _lock: Option<Lock>,
}

#[derive(Default)]
struct StoreState {
    unsaved: FxHashMap<RecordKey, RowBytes>,
    unsaved_bytes: usize,
    damaged: FxHashSet<RecordKey>,
    unreported: Vec<DamagedRecord>,
    /// The records from a later release that have been met, each with its error message. These records are never
    /// replaced.
    newer: FxHashMap<RecordKey, String>,
    /// The rescue file whose changes are now among `unsaved`.
    rescued: Option<PathBuf>,
    /// The rescue files that are for an earlier save, until they are reported.
    outdated_rescues: Vec<PathBuf>,
    /// Whether records have left `unsaved` for a save that is not yet complete.
    spilled: bool,
    /// Whether a save failed after records were spilled into it, so that no later save can be whole.
    broken: bool,
}

/// All that one save writes.
pub struct Snapshot(pub(super) Vec<(RecordKey, RowBytes)>);

impl Store {
    pub(super) fn new(database: Database, lock: Option<Lock>) -> Self {
        Self {
            content: OnceLock::new(),
            world_folder: database.folder().map(|folder| folder.canonicalize().unwrap_or_else(|_| folder.to_owned())),
            database: Mutex::new(database),
            state: Mutex::default(),
            _lock: lock,
        }
    }

    /// A store with no file. [`super::Saves::create_from`] makes a world of it.
    pub fn temporary() -> Result<Self> {
        Ok(Self::new(Database::temporary()?, None))
    }

    /// A store that never touches a disk.
    pub fn in_memory() -> Result<Self> {
        Ok(Self::new(Database::in_memory()?, None))
    }

    /// The content that names in records refer to. The default is the game's own data; see [`Self::set_content`].
    pub fn content(&self) -> &'static Content {
        self.content.get_or_init(Content::builtin)
    }

    /// Sets the content that names in records refer to.
    ///
    /// # Panics
    /// If other content is in use already.
    pub fn set_content(&self, content: &'static Content) {
        assert!(
            std::ptr::eq(*self.content.get_or_init(|| content), content),
            "records have been read with other packs"
        );
    }

    /// Whether the next save upgrades the file.
    pub fn has_older_format(&self) -> bool {
        self.database().format().is_ok_and(|format| format < FORMAT)
    }

    /// Reads a record. A damaged record counts as missing, and is reported once through [`Self::take_damage`].
    pub fn get<T: Saved>(&self, key: &RecordKey) -> Option<Box<T>> {
        self.read(key).unwrap_or_else(|damage| {
            self.note_damage(damage);
            None
        })
    }

    /// Like [`Self::get`], for a column of a world that has these `heights`.
    pub fn get_column(&self, dimension: DimensionId, pos: ColumnPos, heights: Heights) -> Option<Column> {
        let key = RecordKey::Chunk(dimension, pos);
        let column = *self.get::<Column>(&key)?;
        if column.heights() != heights {
            self.note_damage(DamagedRecord { key, cause: anyhow!("it is {}, unlike the world", column.heights()) });
            return None;
        }
        Some(column)
    }

    /// The positions of all columns of a dimension that have been stored, whether or not they are on the disk yet.
    pub fn stored_columns(&self, dimension: DimensionId) -> FxHashSet<ColumnPos> {
        // A row leaves `unsaved` only once it is in the database, so this order misses none.
        let mut keys: Vec<RecordKey> = self.state().unsaved.keys().cloned().collect();
        let names = self.database().names(Table::Chunks);
        keys.extend(names.iter().filter_map(|name| RecordKey::of_row(Table::Chunks, name)));
        let column = |key| match key {
            RecordKey::Chunk(own, pos) if own == dimension => Some(pos),
            _ => None,
        };
        keys.into_iter().filter_map(column).collect()
    }

    /// Reads a record that the world cannot do without. Fails if the record is missing or damaged.
    pub fn require<T: Saved>(&self, key: &RecordKey) -> Result<Box<T>> {
        let found = self.read(key).map_err(|damage| Error::msg(damage.to_string()))?;
        found.with_context(|| format!("its file is damaged: {key} is missing"))
    }

    /// Fails once a record from a later release has been met, since the game would run without that record's data.
    pub fn ensure_none_is_newer(&self) -> Result<()> {
        match self.state().newer.values().next() {
            Some(complaint) => bail!("{complaint}"),
            None => Ok(()),
        }
    }

    /// Remembers a record that cannot be read, so that it is reported once and its bytes are kept.
    pub(super) fn note_damage(&self, damage: DamagedRecord) {
        let mut state = self.state();
        if damage.is_newer() {
            state.newer.insert(damage.key.clone(), damage.to_string());
        } else if state.damaged.insert(damage.key.clone()) {
            state.unreported.push(damage);
        }
    }

    pub(super) fn read<T: Saved>(&self, key: &RecordKey) -> Result<Option<Box<T>>, DamagedRecord> {
        let restored = self.read_record(key)?.map(|record| T::restore(record, key, self.content()));
        restored.transpose().map_err(|cause| DamagedRecord { key: key.clone(), cause })
    }

    pub(super) fn read_record<R: Record>(&self, key: &RecordKey) -> Result<Option<R>, DamagedRecord> {
        let damage = |cause| DamagedRecord { key: key.clone(), cause };
        let unsaved = self.state().unsaved.get(key).cloned();
        let row = match unsaved {
            Some(row) => row,
            None => self.database().read(key).map_err(damage)?.map(Arc::from),
        };
        row.map(|row| envelope::unpack(key, &row)).transpose().map_err(damage)
    }

    /// Stages a record for the next save; reads see the record at once. Returns the size of its row in bytes.
    pub fn put<T: Saved>(&self, key: RecordKey, value: &T) -> usize {
        self.put_record(key, &value.record(self.content()))
    }

    pub(super) fn put_record(&self, key: RecordKey, record: &(impl Record + Serialize)) -> usize {
        let row = envelope::pack(&key, record);
        let size = row.len();
        self.state().stage(key, Some(row.into()));
        size
    }

    /// Stages the rows of a rescue file. The file is deleted once a save includes the rows.
    pub(super) fn restage(&self, Snapshot(rows): Snapshot, file: PathBuf) {
        let mut state = self.state();
        for (key, row) in rows {
            state.stage(key, row);
        }
        state.rescued = Some(file);
    }

    /// The rescue file that changes were loaded from, until those changes are saved.
    pub fn rescued_from(&self) -> Option<PathBuf> {
        self.state().rescued.clone()
    }

    pub(super) fn note_outdated_rescue(&self, file: PathBuf) {
        self.state().outdated_rescues.push(file);
    }

    /// The rescue files whose changes cannot be loaded, because the world has been played on without them.
    pub fn take_outdated_rescues(&self) -> Vec<PathBuf> {
        std::mem::take(&mut self.state().outdated_rescues)
    }

    pub fn remove(&self, key: RecordKey) {
        self.state().stage(key, None);
    }

    pub fn take_damage(&self) -> Vec<DamagedRecord> {
        std::mem::take(&mut self.state().unreported)
    }

    /// Roughly the bytes of memory that the next save would free.
    pub fn unsaved_bytes(&self) -> usize {
        self.state().unsaved_bytes
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.state().unsaved.iter().map(|(key, row)| (key.clone(), row.clone())).collect())
    }

    /// Saves the whole snapshot or none of it. After a failure the changes stay staged for the next save. Snapshots
    /// must be committed one at a time, in the order in which they were taken.
    pub fn commit(&self, snapshot: Snapshot) -> Result<()> {
        self.write(snapshot, true)
    }

    /// Frees memory by writing out the start of a save that only the next [`Self::commit`] completes. If the spill or
    /// that commit fails, the last complete save stands and this store saves no more.
    pub fn spill(&self) -> Result<()> {
        self.write(self.snapshot(), false)
    }

    fn write(&self, Snapshot(mut rows): Snapshot, complete: bool) -> Result<()> {
        ensure!(!self.state().broken, "part of this save has been lost");
        sort_by(&mut rows, |a, b| a.0.cmp(&b.0));
        let damaged = self.state().damaged.clone();
        let spilled = self.state().spilled;
        let write = |database: &mut Database| {
            for (key, row) in &rows {
                database.write(key, row.as_deref(), damaged.contains(key))?;
            }
            if complete { database.commit() } else { Ok(()) }
        };
        let mut written = write(&mut self.database());
        // One damaged page must not stop every save from now on.
        if written.as_ref().is_err_and(Error::is::<Malformed>) && self.database().rebuild().is_ok() && !spilled {
            written = write(&mut self.database());
        }
        {
            let mut state = self.state();
            state.broken = written.is_err() && spilled;
            state.spilled = written.is_ok() && !complete;
        }
        written?;
        if complete && let Some(file) = self.state().rescued.take() {
            // If the file cannot be removed, it no longer matches the world and is not loaded again.
            let _ = std::fs::remove_file(file);
        }
        // The mutex is taken for one row at a time, so that the game's loop is never kept waiting.
        for (key, row) in &rows {
            self.state().note_written(key, row);
        }
        self.state().unsaved.shrink_to_fit();
        Ok(())
    }

    pub(super) fn database(&self) -> MutexGuard<'_, Database> {
        self.database.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn into_database(self) -> Database {
        self.database.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn state(&self) -> MutexGuard<'_, StoreState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl StoreState {
    fn stage(&mut self, key: RecordKey, row: RowBytes) {
        if self.newer.contains_key(&key) {
            return;
        }
        self.unsaved_bytes += memory_size(&row);
        self.unsaved_bytes -= self.unsaved.insert(key, row).as_ref().map_or(0, memory_size);
    }

    fn note_written(&mut self, key: &RecordKey, row: &RowBytes) {
        self.damaged.remove(key);
        if self.unsaved.get(key) == Some(row) {
            self.unsaved.remove(key);
            self.unsaved_bytes -= memory_size(row);
        }
    }
}

fn memory_size(row: &RowBytes) -> usize {
    size_of::<(RecordKey, RowBytes)>() + row.as_ref().map_or(0, |row| row.len())
}
