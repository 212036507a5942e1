//! Reading and writing a world's packs, and the era of each region of its land.

use std::collections::BTreeSet;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::key::Table;
use super::records::PackRecord;
use super::{DamagedRecord, Era, PackList, RecordKey, Store};
use crate::content::Pack;
use crate::space::{ColumnPos, DimensionId};

/// Chunks along the side of a region.
const REGION_WIDTH: i32 = 32;

/// The most packs, and the most eras, that a world may have at once. Each era's data is loaded with the world.
pub const MAX_PACKS: usize = 256;
pub const MAX_ERAS: usize = 64;

impl RecordKey {
    pub fn region_of(dimension: DimensionId, chunk: ColumnPos) -> Self {
        Self::Region(dimension, chunk.x.div_euclid(REGION_WIDTH), chunk.z.div_euclid(REGION_WIDTH))
    }
}

impl Store {
    pub fn pack_list(&self) -> Result<PackList> {
        let list = match self.read_record::<PackList>(&RecordKey::PackList).map_err(|damage| anyhow!("{damage}"))? {
            Some(list) => list,
            None if self.pack_numbers().is_empty() => PackList::default(),
            None => bail!("the list of its packs is missing"),
        };
        let is_possible = list.past.values().chain([&list.packs]).all(|packs| packs.len() <= MAX_PACKS)
            && list.past.len() < MAX_ERAS
            && list.era.0 < u32::MAX
            && list.numbers().last() < Some(&(u64::MAX / 2));
        ensure!(is_possible, "the list of its packs is damaged: it is over the limits");
        Ok(list)
    }

    pub fn put_pack_list(&self, list: &PackList) {
        self.put_record(RecordKey::PackList, list);
    }

    pub fn pack(&self, number: u64) -> Result<Pack, DamagedRecord> {
        let key = RecordKey::Pack(number);
        let record = self.read_record::<PackRecord>(&key)?;
        record.context("it is missing").and_then(PackRecord::restore).map_err(|cause| DamagedRecord { key, cause })
    }

    pub fn put_pack(&self, number: u64, pack: &Pack) {
        self.put_record(RecordKey::Pack(number), &PackRecord::of(pack));
    }

    /// The numbers of the packs in the last save.
    pub(super) fn pack_numbers(&self) -> BTreeSet<u64> {
        self.database().names(Table::Packs).iter().filter_map(|name| name.parse().ok()).collect()
    }

    /// The era in which a region was first seen. A region that has no era yet is given `present`.
    pub fn era_of_region(&self, region: &RecordKey, present: Era) -> Era {
        match self.read_record(region) {
            Ok(Some(era)) => return era,
            Ok(None) => {}
            Err(damage) => self.note_damage(damage),
        }
        self.put_record(region.clone(), &present);
        present
    }

    /// The era in which a region was first seen, or `None` if it has not been.
    pub fn known_era(&self, region: &RecordKey) -> Option<Era> {
        self.read_record(region).ok()?
    }

    /// The eras in which at least one region was first seen.
    pub fn eras_with_land(&self) -> BTreeSet<Era> {
        let saved = self
            .database()
            .names(Table::Regions)
            .into_iter()
            .filter_map(|name| RecordKey::of_row(Table::Regions, &name));
        let unsaved =
            self.snapshot().0.into_iter().map(|(key, _)| key).filter(|key| matches!(key, RecordKey::Region(..)));
        saved.chain(unsaved).filter_map(|region| self.read_record(&region).ok()?).collect()
    }

    /// The positions of the `count` chunks that were changed first.
    pub fn oldest_chunks(&self, count: usize) -> Vec<ColumnPos> {
        let mut chunks = Vec::new();
        for name in self.database().oldest_names(Table::Chunks, count) {
            if let Some(RecordKey::Chunk(DimensionId::Overworld, pos)) = RecordKey::of_row(Table::Chunks, &name) {
                chunks.push(pos);
            }
        }
        chunks
    }
}
