//! The blocks of a section, in each form that Minecraft has given them.

use std::sync::{PoisonError, RwLock};

use anyhow::{Context, Result, ensure};
use rustc_hash::FxHashMap;

use super::raw_nbt::RawTag;
use crate::content::{Content, StateId};
use crate::exchange::external::{PackedIndices, SECTION_VOLUME, Section};
use crate::exchange::legacy;
use crate::exchange::palette::{BlockMatch, text_of_entry};
use crate::exchange::versions::FLATTENING;

/// From this version on, in 1.16, no index runs on from one long into the next.
const UNSPANNED: i32 = 2529;
const MIN_BITS: usize = 4;
/// The most entries of palettes that are remembered for one version, and the longest.
const MAX_REMEMBERED: usize = 65_536;
const MAX_ENTRY_BYTES: usize = 1024;

type StatesByEntry = FxHashMap<Box<[u8]>, StateId>;

/// The states that entries of palettes and numbered blocks have turned out to be.
#[derive(Default)]
pub struct StateCache {
    /// By data version, and the bytes of the entry.
    named: RwLock<FxHashMap<i32, StatesByEntry>>,
    /// By the id and four bits of data.
    numbered: RwLock<FxHashMap<u16, StateId>>,
}

impl StateCache {
    /// Reads a section of 1.13 or later.
    pub fn paletted(
        &self,
        entries: RawTag,
        data: Option<RawTag>,
        data_version: i32,
        content: &Content,
    ) -> Result<Section> {
        let entries: Vec<RawTag> = entries.elements().take(SECTION_VOLUME + 2).collect();
        // Air stays in a palette even where no block is air.
        ensure!((1..=SECTION_VOLUME + 1).contains(&entries.len()), "a section's palette is empty or too long");
        let palette = self.states(&entries, data_version, content)?;
        let indices = match data.and_then(RawTag::longs) {
            _ if palette.len() == 1 => Some(PackedIndices::ZEROS),
            Some(words) => {
                let bits = (palette.len().next_power_of_two().ilog2() as usize).max(MIN_BITS);
                PackedIndices::new(words, SECTION_VOLUME, bits, data_version < UNSPANNED)
            }
            None => None,
        };
        Ok(Section { palette, indices: indices.context("a section does not have 4096 blocks")? })
    }

    fn states(&self, entries: &[RawTag], data_version: i32, content: &Content) -> Result<Vec<StateId>> {
        let known: Vec<Option<StateId>> = {
            let named = self.named.read().unwrap_or_else(PoisonError::into_inner);
            let of_version = named.get(&data_version);
            entries.iter().map(|entry| of_version?.get(entry.payload).copied()).collect()
        };
        let learn = |entry: &RawTag| {
            ensure!(entry.payload.len() <= MAX_ENTRY_BYTES, "a block's name and properties are too long");
            let text = text_of_entry(&entry.to_value()?)?;
            let version = Some(data_version).filter(|&version| version >= FLATTENING);
            let state = BlockMatch::read_modern(&text, version, content)?.state.id;
            let mut named = self.named.write().unwrap_or_else(PoisonError::into_inner);
            if named.len() + named.values().map(FxHashMap::len).sum::<usize>() > MAX_REMEMBERED {
                named.clear();
            }
            named.entry(data_version).or_default().insert(entry.payload.into(), state);
            Ok(state)
        };
        entries.iter().zip(known).map(|(entry, known)| known.map_or_else(|| learn(entry), Ok)).collect()
    }

    /// Reads a section from before 1.13: a byte of each id, and half a byte each of its data and of its high bits.
    pub fn numbered(&self, ids: &[u8], data: &[u8], high_bits: &[u8], content: &Content) -> Result<Section> {
        ensure!(ids.len() == SECTION_VOLUME && data.len() == SECTION_VOLUME / 2, "a section does not have 4096 blocks");
        let nibble =
            |bytes: &[u8], index: usize| u16::from(bytes.get(index / 2).map_or(0, |byte| byte >> (index % 2 * 4) & 15));
        let mut palette = Vec::new();
        let mut places = FxHashMap::default();
        let mut numbers = [0; SECTION_VOLUME];
        let mut last = None;
        for (index, number) in numbers.iter_mut().enumerate() {
            let key = nibble(high_bits, index) << 12 | u16::from(ids[index]) << 4 | nibble(data, index);
            *number = match last {
                Some((last_key, place)) if last_key == key => place,
                _ => *places.entry(key).or_insert_with(|| {
                    palette.push(key);
                    palette.len() as u16 - 1
                }),
            };
            last = Some((key, *number));
        }
        let palette = palette.into_iter().map(|key| self.state_numbered(key, content)).collect::<Result<_>>()?;
        Ok(Section { palette, indices: PackedIndices::of_numbers(&numbers) })
    }

    fn state_numbered(&self, key: u16, content: &Content) -> Result<StateId> {
        if let Some(&known) = self.numbered.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
            return Ok(known);
        }
        let text = legacy::block_numbered(key >> 4, (key & 15) as u8);
        let state = BlockMatch::read_modern(&text, None, content)?.state.id;
        self.numbered.write().unwrap_or_else(PoisonError::into_inner).insert(key, state);
        Ok(state)
    }
}
