//! The regions of a zip that were read last. A zipped file can only be expanded from its start, so each is kept whole.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use anyhow::{Result, anyhow};

use crate::archive::FileTree;

/// The most that one region may expand to. One of natural land takes about 10 MB.
const MAX_REGION_BYTES: u64 = 128 << 20;
/// Regions are dropped beyond the first of these sizes, but for the [`NEEDED`] latest, and beyond the second anyway.
const BUDGETS: [usize; 2] = [32 << 20, 256 << 20];
/// Someone near a corner sees four regions.
const NEEDED: usize = 4;
const MAX_REGIONS: usize = 256;

type Expansion = Arc<OnceLock<Result<SharedBytes, String>>>;

#[derive(Clone)]
pub struct SharedBytes(Arc<Vec<u8>>);

impl AsRef<[u8]> for SharedBytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// The latest is first.
#[derive(Default)]
pub struct ZippedRegions(Mutex<VecDeque<(PathBuf, Expansion)>>);

impl ZippedRegions {
    pub fn get(&self, tree: &FileTree, path: &Path) -> Result<SharedBytes> {
        let expand = || tree.read(path, MAX_REGION_BYTES).map(|bytes| SharedBytes(Arc::new(bytes)));
        let expanded = self.entry(path).get_or_init(|| expand().map_err(|error| format!("{error:#}"))).clone();
        expanded.map_err(|error| anyhow!(error))
    }

    fn entry(&self, path: &Path) -> Expansion {
        let mut regions = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = regions.iter().position(|(known, _)| known.as_os_str() == path.as_os_str());
        let entry = known.and_then(|place| regions.remove(place)).unwrap_or_else(|| (path.to_owned(), Arc::default()));
        let mut total = 0;
        let fitting = regions.iter().zip(1..MAX_REGIONS).take_while(|((_, expansion), place)| {
            total += expansion.get().into_iter().flatten().map(|bytes| bytes.0.len()).sum::<usize>();
            total <= BUDGETS[usize::from(*place < NEEDED)]
        });
        let kept = fitting.count();
        regions.truncate(kept);
        let expansion = Arc::clone(&entry.1);
        regions.push_front(entry);
        expansion
    }
}
