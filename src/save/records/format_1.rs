//! The records of format 1 that have changed since, each with its upgrade to the next version. These types are frozen,
//! and so are the present types that are parts of them.

use serde::Deserialize;

use super::block_entity::{BlockEntities, BlockEntityRecord, ContainerRecord, Slots, StackRecord};
use super::blocks::{ChunkRecord, ColumnRecord};
use super::chunk_entities::{ChunkEntitiesRecord, EntityRecord, KindRecord, ShooterRecord};
use super::kept::DataTable;
use super::level::LevelRecord;
use super::mob::{MobRecord, NavigationRecord};
use super::place::{BodyRecord, ChunkPosRecord, GlobalPosRecord, PosRecord};
use super::player::{PlayerRecord, VitalsRecord};
use super::step::{PatchRecord, StepRecord};
use super::update::UpdateRecord;
use super::{HistoryRecord, Member, Members, StepRows};
use crate::save::envelope::Record;
use crate::sim::GAME_TICK;
use crate::space::DimensionId;

/// The names of the tick priorities that format 1 stored as the numbers -7 to -1.
const PRIORITY_NAMES: [&str; 7] =
    ["repeater_into_diode", "repeater_off", "early", "normal", "update", "let_go", "update"];

#[derive(Deserialize)]
struct StackV1 {
    item: String,
    count: u8,
    wear: u16,
}

impl From<StackV1> for StackRecord {
    fn from(StackV1 { item, count, wear }: StackV1) -> Self {
        Self { item, count, wear, data: None }
    }
}

#[derive(Deserialize)]
struct SlotsV1(Vec<(u8, StackV1)>);

impl From<SlotsV1> for Slots {
    fn from(SlotsV1(slots): SlotsV1) -> Self {
        Self(slots.into_iter().map(|(number, stack)| (number, stack.into())).collect())
    }
}

#[derive(Deserialize)]
struct BlockEntitiesV1(Vec<(u16, BlockEntityV1)>);

#[derive(Deserialize)]
enum BlockEntityV1 {
    Chest(SlotsV1),
    Loot(String),
    Furnace { slots: SlotsV1, fire: u32, full_fire: u32, cooked: u32 },
    Sign(String),
    Signal(u8),
    Flicker { at: u64, history: u32 },
}

impl From<BlockEntitiesV1> for BlockEntities {
    fn from(BlockEntitiesV1(block_entities): BlockEntitiesV1) -> Self {
        let upgraded = |block_entity| match block_entity {
            BlockEntityV1::Chest(slots) => BlockEntityRecord::Container(ContainerRecord::of_chest(slots.into())),
            BlockEntityV1::Loot(name) => BlockEntityRecord::Loot(name),
            BlockEntityV1::Furnace { slots, fire, full_fire, cooked } => {
                BlockEntityRecord::Furnace { slots: slots.into(), fire, full_fire, cooked, kept: None }
            }
            BlockEntityV1::Sign(text) => BlockEntityRecord::Sign { front: vec![text], back: Vec::new(), kept: None },
            BlockEntityV1::Signal(strength) => BlockEntityRecord::Signal(strength),
            BlockEntityV1::Flicker { at, history } => {
                // Format 1 counts these in redstone ticks.
                let spread = (0..u32::BITS).map(|bit| u64::from(history >> bit & 1) << (2 * bit));
                BlockEntityRecord::Flicker { at: at.saturating_mul(2), history: spread.sum() }
            }
        };
        Self(block_entities.into_iter().map(|(index, block_entity)| (index, upgraded(block_entity))).collect())
    }
}

#[derive(Deserialize)]
pub struct ChunkV1 {
    states: Vec<String>,
    blocks: Vec<(u16, u16)>,
    biomes: Vec<(String, u16)>,
    block_entities: BlockEntitiesV1,
}

impl Record for ChunkV1 {
    const VERSION: u8 = 1;
}

impl From<ChunkV1> for ColumnRecord {
    fn from(ChunkV1 { states, blocks, biomes, block_entities }: ChunkV1) -> Self {
        let chunk = ChunkRecord { y: 0, blocks, block_entities: block_entities.into() };
        Self { bottom: 0, states, chunks: vec![chunk], biomes, data: DataTable::default() }
    }
}

