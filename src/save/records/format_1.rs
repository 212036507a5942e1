//! The records of format 1 that have changed since, each with its upgrade to the next version. These types are frozen.

use serde::{Deserialize, Serialize};

use super::block_entity::{self, BlockEntityRecord, Slots};
use super::blocks::ChunkRecord;
use super::chunk_entities::{ChunkEntitiesRecord, EntityRecord};
use super::step::{PatchRecord, StepRecord};
use super::update::UpdateRecord;
use super::{StepRows, history, members};
use crate::save::envelope::Record;

/// An update's priority counted from -7 through these.
const TURNS: [&str; 7] =
    ["repeater_into_diode", "repeater_off", "early", "normal", "piston_moves", "piston_lets_go", "piston_looks"];

#[derive(Serialize, Deserialize)]
struct BlockEntities(Vec<(u16, BlockEntity)>);

#[derive(Serialize, Deserialize)]
enum BlockEntity {
    Chest(Slots),
    Loot(String),
    Furnace { slots: Slots, fire: u32, full_fire: u32, cooked: u32 },
    Sign(String),
    Signal(u8),
    Flicker { at: u64, history: u32 },
}

impl From<BlockEntities> for block_entity::BlockEntities {
    fn from(BlockEntities(block_entities): BlockEntities) -> Self {
        let upgraded = |block_entity| match block_entity {
            BlockEntity::Chest(slots) => BlockEntityRecord::Chest(slots),
            BlockEntity::Loot(name) => BlockEntityRecord::Loot(name),
            BlockEntity::Furnace { slots, fire, full_fire, cooked } => {
                BlockEntityRecord::Furnace { slots, fire, full_fire, cooked }
            }
            BlockEntity::Sign(text) => BlockEntityRecord::Sign { front: vec![text], back: Vec::new() },
            BlockEntity::Signal(strength) => BlockEntityRecord::Signal(strength),
            BlockEntity::Flicker { at, history } => BlockEntityRecord::Flicker { at, history },
        };
        Self(block_entities.into_iter().map(|(index, block_entity)| (index, upgraded(block_entity))).collect())
    }
}

#[derive(Serialize, Deserialize)]
pub struct Chunk {
    states: Vec<String>,
    blocks: Vec<(u16, u16)>,
    biomes: Vec<(String, u16)>,
    block_entities: BlockEntities,
}

impl Record for Chunk {
    const VERSION: u8 = 1;
}

impl From<Chunk> for ChunkRecord {
    fn from(Chunk { states, blocks, biomes, block_entities }: Chunk) -> Self {
        Self { states, blocks, biomes, block_entities: block_entities.into() }
    }
}

#[derive(Serialize, Deserialize)]
pub struct ChunkEntities {
    updates: Vec<Update>,
    entities: Vec<EntityRecord>,
}

#[derive(Serialize, Deserialize)]
struct Update {
    block: u16,
    delay: i64,
    priority: i8,
    serial: u64,
}

impl Record for ChunkEntities {
    const VERSION: u8 = 1;
}

impl From<ChunkEntities> for ChunkEntitiesRecord {
    fn from(ChunkEntities { updates, entities }: ChunkEntities) -> Self {
        let upgraded = |Update { block, delay, priority, serial }| {
            let turn = (-7..).zip(TURNS).find(|&(number, _)| number == priority).map(|(_, name)| name.to_owned());
            UpdateRecord { block, delay, turn, serial }
        };
        Self { updates: updates.into_iter().map(upgraded).collect(), entities }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Step {
    reacts: bool,
    states: Vec<String>,
    patches: Vec<Patch>,
}

#[derive(Serialize, Deserialize)]
struct Patch {
    chunk: (i32, i32),
    runs: Vec<(u16, u16, u16)>,
    block_entities: BlockEntities,
}

impl Record for Step {
    const VERSION: u8 = 1;
}

impl From<Step> for StepRecord {
    fn from(Step { reacts, states, patches }: Step) -> Self {
        let upgraded = |Patch { chunk, runs, block_entities }| PatchRecord {
            chunk,
            runs,
            block_entities: block_entities.into(),
            updates: Vec::new(),
        };
        Self {
            reacts,
            states,
            patches: patches.into_iter().map(upgraded).collect(),
            bystanders: Vec::new(),
            made_at: None,
        }
    }
}

/// Each step is the number of its one row, and its bytes.
#[derive(Serialize, Deserialize)]
pub struct History {
    undo: Vec<(u64, u32)>,
    redo: Vec<(u64, u32)>,
    next: u64,
}

impl Record for History {
    const VERSION: u8 = 1;
}

impl From<History> for history::HistoryRecord {
    fn from(History { undo, redo, next }: History) -> Self {
        let upgraded = |(number, bytes): (u64, u32)| StepRows { numbers: vec![number], bytes: bytes.into() };
        Self { undo: undo.into_iter().map(upgraded).collect(), redo: redo.into_iter().map(upgraded).collect(), next }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Members(Vec<Member>);

#[derive(Serialize, Deserialize)]
struct Member {
    name: String,
    key: Option<String>,
    is_operator: bool,
    is_banned: bool,
}

impl Record for Members {
    const VERSION: u8 = 1;
}

impl From<Members> for members::Members {
    fn from(Members(all): Members) -> Self {
        let upgraded = |Member { name, key, is_operator, is_banned }| members::Member {
            name,
            key,
            password: None,
            is_locked: false,
            is_operator,
            is_banned,
        };
        Self(all.into_iter().map(upgraded).collect())
    }
}
