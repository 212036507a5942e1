//! MCEdit's schematics, from before Minecraft 1.13, when a block was a number and four bits of data.

use anyhow::{Result, ensure};
use glam::IVec3;

use super::build::{Build, volume};
use super::draft::BuildDraft;
use super::legacy;
use super::nbt::Compound;
use super::palette::BlockMatch;
use crate::content::Content;

/// Minecraft 1.12.2, the last with numbered blocks.
const DATA_VERSION: i32 = 1343;

pub fn read(root: Compound, content: &'static Content) -> Result<Build> {
    let size = root.dimensions()?;
    let count = volume(size.into())?;
    let (ids, data) = (root.bytes("Blocks")?, root.bytes("Data")?);
    for found in [ids.len(), data.len()] {
        ensure!(found == count, "its size calls for {count} blocks, but it has {found}");
    }
    // `AddBlocks` has four more bits of each id, two ids to a byte, in the order that WorldEdit has them.
    let high_bits = root.bytes("AddBlocks").unwrap_or_default();

    let mut draft = BuildDraft::new(content, size.into(), Some(DATA_VERSION))?;
    let mut known = vec![None; 1 << 16];
    let mut entries = Vec::with_capacity(count);
    for index in 0..count {
        let high = high_bits.get(index / 2).map_or(0, |byte| byte.cast_unsigned() >> (index % 2 * 4) & 15);
        let id = u16::from_be_bytes([high, ids[index].cast_unsigned()]);
        let data = data[index].cast_unsigned() & 15;
        let slot = &mut known[usize::from(id) << 4 | usize::from(data)];
        entries.push(match *slot {
            Some(entry) => entry,
            None => *slot.insert(draft.add_to_palette(BlockMatch::read_modern(
                &legacy::block_numbered(id, data),
                None,
                content,
            )?)?),
        });
    }
    draft.add_box(IVec3::ZERO, size, &entries);
    for tags in root.compounds("TileEntities") {
        if let Ok(at) = tags.xyz() {
            draft.add_block_entity(at, tags, tags.id());
        }
    }
    for tags in root.compounds("TileTicks") {
        if let (Ok(at), Ok(delay)) = (tags.xyz(), tags.int("t")) {
            draft.add_tick(at, delay, tags.int("p").unwrap_or(0));
        }
    }
    draft.add_entities(root, ["WEOriginX", "WEOriginY", "WEOriginZ"].map(|name| root.int(name).unwrap_or(0)).into())?;
    draft.leave_out_surroundings(root);
    draft.finish()
}
