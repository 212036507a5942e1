//! The folder of worlds. Each world is a folder in it, so that making, renaming and deleting one are each one step.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail, ensure};
use etcetera::BaseStrategy;
use tempfile::TempDir;

use super::database::Database;
use super::lock::Lock;
use super::name::SCREENSHOTS;
use super::{Findings, Key, Listing, Origin, Store, WorldName, check, repair};
use crate::content::{Content, Pack};
use crate::disk;

const DATABASE: &str = "world.sqlite";
/// Whoever writes the world holds a lock on this file.
const LOCK: &str = "lock";
/// An empty file whose time is when the world was last played.
const PLAYED: &str = "played";
/// Beside the worlds: the name of the one that was played last, which no wrong clock can change.
const LAST_PLAYED: &str = ".last-played";

/// Where worlds are kept, and the packs that those opened through it are given. The folder need not exist.
#[derive(Clone)]
pub struct Saves {
    folder: PathBuf,
    pub packs: Vec<Pack>,
}

impl Saves {
    /// `folder`, or else `tuxel/saves` in the platform's data folder.
    pub fn locate(folder: Option<PathBuf>, packs: Vec<Pack>) -> Result<Self> {
        let folder = match folder {
            Some(folder) => std::path::absolute(folder).context("the saves folder cannot be used")?,
            None => etcetera::choose_base_strategy()
                .context("cannot find the data folder; name one with --saves")?
                .data_dir()
                .join("tuxel")
                .join("saves"),
        };
        Ok(Self { folder, packs })
    }

    /// The same folder, whose worlds are opened with their own packs alone.
    pub fn without_packs(&self) -> Self {
        Self { folder: self.folder.clone(), packs: Vec::new() }
    }

    /// What a new world would have.
    pub fn content(&self) -> Result<&'static Content> {
        Content::with_packs(&self.packs)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn screenshots(&self) -> PathBuf {
        self.folder.join(SCREENSHOTS)
    }

