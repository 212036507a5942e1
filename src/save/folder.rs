//! The folder of worlds. Each world is a folder in it, so that making, renaming and deleting one are each one step.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use etcetera::BaseStrategy;

use super::database::Database;
use super::hidden_folder::HiddenFolder;
use super::last_played::PLAYED;
use super::lock::Lock;
use super::name::SCREENSHOTS;
use super::{CheckReport, Members, Origin, RecordKey, Store, WorldListing, WorldName, check, repair, rescue};
use crate::content::{Content, Pack};
use crate::disk;
use crate::sorting::sort_by_key;

const DATABASE: &str = "world.sqlite";
/// Whoever writes the world holds a lock on this file.
const LOCK: &str = "lock";
/// The folder beside the worlds that holds who has joined each Minecraft world or build that has been served.
const VIEWED: &str = ".viewed";

/// The folder that worlds are kept in, which need not exist, and the packs to add to each world that is opened.
#[derive(Clone)]
pub struct Saves {
    folder: PathBuf,
    pub packs: Vec<Pack>,
}

impl Saves {
    /// Uses `folder`, or else `tuxel/saves` in the platform's data folder.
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

    /// The content that a new world would have: the game's own, plus the packs.
    pub fn content(&self) -> Result<&'static Content> {
        Content::with_packs(&self.packs)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn screenshots(&self) -> PathBuf {
        self.folder.join(SCREENSHOTS)
    }

