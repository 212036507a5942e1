//! The records of format 1 that have changed since, each with its upgrade to the next version. These types are frozen.

use serde::{Deserialize, Serialize};

use super::blocks::ChunkRecord;
use super::fixture::{self, FixtureRecord, Slots};
use super::residents::{EntityRecord, ResidentsRecord};
use super::step::{PatchRecord, StepRecord};
use super::update::UpdateRecord;
use super::{StepRows, history, members};
use crate::save::envelope::Record;

/// An update's priority counted from -7 through these.
const TURNS: [&str; 7] =
    ["repeater_into_diode", "repeater_off", "early", "normal", "piston_moves", "piston_lets_go", "piston_looks"];

#[derive(Serialize, Deserialize)]
struct Fixtures(Vec<(u16, Fixture)>);

#[derive(Serialize, Deserialize)]
enum Fixture {
    Chest(Slots),
    Loot(String),
    Furnace { slots: Slots, fire: u32, full_fire: u32, cooked: u32 },
    Sign(String),
    Signal(u8),
    Flicker { at: u64, history: u32 },
}

impl From<Fixtures> for fixture::Fixtures {
    fn from(Fixtures(fixtures): Fixtures) -> Self {
        let upgraded = |fixture| match fixture {
            Fixture::Chest(slots) => FixtureRecord::Chest(slots),
            Fixture::Loot(name) => FixtureRecord::Loot(name),
            Fixture::Furnace { slots, fire, full_fire, cooked } => {
                FixtureRecord::Furnace { slots, fire, full_fire, cooked }
            }
            Fixture::Sign(text) => FixtureRecord::Sign { front: vec![text], back: Vec::new() },
            Fixture::Signal(strength) => FixtureRecord::Signal(strength),
            Fixture::Flicker { at, history } => FixtureRecord::Flicker { at, history },
        };
        Self(fixtures.into_iter().map(|(index, fixture)| (index, upgraded(fixture))).collect())
    }
}

#[derive(Serialize, Deserialize)]
pub struct Chunk {
    states: Vec<String>,
    blocks: Vec<(u16, u16)>,
    biomes: Vec<(String, u16)>,
    fixtures: Fixtures,
}

impl Record for Chunk {
    const VERSION: u8 = 1;
}

impl From<Chunk> for ChunkRecord {
    fn from(Chunk { states, blocks, biomes, fixtures }: Chunk) -> Self {
        Self { states, blocks, biomes, fixtures: fixtures.into() }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Residents {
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

impl Record for Residents {
    const VERSION: u8 = 1;
}

impl From<Residents> for ResidentsRecord {
    fn from(Residents { updates, entities }: Residents) -> Self {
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
    fixtures: Fixtures,
}

impl Record for Step {
    const VERSION: u8 = 1;
}

impl From<Step> for StepRecord {
    fn from(Step { reacts, states, patches }: Step) -> Self {
        let upgraded = |Patch { chunk, runs, fixtures }| PatchRecord {
            chunk,
            runs,
            fixtures: fixtures.into(),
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

impl From<History> for history::History {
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