    /// In the order of their names. It opens none of them.
    pub fn list(&self) -> Result<Vec<Listing>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.with_context(|| format!("cannot list the worlds in {}", self.folder.display()))?,
        };
        let listing = |entry: fs::DirEntry| {
            let name = entry.file_name().to_str()?.parse().ok()?;
            let database = fs::metadata(entry.path().join(DATABASE)).ok().filter(fs::Metadata::is_file)?;
            let played = fs::metadata(entry.path().join(PLAYED)).and_then(|file| file.modified()).ok();
            Some(Listing { name, played, changed: database.modified().ok() })
        };
        let mut worlds: Vec<Listing> = entries.flatten().filter_map(listing).collect();
        worlds.sort_by_cached_key(|world| (world.name.as_str().to_lowercase(), world.name.clone()));
        Ok(worlds)
    }

    /// The world that was played last or, if none ever was, changed last.
    pub fn latest(&self) -> Result<Option<WorldName>> {
        // A time in the future says nothing, except among others of its kind.
        let past = |time: Option<SystemTime>| time.filter(|time| time.elapsed().is_ok());
        let recency = |Listing { name, played, changed }: &Listing| {
            (self.is_last_played(name), past(*played), *played, past(*changed), *changed)
        };
        Ok(self.list()?.into_iter().max_by_key(recency).map(|world| world.name))
    }

    /// Makes it the one that [`Self::latest`] gives. On a read-only disk it does nothing.
    pub fn note_played(&self, name: &str) {
        if let Ok(name) = self.existing(name) {
            let _ = File::create(self.path(&name).join(PLAYED)).and_then(|file| file.set_modified(SystemTime::now()));
            if !self.is_last_played(&name) {
                self.set_last_played(Some(&name));
            }
        }
    }

    fn is_last_played(&self, name: &WorldName) -> bool {
        fs::read(self.folder.join(LAST_PLAYED)).is_ok_and(|noted| noted == name.as_str().as_bytes())
    }

    /// If it cannot be written, as on a full disk, the times decide.
    fn set_last_played(&self, name: Option<&WorldName>) {
        let note = self.folder.join(LAST_PLAYED);
        if name.is_none_or(|name| disk::replace(&note, name.as_str().as_bytes()).is_err()) {
            let _ = fs::remove_file(note);
        }
    }

    /// The world of that name, as it is spelled on the disk. Letter case is ignored on every file system.
    pub fn find(&self, name: &str) -> Result<Option<WorldName>> {
        let name: WorldName = name.parse()?;
        let alike = self.list()?.into_iter().map(|world| world.name).filter(|known| known.is_like(&name));
        Ok(alike.max_by_key(|known| *known == name))
    }

    pub fn existing(&self, name: &str) -> Result<WorldName> {
        self.find(name)?.with_context(|| format!("there is no world {name:?} in {}", self.folder.display()))
    }

    /// Makes a world of what has been saved in a [temporary](Store::temporary) store. It appears whole or not at all.
    pub fn adopt(&self, name: &str, store: &Store) -> Result<WorldName> {
        self.publish(name, &store.database())
    }

    /// For the one writer that a world may have. Changes that were [rescued](Store::rescue) are among the unsaved ones.
    pub fn open(&self, name: &WorldName) -> Result<Store> {
        let store = self.open_locked(name)?;
        store.take_in_rescue()?;
        Ok(store)
    }

    fn open_locked(&self, name: &WorldName) -> Result<Store> {
        let lock = self.lock(name)?;
        Ok(Store::new(Database::open(&self.path(name).join(DATABASE))?, Some(lock)))
    }

    /// The latest save and any rescued changes, which stay as they are for this reader whatever a writer does meanwhile.
    pub fn open_read_only(&self, name: &WorldName) -> Result<Store> {
        let store = self.open_last_save(name)?;
        store.take_in_rescue()?;
        Ok(store)
    }

    /// The same, without a search for rescued changes.
    pub(super) fn open_last_save(&self, name: &WorldName) -> Result<Store> {
        let database = Database::open(&self.path(name).join(DATABASE))?;
        database.freeze()?;
        Ok(Store::new(database, None))
    }

    pub fn check(&self, name: &str) -> Result<Findings> {
        let name = self.existing(name)?;
        let store = self.open_read_only(&name).with_context(|| format!("cannot read the world \"{name}\""))?;
        Ok(check::examine(&store))
    }

    /// Returns a line for each thing that it did.
    pub fn repair(&self, name: &str) -> Result<Vec<String>> {
        let name = self.existing(name)?;
        let repaired = self.open_locked(&name).and_then(|store| repair::repair(&store));
        repaired.with_context(|| format!("cannot repair the world \"{name}\""))
    }

    /// Copies the latest save as another world. If the structure of the file is damaged, the copy's is sound, and
    /// has the rows that can be had; then it returns false.
    pub fn backup(&self, name: &str, copy: &str) -> Result<bool> {
        let name = self.existing(name)?;
        let open = || self.open_read_only(&name).and_then(|store| store.require::<Origin>(&Key::Origin).map(|_| store));
        let source = open().with_context(|| format!("cannot read the world \"{name}\""))?;
        let (rescued, source) = (source.snapshot(), source.into_database());
        let is_sound = source.faults().is_empty();
        if is_sound {
            self.publish(copy, &source)?;
        } else {
            let salvaged = Database::temporary()?;
            source.salvage_into(&salvaged)?;
            self.publish(copy, &salvaged)?;
        }
        self.open_locked(&self.existing(copy)?)?.commit(rescued)?;
        Ok(is_sound)
    }

    /// A world that is open for writing cannot be renamed.
    pub fn rename(&self, name: &str, to: &str) -> Result<WorldName> {
        let name = self.existing(name)?;
        let spelled: WorldName = to.parse()?;
        let to = if spelled.is_like(&name) { spelled } else { self.vacant(to)? };
        self.move_world(&name, &self.path(&to)).with_context(|| format!("cannot rename the world \"{name}\""))?;
        if self.is_last_played(&name) {
            self.set_last_played(Some(&to));
        }
        Ok(to)
    }

    /// A world that is open for writing cannot be deleted.
    pub fn delete(&self, name: &str) -> Result<()> {
        let name = self.existing(name)?;
        let delete = || {
            let bin = self.hidden_folder()?;
            self.move_world(&name, &bin.path().join("world"))?;
            if self.is_last_played(&name) {
                self.set_last_played(None);
            }
            anyhow::Ok(bin.close()?)
        };
        delete().with_context(|| format!("cannot delete the world \"{name}\""))
    }

    fn move_world(&self, name: &WorldName, to: &Path) -> Result<()> {
        // Windows moves no folder that has a file open, which keeps a writer's world in place just as well.
        let _lock = Some(self.lock(name)?).filter(|_| !cfg!(windows));
        Ok(fs::rename(self.path(name), to)?)
    }

    /// Copies a database into a hidden folder, and then gives that folder its name.
    fn publish(&self, name: &str, database: &Database) -> Result<WorldName> {
        let name = self.vacant(name)?;
        let publish = || {
            let hidden = self.hidden_folder()?;
            let draft = hidden.path().join("world");
            fs::create_dir(&draft)?;
            File::create(draft.join(LOCK))?;
            database.copy_to(&draft.join(DATABASE))?;
            disk::flush_folder_of(&draft.join(DATABASE));
            fs::rename(&draft, self.path(&name))?;
            disk::flush_folder_of(&self.path(&name));
            anyhow::Ok(())
        };
        publish().with_context(|| format!("cannot create the world \"{name}\" in {}", self.folder.display()))?;
        Ok(name)
    }

    /// Fails unless a new world can have that name.
    pub fn vacant(&self, name: &str) -> Result<WorldName> {
        if let Some(taken) = self.find(name)? {
            bail!("there is already a world \"{taken}\"");
        }
        let name = name.parse()?;
        let path = self.path(&name);
        ensure!(path.symlink_metadata().is_err(), "{} is in the way: it is not a world", path.display());
        Ok(name)
    }

    fn hidden_folder(&self) -> Result<TempDir> {
        fs::create_dir_all(&self.folder)?;
        Ok(tempfile::Builder::new().prefix(".unfinished-").tempdir_in(&self.folder)?)
    }

    fn lock(&self, name: &WorldName) -> Result<Lock> {
        Lock::take(&self.path(name).join(LOCK))
    }

    fn path(&self, name: &WorldName) -> PathBuf {
        self.folder.join(name.as_str())
    }
}
