//! Telling which of the chunks that have been shown a server has saved anew.
//!
//! A file's size and time say whether to look, and a chunk's checksum whether it has changed. The times in a region's
//! own table are too coarse for that, and other programs do not always set them.

use std::fs;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use rustc_hash::FxHashMap;

use crate::exchange::RegionPos;
use crate::space::ColumnPos;

/// The furthest horizon takes in fewer regions than this. Beyond it, the one that was read longest ago is forgotten.
const MAX_REGIONS: usize = 512;
/// Some file systems give two writes this far apart the same time.
const TIME_STEP: Duration = Duration::from_secs(2);
/// A file that was written this lately may be in the middle of a write.
const WRITING_TIME: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, PartialEq)]
pub struct FileStamp {
    modified: SystemTime,
    length: u64,
}

impl FileStamp {
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        Some(Self { modified: metadata.modified().ok()?, length: metadata.len() })
    }

    pub fn is_changing(self) -> bool {
        self.is_newer_than(WRITING_TIME)
    }

    fn is_newer_than(self, age: Duration) -> bool {
        self.modified.elapsed().unwrap_or_else(|ahead| ahead.duration()) < age
    }
}

/// The stamp that a file had when it was last looked at, once a further write would surely change that.
#[derive(Default)]
struct SettledStamp(Option<Option<FileStamp>>);

impl SettledStamp {
    /// Returns whether the file may have changed.
    fn update(&mut self, now: Option<FileStamp>) -> bool {
        let has_changed = self.0 != Some(now);
        self.0 = Some(now).filter(|_| !now.is_some_and(|now| now.is_newer_than(TIME_STEP)));
        has_changed
    }
}

#[derive(Default)]
pub struct Watch(Mutex<WatchedFolder>);

#[derive(Default)]
struct WatchedFolder {
    stamp: SettledStamp,
    regions: FxHashMap<RegionPos, WatchedRegion>,
    reads: u64,
}

#[derive(Default)]
struct WatchedRegion {
    stamp: SettledStamp,
    checksums: FxHashMap<ColumnPos, u32>,
    /// The folder's count of reads when the region was last read.
    last_read: u64,
}

impl Watch {
    /// Notes that a chunk has been read. An earlier checksum stays, since whoever read the chunk then is yet to be told.
    pub fn note(&self, pos: ColumnPos, checksum: u32) {
        let WatchedFolder { regions, reads, .. } = &mut *self.folder();
        *reads += 1;
        let region = regions.entry(RegionPos::of(pos)).or_default();
        region.last_read = *reads;
        region.checksums.entry(pos).or_insert(checksum);
        if regions.len() > MAX_REGIONS {
            let oldest = regions.values().map(|region| region.last_read).min();
            regions.retain(|_, region| Some(region.last_read) != oldest);
        }
    }

    pub fn has_folder_changed(&self, stamp: Option<FileStamp>) -> bool {
        self.folder().stamp.update(stamp)
    }

    /// The chunks whose `checksum` is not what it was. No lock is held while the disk is read.
    pub fn take_changes(
        &self,
        stamp: impl Fn(RegionPos) -> Option<FileStamp>,
        checksum: impl Fn(ColumnPos) -> u32,
    ) -> Vec<ColumnPos> {
        let regions: Vec<RegionPos> = self.folder().regions.keys().copied().collect();
        let mut changes = Vec::new();
        for pos in regions {
            let now = stamp(pos);
            let known = self
                .folder()
                .regions
                .get_mut(&pos)
                .and_then(|region| region.stamp.update(now).then(|| region.checksums.clone()));
            for (column, old) in known.unwrap_or_default() {
                let new = checksum(column);
                if new != old {
                    changes.push(column);
                    self.folder().regions.entry(pos).or_default().checksums.insert(column, new);
                }
            }
        }
        changes
    }

    fn folder(&self) -> MutexGuard<'_, WatchedFolder> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
