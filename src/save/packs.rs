//! Reading and writing a world's packs, and the era of each region of its land.

use std::collections::BTreeSet;

use anyhow::{Context, Result, anyhow, ensure};

use super::key::Table;
use super::records::PackRecord;
use super::{Damage, Era, Key, PackList, Store};
use crate::content::Pack;
use crate::space::ChunkPos;

/// Chunks along the side of a region.
const REGION_WIDTH: i32 = 32;

/// Those that a world may have at once, and its eras. Each era's data is loaded with the world.
pub const MAX_PACKS: usize = 256;
pub const MAX_ERAS: usize = 64;

impl Key {
    pub fn region_of(chunk: ChunkPos) -> Self {
        Self::Region(chunk.x.div_euclid(REGION_WIDTH), chunk.z.div_euclid(REGION_WIDTH))
    }
}

impl Store {
    pub fn pack_list(&self) -> Result<PackList> {
        let list = match self.read_record::<PackList>(&Key::PackList).map_err(|damage| anyhow!("{damage}"))? {
            Some(list) => list,
            None => {
                self.pack_numbers().is_empty().then(PackList::default).context("the list of its packs is missing")?
            }
        };
        let is_possible = list.past.values().chain([&list.packs]).all(|packs| packs.len() <= MAX_PACKS)
            && list.past.len() < MAX_ERAS
            && list.era.0 < u32::MAX
            && list.numbers().last() < Some(&(u64::MAX / 2));
        ensure!(is_possible, "the list of its packs is damaged: it is over the limits");
        Ok(list)
    }

    pub fn put_pack_list(&self, list: &PackList) {
        self.put_record(Key::PackList, list);
    }

    pub fn pack(&self, number: u64) -> Result<Pack, Damage> {
        let key = Key::Pack(number);
        let record = self.read_record::<PackRecord>(&key)?;
        record.context("it is missing").and_then(PackRecord::restore).map_err(|cause| Damage { key, cause })
    }

    pub fn put_pack(&self, number: u64, pack: &Pack) {
        self.put_record(Key::Pack(number), &PackRecord::of(pack));
    }

    /// Those in the last save.
    pub(super) fn pack_numbers(&self) -> BTreeSet<u64> {
        self.database().names(Table::Packs).iter().filter_map(|name| name.parse().ok()).collect()
    }

    /// The era in which a region was first seen. If it never was, that is `present` from now on.
    pub fn see_region(&self, region: &Key, present: Era) -> Era {
        self.read_record(region).unwrap_or_else(|damage| self.note(damage)).unwrap_or_else(|| {
            self.put_record(region.clone(), &present);
            present
        })
    }

    /// Those in which any region was first seen.
    pub fn eras_with_land(&self) -> BTreeSet<Era> {
        let saved =
            self.database().names(Table::Regions).into_iter().filter_map(|name| Key::of_row(Table::Regions, &name));
        let unsaved = self.snapshot().0.into_iter().map(|(key, _)| key).filter(|key| matches!(key, Key::Region(..)));
        saved.chain(unsaved).filter_map(|region| self.read_record(&region).ok()?).collect()
    }

    /// Of the chunks that were changed first.
    pub fn oldest_chunks(&self, count: usize) -> Vec<ChunkPos> {
        let keys = self
            .database()
            .oldest_names(Table::Chunks, count)
            .into_iter()
            .filter_map(|name| Key::of_row(Table::Chunks, &name));
        keys.filter_map(|key| if let Key::Chunk(pos) = key { Some(pos) } else { None }).collect()
    }
}
