//! Where a world is while it is being created or deleted, so that it appears and vanishes whole.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tempfile::TempDir;

use super::lock::Lock;

const PREFIX: &str = ".unfinished-";
const LOCK: &str = "lock";
const WORLD: &str = "world";
/// How often a new folder is made again, after another program has taken it for an abandoned one.
const RETRIES: u32 = 8;

/// Dropping it removes the folder.
pub(super) struct HiddenFolder {
    lock: Lock,
    folder: TempDir,
}

impl HiddenFolder {
    /// Makes one among the saves.
    pub fn new(saves: &Path) -> Result<Self> {
        fs::create_dir_all(saves)?;
        Self::remove_abandoned(saves);
        let mut retries = 0;
        loop {
            // Until it is locked, the folder looks like one that a kill has left.
            let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(saves)?;
            let path = folder.path().join(LOCK);
            match Lock::take(&path).and_then(|lock| Ok(fs::metadata(&path).map(|_| lock)?)) {
                Ok(lock) => return Ok(Self { lock, folder }),
                Err(error) if retries == RETRIES => return Err(error),
                Err(_) => retries += 1,
            }
        }
    }

    /// Removes the hidden folders that killed programs have left among the saves: those that nobody has locked.
    pub fn remove_abandoned(saves: &Path) {
        for entry in fs::read_dir(saves).into_iter().flatten().flatten() {
            if entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
                && entry.file_type().is_ok_and(|kind| kind.is_dir())
                && let Ok(lock) = Lock::take(&entry.path().join(LOCK))
            {
                let _ = fs::remove_dir_all(entry.path());
                // Windows may keep a deleted file, and so its folder, until the file is closed.
                drop(lock);
                let _ = fs::remove_dir(entry.path());
            }
        }
    }

    /// The path for the world's own folder.
    pub fn world(&self) -> PathBuf {
        self.folder.path().join(WORLD)
    }

    /// Unlike dropping the folder, this fails if the world in it cannot be removed.
    pub fn remove(self) -> Result<()> {
        fs::remove_dir_all(self.world())?;
        drop(self.lock);
        Ok(())
    }
}
