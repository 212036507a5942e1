//! A world's copies of its packs, and which of them made which land.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::{named, text};
use crate::content::{Pack, PackFile};
use crate::save::envelope::Record;

/// A period in which a world's packs generated the same land. A region's row holds the era in which the region was
/// first seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Era(pub u32);

impl Record for Era {
    const VERSION: u8 = 1;
}

/// The packs of a world, now and in earlier eras. Packs are given by the numbers of their rows, in the order in which
/// they are laid over the game's own data. The default value describes a world of format 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PackList {
    pub packs: Vec<u64>,
    /// The present era.
    pub era: Era,
    /// The packs of each earlier era that has land.
    pub past: BTreeMap<Era, Vec<u64>>,
    /// Whether the world records the era of each region of the overworld. If not, any of it may have been seen, so all
    /// of it belongs to the first era, and the other dimensions begin with the second.
    pub records_regions: bool,
    /// In a world that records no regions: the lower-case names of the packs for which it has been decided whether they
    /// generated the first era's land.
    pub judged: BTreeSet<String>,
}

impl Record for PackList {
    const VERSION: u8 = 1;
}

impl PackList {
    /// The numbers of the packs in use, now or by an earlier era.
    pub fn numbers(&self) -> BTreeSet<u64> {
        self.past.values().flatten().chain(&self.packs).copied().collect()
    }
}

#[derive(Serialize, Deserialize)]
pub struct PackRecord {
    name: String,
    /// The kind, the name and the text of each file.
    files: Vec<(String, String, String)>,
}

impl Record for PackRecord {
    const VERSION: u8 = 1;
}

impl PackRecord {
    pub fn of(pack: &Pack) -> Self {
        let file = |file: &PackFile| (<&str>::from(file.kind).to_owned(), file.name.clone(), file.text.clone());
        Self { name: pack.name.clone(), files: pack.files.iter().map(file).collect() }
    }

    pub fn restore(self) -> Result<Pack> {
        let bytes: usize = self.files.iter().map(|(_, _, text)| text.len()).sum();
        ensure!(bytes as u64 <= Pack::MAX_BYTES, "it is over the limit of a pack's size");
        let file = |(kind, name, contents): (String, _, _)| {
            Ok(PackFile { kind: named(&kind)?, name: text(name)?, text: contents })
        };
        let name = text(self.name)?;
        Ok(Pack { folder: name.clone().into(), name, files: self.files.into_iter().map(file).collect::<Result<_>>()? })
    }
}
