//! Sponge schematics, which WorldEdit writes. Versions 1 to 3 are read, and version 2 is written.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use fastnbt::{ByteArray, IntArray, SerOpts, Value};
use flate2::Compression;
use flate2::write::GzEncoder;
use glam::IVec3;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::block_entity;
use super::build::{Build, PaletteIndex, volume};
use super::draft::BuildDraft;
use super::extract::{Extract, FAR_FROM_LOGS};
use super::nbt::Compound;
use super::omissions::Omissions;
use crate::content::property::PERSISTENT;
use crate::content::{Behaviour, Content, State};
use crate::world::BlockEntity;

/// Minecraft 1.20.4, whose names and tags are the ones written.
const DATA_VERSION: i32 = 3700;

pub fn read(root: Compound, content: &'static Content) -> Result<Build> {
    let size = root.dimensions()?;
    let count = volume(size.into())?;
    let (blocks, data, block_entities) = match root.int("Version").unwrap_or(1) {
        1 => (root, "BlockData", "TileEntities"),
        2 => (root, "BlockData", "BlockEntities"),
        3 => (root.compound("Blocks")?, "Data", "BlockEntities"),
        version => bail!("it is version {version} of its format, and only 1 to 3 are known"),
    };
    // Some programs write 0 for a version that they do not know.
    let mut draft = BuildDraft::new(content, size.into(), root.int("DataVersion").ok().filter(|&version| version > 0))?;
    let palette = blocks.compound("Palette")?;
    let mut entries = FxHashMap::default();
    for (text, _) in palette.members() {
        entries.insert(palette.int(text)?, draft.add_text_to_palette(text)?);
    }
    draft.add_box(IVec3::ZERO, size, &decode(blocks.bytes(data)?, count, &entries)?);
    for tags in blocks.compounds(block_entities) {
        if let Ok(at) = tags.triple("Pos") {
            draft.add_block_entity(at, tags);
        }
    }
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

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Schematic {
    version: i32,
    data_version: i32,
    width: i16,
    height: i16,
    length: i16,
    offset: IntArray,
    palette_max: i32,
    palette: BTreeMap<String, i32>,
    block_data: ByteArray,
    block_entities: Vec<BTreeMap<&'static str, Value>>,
}

pub fn write(extract: &Extract, omissions: &mut Omissions) -> Result<Vec<u8>> {
    for (_, _, block_entity) in extract.block_entities() {
        match block_entity {
            BlockEntity::Furnace(furnace) if furnace.fire > 0 => omissions.note(1, "fires in furnaces"),
            BlockEntity::Loot(_) => omissions.note(1, "contents of unopened chests, whose pack is missing"),
            _ => {}
        }
    }
    let distances = extract.leaf_distances();
    let mut doomed_leaves = 0;
    let mut numbers = FxHashMap::default();
    let mut data = Vec::new();
    for (at, state) in extract.blocks() {
        let distance = (state.behaviour() == Behaviour::Leaves).then(|| distances[&at]);
        doomed_leaves += usize::from(distance == Some(FAR_FROM_LOGS) && !state.is(PERSISTENT));
        let next = numbers.len() as i32;
        let mut number = *numbers.entry((state.id, distance)).or_insert(next);
        while number >= 128 {
            data.push(number as i8 | i8::MIN);
            number >>= 7;
        }
        data.push(number as i8);
    }
    omissions.note(doomed_leaves, "leaves' ties to logs outside the box, without which they decay");
    let size = extract.size().as_i16vec3();
    let named = |(&(id, distance), &number)| (state_text(extract.content.state(id), distance), number);
    let schematic = Schematic {
        version: 2,
        data_version: DATA_VERSION,
        width: size.x,
        height: size.y,
        length: size.z,
        offset: IntArray::new(vec![0; 3]),
        palette_max: numbers.len() as i32,
        palette: numbers.iter().map(named).collect(),
        block_data: ByteArray::new(data),
        block_entities: extract
            .block_entities()
            .filter_map(|(at, state, block_entity)| block_entity::write(at, state, block_entity))
            .collect(),
    };
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    fastnbt::to_writer_with_opts(&mut gzip, &schematic, SerOpts::new().root_name("Schematic"))?;
    Ok(gzip.finish()?)
}

/// A state as Minecraft names it. Leaves are given their `distance`, without which they would decay there.
fn state_text(state: &State, distance: Option<u8>) -> String {
    match distance {
        Some(distance) if state.value_named("distance").is_none() => {
            format!("minecraft:{state}").replacen('[', &format!("[distance={distance},"), 1)
        }
        _ => format!("minecraft:{state}"),
    }
}
