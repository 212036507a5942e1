//! Where a world is while it is being created or deleted, so that it appears and vanishes whole.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tempfile::TempDir;

use super::lock::Lock;

const PREFIX: &str = ".unfinished-";
const LOCK: &str = "lock";
const WORLD: &str = "world";

/// Dropping it removes the folder.
pub(super) struct HiddenFolder {
    lock: Lock,
    folder: TempDir,
}

impl HiddenFolder {
    /// Makes one among the saves, and removes any that a killed process has left there.
    pub fn new(saves: &Path) -> Result<Self> {
        fs::create_dir_all(saves)?;
        for entry in fs::read_dir(saves)?.flatten() {
            // The lock is taken before the world is put in, so a world with a free lock is nobody's.
            let path = entry.path();
            let has_parts = || path.join(WORLD).is_dir() && path.join(LOCK).is_file();
            if entry.file_name().to_string_lossy().starts_with(PREFIX)
                && has_parts()
                && Lock::take(&path.join(LOCK)).is_ok()
            {
                let _ = fs::remove_dir_all(path);
            }
        }
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(saves)?;
        Ok(Self { lock: Lock::take(&folder.path().join(LOCK))?, folder })
    }

    /// The path for the world's own folder.
    pub fn world(&self) -> PathBuf {
        self.folder.path().join(WORLD)
    }

    pub fn remove(self) -> Result<()> {
        fs::remove_dir_all(self.world())?;
        drop(self.lock);
        Ok(self.folder.close()?)
    }
}