    /// Lists the worlds in the order of their names, without opening any.
    pub fn list(&self) -> Result<Vec<WorldListing>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.with_context(|| format!("cannot list the worlds in {}", self.folder.display()))?,
        };
        let listing = |entry: fs::DirEntry| {
            let name = entry.file_name().to_str()?.parse().ok()?;
            let database = fs::metadata(entry.path().join(DATABASE)).ok().filter(fs::Metadata::is_file)?;
            let played = fs::metadata(entry.path().join(PLAYED)).and_then(|file| file.modified()).ok();
            Some(WorldListing { name, played, changed: database.modified().ok() })
        };
        let mut worlds: Vec<WorldListing> = entries.flatten().filter_map(listing).collect();
        sort_by_key(&mut worlds, |world| (world.name.as_str().to_lowercase(), world.name.clone()));
        Ok(worlds)
    }

    /// The world of that name, as it is spelled on the disk. Letter case is ignored on every file system.
    pub fn find(&self, name: &str) -> Result<Option<WorldName>> {
        let name: WorldName = name.parse()?;
        let alike = self.list()?.into_iter().map(|world| world.name).filter(|known| known.eq_ignore_case(&name));
        Ok(alike.max_by_key(|known| *known == name))
    }

    pub fn existing(&self, name: &str) -> Result<WorldName> {
        self.find(name)?.with_context(|| format!("there is no world {name:?} in {}", self.folder.display()))
    }

    /// Creates a world from what has been saved in a [temporary](Store::temporary) store. The world appears whole or
    /// not at all.
    pub fn create_from(&self, name: &str, store: &Store) -> Result<WorldName> {
        self.publish(name, &store.database())
    }

    /// Opens a world for its one writer. Any [rescued](Store::rescue) changes are loaded as unsaved changes.
    pub fn open(&self, name: &WorldName) -> Result<Store> {
        HiddenFolder::remove_abandoned(&self.folder);
        let store = self.open_locked(name)?;
        store.load_rescue()?;
        Ok(store)
    }

    /// Opens the store of the members of a Minecraft world or a build that is served from `path`. It has no other record.
    pub fn open_members_of(&self, path: &Path) -> Result<Store> {
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let name = format!("{:08x}", crc32fast::hash(path.as_os_str().as_encoded_bytes()));
        let viewed = Self { folder: self.folder.join(VIEWED), packs: Vec::new() };
        if viewed.find(&name)?.is_none() {
            let store = Store::in_memory()?;
            store.put_members(&Members::default());
            store.commit(store.snapshot())?;
            viewed.create_from(&name, &store)?;
        }
        viewed.open_locked(&name.parse()?)
    }

    fn open_locked(&self, name: &WorldName) -> Result<Store> {
        let lock = self.lock(name)?;
        Ok(Store::new(Database::open(&self.path(name).join(DATABASE))?, Some(lock)))
    }

    /// Opens the latest save and any rescued changes for reading. The reader sees nothing that a writer saves later.
    pub fn open_read_only(&self, name: &WorldName) -> Result<Store> {
        let store = self.open_last_save(name)?;
        store.load_rescue()?;
        Ok(store)
    }

    /// Like [`Self::open_read_only`], but does not look for rescued changes.
    pub(super) fn open_last_save(&self, name: &WorldName) -> Result<Store> {
        let database = Database::open(&self.path(name).join(DATABASE))?;
        database.freeze()?;
        Ok(Store::new(database, None))
    }

    pub fn check(&self, name: &str) -> Result<CheckReport> {
        let name = self.existing(name)?;
        let store = self.open_read_only(&name).with_context(|| format!("cannot read the world \"{name}\""))?;
        Ok(check::check_world(&store))
    }

    /// Repairs a world, and returns a line that describes each repair.
    pub fn repair(&self, name: &str) -> Result<Vec<String>> {
        let name = self.existing(name)?;
        let repaired = self.open_locked(&name).and_then(|store| repair::repair(&store));
        repaired.with_context(|| format!("cannot repair the world \"{name}\""))
    }

    /// Copies the latest save as another world, and returns whether the original file's structure is sound. If not, the
    /// copy has a sound structure and the rows that could be read.
    pub fn backup(&self, name: &str, copy: &str) -> Result<bool> {
        let name = self.existing(name)?;
        let open =
            || self.open_read_only(&name).and_then(|store| store.require::<Origin>(&RecordKey::Origin).map(|_| store));
        let source = open().with_context(|| format!("cannot read the world \"{name}\""))?;
        let rescued = source.snapshot();
        let source = source.into_database();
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

    /// Renames a world. Fails if the world is open for writing.
    pub fn rename(&self, name: &str, to: &str) -> Result<WorldName> {
        let name = self.existing(name)?;
        let spelled: WorldName = to.parse()?;
        let to = if spelled.eq_ignore_case(&name) { spelled } else { self.available_name(to)? };
        let rename = || {
            self.move_world(&name, &self.path(&to))?;
            // Where letter case is ignored, a change of case alone may do nothing. Then it takes two steps, by way of a
            // name under which the world is still listed.
            if self.existing(to.as_str())? != to {
                let stopover = self.available_name(&format!("renaming {}", std::process::id()))?;
                self.move_world(&name, &self.path(&stopover))?;
                self.move_world(&stopover, &self.path(&to))?;
            }
            anyhow::Ok(())
        };
        rename().with_context(|| format!("cannot rename the world \"{name}\""))?;
        if self.is_last_played(&name) {
            self.set_last_played(Some(&to));
        }
        Ok(to)
    }

    /// Deletes a world. Fails if the world is open for writing.
    pub fn delete(&self, name: &str) -> Result<()> {
        let name = self.existing(name)?;
        let delete = || {
            let (bin, folder) = (HiddenFolder::new(&self.folder)?, fs::canonicalize(self.path(&name))?);
            self.move_world(&name, &bin.world())?;
            rescue::remove_files(&folder);
            if self.is_last_played(&name) {
                self.set_last_played(None);
            }
            bin.remove()
        };
        delete().with_context(|| format!("cannot delete the world \"{name}\""))
    }

    fn move_world(&self, name: &WorldName, to: &Path) -> Result<()> {
        let lock = self.lock(name)?;
        // Windows moves no folder that has an open file, so the lock is released there. A writer's own open files then
        // keep its world in place.
        if cfg!(windows) {
            drop(lock);
        }
        Ok(disk::rename(&self.path(name), to)?)
    }

    /// Copies a database into a hidden folder, and then gives that folder its name.
    fn publish(&self, name: &str, database: &Database) -> Result<WorldName> {
        let name = self.available_name(name)?;
        let publish = || {
            let hidden = HiddenFolder::new(&self.folder)?;
            let draft = hidden.world();
            fs::create_dir(&draft)?;
            File::create(draft.join(LOCK))?;
            database.copy_to(&draft.join(DATABASE))?;
            disk::flush_folder_of(&draft.join(DATABASE));
            disk::rename(&draft, &self.path(&name))?;
            disk::flush_folder_of(&self.path(&name));
            anyhow::Ok(())
        };
        publish().with_context(|| format!("cannot create the world \"{name}\" in {}", self.folder.display()))?;
        Ok(name)
    }

    /// Parses `name`, and fails unless a new world can have that name.
    pub fn available_name(&self, name: &str) -> Result<WorldName> {
        if let Some(taken) = self.find(name)? {
            bail!("there is already a world \"{taken}\"");
        }
        let name = name.parse()?;
        let path = self.path(&name);
        ensure!(path.symlink_metadata().is_err(), "{} is in the way: it is not a world", path.display());
        Ok(name)
    }

    fn lock(&self, name: &WorldName) -> Result<Lock> {
        Lock::take(&self.path(name).join(LOCK))
    }

    pub(super) fn path(&self, name: &WorldName) -> PathBuf {
        self.folder.join(name.as_str())
    }
}
