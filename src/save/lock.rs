//! The lock that keeps a second writer out of a world.

use std::fs::{File, TryLockError};
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::disk;

/// A lock on a file. The operating system releases the lock however the process ends.
pub(super) struct Lock(File);

impl Lock {
    pub fn take(path: &Path) -> Result<Self> {
        // A file that can only be read can be locked too.
        let file = disk::open_for_locking(path).or_else(|error| File::open(path).or(Err(error)));
        let file = file.with_context(|| format!("cannot open {}", path.display()))?;
        match file.try_lock() {
            Ok(()) => Ok(Self(file)),
            Err(TryLockError::WouldBlock) => bail!("it is in use: a game or a command already has it open"),
            Err(TryLockError::Error(error)) => Err(error).with_context(|| format!("cannot lock {}", path.display())),
        }
    }
}

impl Drop for Lock {
    /// Unlocks explicitly. Closing the file is not enough, since a process that has just been forked shares the file.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}
