//! An extract in Minecraft's terms, which the writers of its formats only have to lay out.

use anyhow::Result;
use glam::IVec3;
use rustc_hash::FxHashMap;

use super::extract::Extract;
use super::nbt::Tags;
use super::omissions::Omissions;
use super::palette::{FAR_FROM_LOGS, state_text};
use super::versions::{self, BASELINE};
use super::{block_entity, entity, tags};
use crate::content::property::{DISTANCE, PERSISTENT};
use crate::content::{Behaviour, State, Tag};
use crate::space::Face;
use crate::world::BlockEntity;

pub struct Converted {
    /// The oldest version from 1.20.4 on that has all the blocks and items, and can hold all the kept data.
    pub data_version: i32,
    /// Each state as `minecraft:oak_log[axis=y]`, in the order in which they are first met.
    pub palette: Vec<String>,
    /// The index in the palette of each block, along x, then z, then y.
    pub blocks: Vec<u16>,
    /// Each has its `id`, and no position among its tags.
    pub block_entities: Vec<(IVec3, Tags)>,
    /// Each has its `id` and its `Pos`.
    pub entities: Vec<Tags>,
}

impl Converted {
    pub fn new(extract: &Extract, omissions: &mut Omissions) -> Result<Self> {
        let of_block_entities = extract.block_entities().map(|(.., block_entity)| block_entity.kept_bytes());
        tags::ensure_readable(
            of_block_entities.chain(extract.entities.iter().map(|(_, entity)| entity.data.nbt.len())).sum(),
        )?;

        let distances = leaf_distances(extract);
        let doomed = distances.values().filter(|leaves| leaves.amount(DISTANCE) == FAR_FROM_LOGS);
        omissions.note(doomed.count(), "leaves' ties to logs outside the box, without which they decay");
        let mut states: Vec<&State> = Vec::new();
        let mut numbers = vec![None; 1 << u16::BITS];
        let number = |(at, state): (IVec3, &'static State)| {
            let state = if state.behaviour() == Behaviour::Leaves {
                distances.get(&at).copied().unwrap_or(state)
            } else {
                state
            };
            *numbers[state.id.index()].get_or_insert_with(|| {
                states.push(state);
                (states.len() - 1) as u16
            })
        };
        let mut blocks: Vec<u16> = extract.blocks().map(number).collect();

        let data_version = (states.iter().map(|state| versions::since_state(state)))
            .chain(extract.block_entities().map(|(.., block_entity)| block_entity::since(block_entity)))
            .chain(extract.entities.iter().map(|(_, entity)| entity.data.data_version))
            .fold(BASELINE, i32::max);

        // Two placeholders have the same text if they came of different files.
        let mut palette = Vec::new();
        let mut indices = FxHashMap::default();
        let index = |state: &State| {
            *indices.entry(state_text(state, data_version)).or_insert_with_key(|text| {
                palette.push(text.clone());
                (palette.len() - 1) as u16
            })
        };
        let renumbered: Vec<u16> = states.into_iter().map(index).collect();
        for block in &mut blocks {
            *block = renumbered[usize::from(*block)];
        }

        let mut block_entities = Vec::new();
        for (at, state, block_entity) in extract.block_entities() {
            omissions.note(
                matches!(block_entity, BlockEntity::Loot(_)).into(),
                "contents of unopened chests, whose pack is missing",
            );
            block_entities.extend(block_entity::write(state, block_entity, data_version)?.map(|tags| (at, tags)));
        }
        let entities = extract.entities.iter().map(|(position, kept)| entity::write(kept, *position, data_version));
        Ok(Self { data_version, palette, blocks, block_entities, entities: entities.collect::<Result<_>>()? })
    }
}

/// The leaves whose `distance` the game has not worked out, each with its steps to a log within the box. Without that
/// they would decay in Minecraft.
fn leaf_distances(extract: &Extract) -> FxHashMap<IVec3, &'static State> {
    let mut unknown = FxHashMap::default();
    // For each distance, the blocks that are known to have it.
    let mut rings = vec![Vec::new(); FAR_FROM_LOGS.into()];
    for (at, state) in extract.blocks() {
        match state.get(DISTANCE).filter(|_| state.behaviour() == Behaviour::Leaves) {
            Some(distance @ ..FAR_FROM_LOGS) => rings[usize::from(distance)].push(at),
            Some(_) if !state.is(PERSISTENT) => _ = unknown.insert(at, state),
            None if state.has(Tag::Log) => rings[0].push(at),
            _ => {}
        }
    }
    for (at, ..) in extract.block_entities() {
        unknown.remove(&at);
    }
    for distance in 1..FAR_FROM_LOGS {
        for at in std::mem::take(&mut rings[usize::from(distance) - 1]) {
            for next in Face::ALL.map(|side| at + side.normal()) {
                if let Some(leaves) = unknown.get_mut(&next).filter(|leaves| leaves.amount(DISTANCE) == FAR_FROM_LOGS) {
                    *leaves = leaves.with(DISTANCE, distance);
                    rings[usize::from(distance)].push(next);
                }
            }
        }
    }
    unknown
}
