//! Rescue files, which hold changes that could not be saved when the game had to end. A rescue file is small and goes
//! on any disk that has room. The world loads the file when it is next opened.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};

use super::{RecordKey, Snapshot, Store, envelope};
use crate::disk;

const PREFIX: &str = "tuxel-unsaved-";
const EXTENSION: &str = "rescue";
const VERSION: u8 = 1;

/// A file is its version, a header, an [`Entry`] for each row, and the CRC-32 of all that.
#[derive(Serialize, Deserialize)]
struct Header {
    /// The world's folder when the file was written.
    folder: String,
    /// The rows `origin` and `level` of the save that the changes apply to.
    origin: Option<Vec<u8>>,
    level: Option<Vec<u8>>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    table: String,
    name: String,
    /// `None` for a row that is to be deleted.
    row: Option<Vec<u8>>,
}

impl Store {
    /// Writes all unsaved changes to a rescue file in the first folder that takes it, and returns the file's path.
    pub fn rescue(&self) -> Result<PathBuf> {
        let world = self.world_folder.as_ref().context("it has no file")?;
        let bytes = encode(&self.rescue_header(world)?, self.snapshot());
        let mut failures = Vec::new();
        for folder in rescue_folders(world) {
            match write(&folder, world, &bytes) {
                Ok(file) => {
                    // The new file includes all changes of the previous rescue file.
                    if let Some(previous) = self.rescued_from() {
                        let _ = fs::remove_file(previous);
                    }
                    return Ok(file);
                }
                Err(error) => failures.push(format!("{} ({})", folder.display(), error.root_cause())),
            }
        }
        bail!("no disk would take the changes: tried {}", failures.join(", "))
    }

    /// Loads the changes that [`Self::rescue`] wrote on top of the present save, if there are any. Notes each file
    /// whose changes are for an earlier save.
    pub(super) fn load_rescue(&self) -> Result<()> {
        let Some(world) = &self.world_folder else { return Ok(()) };
        let Ok(own) = self.rescue_header(world) else { return Ok(()) };
        for file in rescue_files(world) {
            let (header, changes) = match (read(&file), is_of_folder(&file, world)) {
                (Ok(contents), true) => contents,
                // The world has been moved or renamed since.
                (Ok((header, changes)), false)
                    if header.origin == own.origin && !Path::new(&header.folder).exists() =>
                {
                    (header, changes)
                }
                (_, false) => continue,
                (Err(cause), true) => {
                    let file = file.display();
                    return Err(cause.context(format!(
                        "cannot read its unsaved changes in {file}; move that away to go on without them"
                    )));
                }
            };
            if header.origin == own.origin && header.level == own.level && self.rescued_from().is_none() {
                self.restage(changes, file);
            } else {
                self.note_outdated_rescue(file);
            }
        }
        Ok(())
    }

    fn rescue_header(&self, world: &Path) -> Result<Header> {
        let database = self.database();
        Ok(Header {
            folder: world.to_string_lossy().into_owned(),
            origin: database.read(&RecordKey::Origin)?,
            level: database.read(&RecordKey::Level)?,
        })
    }
}

/// Removes the rescue files of the world that was in the folder `world`, so that no later world takes them for its own.
pub(super) fn remove_files(world: &Path) {
    for file in rescue_files(world).into_iter().filter(|file| is_of_folder(file, world)) {
        let _ = fs::remove_file(file);
    }
}

/// The folders that may hold a rescue file. Folders that outlast a restart of the computer come first.
fn rescue_folders(world: &Path) -> Vec<PathBuf> {
    let data = etcetera::choose_base_strategy().ok().map(|folders| folders.data_dir().join("tuxel"));
    let lasting = cfg!(unix).then(|| PathBuf::from("/var/tmp"));
    let mut folders: Vec<_> =
        [Some(world.to_owned()), data, lasting, Some(std::env::temp_dir())].into_iter().flatten().collect();
    folders.dedup();
    folders
}

/// The rescue files in the world's own folder, and this user's elsewhere. Other users can put files there too.
fn rescue_files(world: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for folder in rescue_folders(world) {
        for file in fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
            let is_rescue = file.extension().is_some_and(|extension| extension == EXTENSION) && file.is_file();
            if is_rescue && (folder == world || name_starts_with(&file, PREFIX) && disk::is_own(&file)) {
                files.push(file);
            }
        }
    }
    files
}

/// Whether a rescue file lies in the folder `world`, or was written for the world in that folder.
fn is_of_folder(file: &Path, world: &Path) -> bool {
    file.parent() == Some(world) || name_starts_with(file, &name_prefix(world))
}

/// The start of the names of the rescue files of the world in the folder `world`.
fn name_prefix(world: &Path) -> String {
    format!("{PREFIX}{:08x}-", crc32fast::hash(world.as_os_str().as_encoded_bytes()))
}

fn name_starts_with(file: &Path, prefix: &str) -> bool {
    file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(prefix.as_bytes()))
}

fn encode(header: &Header, Snapshot(rows): Snapshot) -> Vec<u8> {
    let mut bytes = vec![VERSION];
    bytes.extend(envelope::encode(header));
    for (key, row) in rows {
        let (table, name) = key.row();
        bytes.extend(envelope::encode(&Entry { table: table.to_string(), name, row: row.as_deref().map(Vec::from) }));
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// Writes a rescue file, which appears whole or not at all and which only its owner can read.
fn write(folder: &Path, world: &Path, bytes: &[u8]) -> Result<PathBuf> {
    if folder != world {
        fs::create_dir_all(folder)?;
    }
    let mut draft = tempfile::Builder::new().prefix(&name_prefix(world)).tempfile_in(folder)?;
    draft.as_file_mut().write_all(bytes)?;
    disk::flush(draft.as_file())?;
    let file = draft.path().with_extension(EXTENSION);
    draft.persist(&file)?;
    disk::flush_folder_of(&file);
    Ok(file)
}

fn read(file: &Path) -> Result<(Header, Snapshot)> {
    let bytes = fs::read(file)?;
    let checked = bytes.split_last_chunk().filter(|&(body, &sum)| crc32fast::hash(body) == u32::from_le_bytes(sum));
    let (&version, mut rest) = checked.and_then(|(body, _)| body.split_first()).context("it is damaged")?;
    ensure!(version == VERSION, "it is of version {version}");
    let header = envelope::decode_next(&mut rest)?;
    let mut rows = Vec::new();
    while !rest.is_empty() {
        let Entry { table, name, row } = envelope::decode_next(&mut rest)?;
        rows.push((RecordKey::parse(&table, &name).context("it is damaged")?, row.map(Into::into)));
    }
    Ok((header, Snapshot(rows)))
}
