//! The files of Minecraft's structure block, which list each block with its position.

use anyhow::{Context, Result, ensure};
use fastnbt::Value;
use glam::IVec3;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::build::{Build, ensure_count};
use super::converted::Converted;
use super::draft::BuildDraft;
use super::entity;
use super::extract::Extract;
use super::nbt::{Compound, LISTED_BLOCK_BYTES, ListedBlock};
use super::omissions::Omissions;
use super::palette::{entry_of_text, text_of_entry};
use super::tags::{self, Sorted, compound, list};
use crate::content::Content;

/// `listed` are the blocks that were taken out of the root's list as it was parsed.
pub fn read(root: Compound, listed: &[ListedBlock], content: &'static Content) -> Result<Build> {
    let size = root.triple("size")?;
    ensure_count((listed.len() + root.list("blocks").len()) as u64)?;
    let mut draft = BuildDraft::new(content, size.into(), root.int("DataVersion").ok())?;
    // A shipwreck has several palettes, of which Minecraft picks one at random.
    let entries = match root.list("palettes") {
        [Value::List(first), others @ ..] => {
            draft.omissions().note(others.len(), "palettes after the first");
            first
        }
        _ => root.list("palette"),
    };
    let palette =
        entries.iter().map(|entry| draft.add_text_to_palette(&text_of_entry(entry)?)).collect::<Result<Vec<_>>>()?;
    let mut with_more = Vec::new();
    for block in root.list("blocks") {
        let block = Compound::of(block).context("`blocks` has an entry that is not a block")?;
        let at = block.triple("pos")?;
        with_more.push(ListedBlock { at, state: block.int("state")? });
        if let Ok(tags) = block.compound("nbt") {
            draft.add_block_entity(at, tags, tags.id());
        }
    }
    for &ListedBlock { at, state } in listed.iter().chain(&with_more) {
        ensure!(at.cmpge(IVec3::ZERO).all() && at.cmplt(size).all(), "it has a block at {at}, outside its size");
        let entry = usize::try_from(state).ok().and_then(|state| palette.get(state));
        draft.add(at, *entry.with_context(|| format!("block number {state} is not in its palette"))?);
    }
    for listing in root.compounds("entities") {
        let tags = listing.compound("nbt").ok();
        draft.add_entity(listing.point("pos").ok(), tags.unwrap_or(listing), tags.and_then(Compound::id))?;
    }
    draft.finish()
}

#[derive(Serialize)]
struct Structure<'a> {
    #[serde(rename = "DataVersion")]
    data_version: i32,
    size: Vec<i32>,
    palette: Sorted<'a>,
    blocks: Vec<Block<'a>>,
    entities: Sorted<'a>,
}

#[derive(Serialize)]
struct Block<'a> {
    pos: [i32; 3],
    state: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    nbt: Option<Sorted<'a>>,
}

pub fn write(extract: &Extract, omissions: &mut Omissions) -> Result<Vec<u8>> {
    tags::ensure_readable(extract.size().element_product() as usize * LISTED_BLOCK_BYTES)?;
    extract.leave_out_ticks(omissions);
    let Converted { data_version, palette, blocks, block_entities, entities } = Converted::new(extract, omissions)?;
    let block_entities: FxHashMap<IVec3, Value> =
        block_entities.into_iter().map(|(at, tags)| (at, Value::Compound(tags))).collect();
    // As in Minecraft, a structure void is a place that the file leaves out.
    let listed = extract.blocks().zip(blocks).filter(|((_, state), _)| state.block.name != "structure_void");
    let blocks = listed.map(|((at, _), state)| Block {
        pos: at.into(),
        state: state.into(),
        nbt: block_entities.get(&at).map(Sorted),
    });
    let listing = |tags| {
        let position = Compound(&tags).point("Pos").unwrap_or_default();
        let anchor = entity::anchor(Compound(&tags)).filter(|anchor| anchor.as_dvec3().distance(position) < 5.0);
        let block = anchor.unwrap_or(position.floor().as_ivec3());
        compound([
            ("pos", list(position.to_array())),
            ("blockPos", list(block.to_array())),
            ("nbt", Value::Compound(tags)),
        ])
    };
    let palette = list(palette.iter().map(|text| entry_of_text(text, data_version)));
    let entities = list(entities.into_iter().map(listing));
    let size = extract.size().to_array().into();
    tags::gzipped(
        "",
        &Structure {
            data_version,
            size,
            palette: Sorted(&palette),
            blocks: blocks.collect(),
            entities: Sorted(&entities),
        },
    )
}