#[derive(Deserialize)]
pub struct ChunkEntitiesV1 {
    updates: Vec<UpdateV1>,
    entities: Vec<EntityV1>,
}

#[derive(Deserialize)]
struct EntityV1 {
    id: u64,
    body: BodyRecord,
    age: u32,
    kind: KindV1,
}

#[derive(Deserialize)]
enum KindV1 {
    Item { stack: StackV1, persistent: bool },
    FallingBlock(String),
    Tnt { state: String, fuse: u32 },
    Arrow { damage: u8, by_player: bool, item: Option<String> },
    Boat(String),
    Mob(MobV1),
}

#[derive(Deserialize)]
struct MobV1 {
    species: String,
    health: u8,
    persistent: bool,
    timers: [u16; 8],
    windup: u16,
    facing: [f64; 2],
    fallen: f64,
    navigation: NavigationRecord,
}

impl From<MobV1> for MobRecord {
    fn from(old: MobV1) -> Self {
        let MobV1 { species, health, persistent, timers, windup, facing, fallen, navigation } = old;
        let (fight, life) = Default::default();
        Self { species, health: health.into(), persistent, timers, windup, facing, fallen, navigation, fight, life }
    }
}

impl From<EntityV1> for EntityRecord {
    fn from(EntityV1 { id, body, age, kind }: EntityV1) -> Self {
        let kind = match kind {
            KindV1::Item { stack, persistent } => KindRecord::Item { stack: stack.into(), persistent },
            KindV1::FallingBlock(state) => KindRecord::FallingBlock(state),
            KindV1::Tnt { state, fuse } => KindRecord::Tnt { state, fuse },
            KindV1::Arrow { damage, by_player, item } => KindRecord::Arrow {
                damage,
                shooter: if by_player { ShooterRecord::Player } else { ShooterRecord::Mob },
                item,
            },
            KindV1::Boat(item) => KindRecord::Boat(item),
            KindV1::Mob(mob) => KindRecord::Mob(mob.into()),
        };
        Self { id, body, age, kind }
    }
}

#[derive(Deserialize)]
struct UpdateV1 {
    block: u16,
    delay: i64,
    priority: i8,
    serial: u64,
}

impl Record for ChunkEntitiesV1 {
    const VERSION: u8 = 1;
}

impl From<ChunkEntitiesV1> for ChunkEntitiesRecord {
    fn from(ChunkEntitiesV1 { updates, entities }: ChunkEntitiesV1) -> Self {
        let upgraded = |UpdateV1 { block, delay, priority, serial }| {
            // Machines now count in game ticks, and a piston that was about to move looks at its power at once.
            let (name, delay) = match (-7..).zip(PRIORITY_NAMES).find(|&(number, _)| number == priority) {
                Some((_, "update")) => ("update", 0),
                Some((_, name)) => (name, (delay.max(1) - 1) / i64::from(GAME_TICK) + 1),
                None => ("timer", delay),
            };
            (0, UpdateRecord { block, delay, priority_name: name.to_owned(), serial }, None)
        };
        Self {
            updates: updates.into_iter().map(upgraded).collect(),
            entities: entities.into_iter().map(EntityRecord::from).collect(),
            data: DataTable::default(),
        }
    }
}

#[derive(Deserialize)]
pub struct StepV1 {
    reacts: bool,
    states: Vec<String>,
    patches: Vec<PatchV1>,
}

#[derive(Deserialize)]
struct PatchV1 {
    chunk: (i32, i32),
    runs: Vec<(u16, u16, u16)>,
    block_entities: BlockEntitiesV1,
}

impl Record for StepV1 {
    const VERSION: u8 = 1;
}

impl From<StepV1> for StepRecord {
    fn from(StepV1 { reacts, states, patches }: StepV1) -> Self {
        let upgraded = |PatchV1 { chunk: (x, z), runs, block_entities }| PatchRecord {
            chunk: ChunkPosRecord { x, y: 0, z },
            runs,
            block_entities: block_entities.into(),
            updates: Vec::new(),
            entities: Vec::new(),
        };
        Self {
            dimension: DimensionId::Overworld.to_string(),
            reacts,
            states,
            patches: patches.into_iter().map(upgraded).collect(),
            bystanders: Vec::new(),
            made_at: None,
            destroys: false,
            spills: Vec::new(),
            data: DataTable::default(),
        }
    }
}

