//! Sponge schematics, which WorldEdit writes. Versions 1 to 3 are read, and version 2 is written.

use anyhow::{Context, Result, bail, ensure};
use fastnbt::{ByteArray, IntArray, Value};
use glam::IVec3;
use rustc_hash::FxHashMap;

use super::build::{Build, PaletteIndex, volume};
use super::converted::Converted;
use super::draft::BuildDraft;
use super::extract::Extract;
use super::nbt::{Compound, Tags};
use super::omissions::Omissions;
use super::tags::{self, EditTags, Sorted, compound, list};
use crate::content::Content;

pub fn read(root: Compound, content: &'static Content) -> Result<Build> {
    let size = root.dimensions()?;
    let count = volume(size.into())?;
    let version = root.int("Version").unwrap_or(1);
    let (blocks, data, block_entities) = match version {
        1 => (root, "BlockData", "TileEntities"),
        2 => (root, "BlockData", "BlockEntities"),
        3 => (root.compound("Blocks")?, "Data", "BlockEntities"),
        _ => bail!("it is version {version} of its format, and only 1 to 3 are known"),
    };
    let mut draft = BuildDraft::new(content, size.into(), root.int("DataVersion").ok())?;
    let palette = blocks.compound("Palette")?;
    let mut entries = FxHashMap::default();
    for (text, _) in palette.members() {
        entries.insert(palette.int(text)?, draft.add_text_to_palette(text)?);
    }
    draft.add_box(IVec3::ZERO, size, &decode(blocks.bytes(data)?, count, &entries)?);
    for tags in blocks.compounds(block_entities) {
        if let Ok(at) = tags.triple("Pos") {
            // Version 3 keeps all but the id and the position one level down.
            draft.add_block_entity(at, tags.compound("Data").ok().filter(|_| version == 3).unwrap_or(tags), tags.id());
        }
    }
    draft.add_entities(root, root.triple("Offset").ok().filter(|_| version < 3).unwrap_or_default())?;
    draft.leave_out_surroundings(root);
    draft.finish()
}

/// Decodes varint palette indices. Each number is seven bits a byte, the lowest first, with the top bit set on all
/// bytes but its last.
fn decode(bytes: &[i8], count: usize, palette: &FxHashMap<i32, PaletteIndex>) -> Result<Vec<PaletteIndex>> {
    ensure!(bytes.last().is_none_or(|&byte| byte >= 0), "its block data ends within a number");
    let numbers = || bytes.split_inclusive(|&byte| byte >= 0);
    let found = numbers().count();
    ensure!(found == count, "its size calls for {count} blocks, but it has {found}");
    let entry = |digits: &[i8]| {
        let number = digits.iter().rev().fold(0i32, |sum, &byte| sum.saturating_mul(128) | i32::from(byte & 127));
        palette.get(&number).copied().with_context(|| format!("block number {number} is not in its palette"))
    };
    numbers().map(entry).collect()
}

pub fn write(extract: &Extract, omissions: &mut Omissions) -> Result<Vec<u8>> {
    extract.leave_out_ticks(omissions);
    let Converted { data_version, palette, blocks, block_entities, entities } = Converted::new(extract, omissions)?;
    let mut data = Vec::with_capacity(blocks.len());
    for mut number in blocks {
        while number >= 128 {
            data.push(number as i8 | i8::MIN);
            number >>= 7;
        }
        data.push(number as i8);
    }
    let with_id = |mut tags: Tags| {
        tags.rename("id", "Id");
        Value::Compound(tags)
    };
    let placed = |(at, mut tags): (IVec3, Tags)| {
        tags.set("Pos", Value::IntArray(IntArray::new(at.to_array().into())));
        with_id(tags)
    };
    let size = extract.size().as_i16vec3();
    let schematic = compound([
        ("Version", 2.into()),
        ("DataVersion", data_version.into()),
        ("Width", size.x.into()),
        ("Height", size.y.into()),
        ("Length", size.z.into()),
        ("Offset", Value::IntArray(IntArray::new(vec![0; 3]))),
        ("PaletteMax", (palette.len() as i32).into()),
        ("Palette", Value::Compound(palette.into_iter().zip((0..).map(Value::Int)).collect())),
        ("BlockData", Value::ByteArray(ByteArray::new(data))),
        ("BlockEntities", list(block_entities.into_iter().map(placed))),
        ("Entities", list(entities.into_iter().map(with_id))),
    ]);
    tags::gzipped("Schematic", &Sorted(&schematic))
}