/// An undo history. Each step is the number of its one row, and its size in bytes.
#[derive(Deserialize)]
pub struct HistoryV1 {
    undo: Vec<(u64, u32)>,
    redo: Vec<(u64, u32)>,
    next: u64,
}

impl Record for HistoryV1 {
    const VERSION: u8 = 1;
}

impl From<HistoryV1> for HistoryRecord {
    fn from(HistoryV1 { undo, redo, next }: HistoryV1) -> Self {
        let upgraded = |(number, bytes): (u64, u32)| StepRows { numbers: vec![number], bytes: bytes.into() };
        Self { undo: undo.into_iter().map(upgraded).collect(), redo: redo.into_iter().map(upgraded).collect(), next }
    }
}

#[derive(Deserialize)]
pub struct MembersV1(Vec<MemberV1>);

#[derive(Deserialize)]
struct MemberV1 {
    name: String,
    key: Option<String>,
    is_operator: bool,
    is_banned: bool,
}

impl Record for MembersV1 {
    const VERSION: u8 = 1;
}

impl From<MembersV1> for Members {
    fn from(MembersV1(all): MembersV1) -> Self {
        let upgraded = |MemberV1 { name, key, is_operator, is_banned }| Member {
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

#[derive(Deserialize)]
pub struct LevelV1 {
    ticks: u64,
    rolls: u64,
    next_serial: u64,
    day: u32,
    time: u32,
    weather: String,
    spell: u32,
    wetness: u32,
    mode: String,
    difficulty: String,
    keep_inventory: bool,
    mob_spawning: bool,
    start: ([f64; 3], [f64; 2]),
    markers: Vec<(String, PosRecord)>,
    tickets: Vec<PosRecord>,
}

impl Record for LevelV1 {
    const VERSION: u8 = 1;
}

impl From<LevelV1> for LevelRecord {
    fn from(old: LevelV1) -> Self {
        Self {
            ticks: old.ticks,
            portals: Vec::new(),
            is_end_exit_due: false,
            game_times: vec![(DimensionId::Overworld.to_string(), old.ticks / u64::from(GAME_TICK))],
            rolls: old.rolls,
            next_serial: old.next_serial,
            day: old.day,
            time: old.time,
            weather: old.weather,
            spell: old.spell,
            wetness: old.wetness,
            mode: old.mode,
            difficulty: old.difficulty,
            rules: vec![("keepInventory".into(), old.keep_inventory), ("doMobSpawning".into(), old.mob_spawning)],
            start: old.start,
            markers: old.markers.into_iter().map(|(name, pos)| (name, GlobalPosRecord::in_overworld(pos))).collect(),
            tickets: old.tickets.into_iter().map(GlobalPosRecord::in_overworld).collect(),
        }
    }
}

#[derive(Deserialize)]
pub struct PlayerV1 {
    body: BodyRecord,
    mode: String,
    flying: bool,
    sneaking: bool,
    sprinting: bool,
    sleeping: bool,
    boat: Option<String>,
    slots: SlotsV1,
    armor: SlotsV1,
    selected: u8,
    vitals: VitalsRecord,
    dig: Option<(PosRecord, String, f32)>,
    busy: u32,
    fall_from: f64,
    home: Option<PosRecord>,
    grave: Option<PosRecord>,
    killed_by: Option<String>,
    ticks: u64,
    actions: [u32; 4],
    achieved: Vec<String>,
}

impl Record for PlayerV1 {
    const VERSION: u8 = 1;
}

impl From<PlayerV1> for PlayerRecord {
    fn from(old: PlayerV1) -> Self {
        Self {
            dimension: DimensionId::Overworld.to_string(),
            body: old.body,
            mode: old.mode,
            flying: old.flying,
            sneaking: old.sneaking,
            sprinting: old.sprinting,
            sleeping: old.sleeping,
            vehicle: old.boat,
            slots: old.slots.into(),
            armor: old.armor.into(),
            selected: old.selected,
            vitals: old.vitals,
            dig: old.dig,
            busy: old.busy,
            fall_from: old.fall_from,
            home: old.home,
            grave: old.grave.map(GlobalPosRecord::in_overworld),
            killed_by: old.killed_by,
            ticks: old.ticks,
            actions: old.actions,
            achieved: old.achieved,
            journey: Default::default(),
            data: DataTable::default(),
        }
    }
}
