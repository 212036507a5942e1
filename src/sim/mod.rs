//! The rules of the game, one tick at a time: intents in, events out.
//!
//! It is deterministic. It reads no clock, file or terminal, never depends on the order of a hash map, and draws only
//! from [`Sim::rng`]. Given the same state, intents and chunk arrivals, it does the same.

mod active_area;
mod blocks;
mod body;
mod damage;
mod entities;
mod event;
mod explosion;
mod mobs;
mod options;
mod player;
mod puff;
mod redstone;
mod rng;
mod sight;
mod sky;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use glam::DVec3;

pub use active_area::{ACTIVE_RINGS, ChunkEntities, MAX_TICKETS, NEEDED_RINGS};
pub use blocks::{Border, Placement, ScheduledTick, TickScheduler};
pub use body::Body;
pub use damage::{Damage, DamageCause};
pub use entities::{Archer, Entity, EntityId, EntityKind};
pub use event::{Event, EventKind, Refusal};
pub use explosion::TNT_FUSE;
pub use mobs::{Mob, Navigation, Path, PathRequest, PathRules, Timers};
pub use options::{Difficulty, GameMode, Options};
pub use player::{
    ARMOR_SLOTS, CARRIED_SLOTS, Dig, HOTBAR_SLOTS, Intent, Inventory, InventoryAction, Player, PlayerAction, PlayerId,
    PlayerStats, REACH, SIGN_LIMIT, Slot, Vitals,
};
pub use puff::{Puff, PuffKind};
pub use redstone::{CIRCUIT_REACH, REDSTONE_TICK, TickPriority};
pub use rng::GameRng;
pub use sight::BlockHit;
pub use sky::{DAY_TICKS, Sky, TimeOfDay, Weather};

use self::explosion::Fuses;
use self::redstone::Circuits;
use crate::space::{BlockPos, ChunkPos, Look};
use crate::world::World;

pub const TICKS_PER_SECOND: u32 = 60;
/// A tick, in seconds.
const DT: f64 = 1.0 / TICKS_PER_SECOND as f64;

/// The public fields, the players and each chunk's [`ChunkEntities`] are all that a save needs.
pub struct Sim {
    pub dimension: Dimension,
    /// Since the world was made.
    pub ticks: u64,
    pub sky: Sky,
    pub options: Options,
    pub rng: GameRng,
    /// Where a new player's feet are, and which way they look.
    pub start: (DVec3, Look),
    /// The places named on the map.
    pub markers: Vec<(String, BlockPos)>,
    /// The number of the next entity or scheduled update. None is used twice.
    pub next_serial: u64,
    /// Those who are playing now.
    pub players: BTreeMap<PlayerId, Player>,
    next_player: u64,
    /// The chunks in which things happen.
    active: BTreeSet<ChunkPos>,
    /// The players' chunks and the sites when `active` was last complete.
    settled_around: Option<Vec<ChunkPos>>,
    /// Blocks that have changed and whose neighbours have not yet reacted. Empty between calls.
    changed: VecDeque<BlockPos>,
    /// While what changes is recorded for an undo, which would bring back a block that had also left its drops.
    is_undoable: bool,
    /// By the number of each state, whether it changes with time alone.
    timed: Vec<bool>,
    circuits: Circuits,
    fuses: Fuses,
    crowd: mobs::Crowd,
    puffs: VecDeque<Puff>,
    events: Vec<Event>,
}

/// What belongs to one world.
pub struct Dimension {
    pub world: World,
    pub entities: BTreeMap<EntityId, Entity>,
    pub schedule: TickScheduler,
    /// Chunks that things happen around as they do around a player, latest first. See [`Sim::add_ticket`].
    pub tickets: Vec<ChunkPos>,
}

impl Sim {
    /// A new world on its first morning, with nobody in it.
    pub fn new(world: World, seed: i64, start: (DVec3, Look), options: Options) -> Self {
        Self {
            circuits: Circuits::new(world.content),
            timed: blocks::timed_states(world.content),
            is_undoable: false,
            fuses: Fuses::default(),
            dimension: Dimension {
                world,
                entities: BTreeMap::new(),
                schedule: TickScheduler::default(),
                tickets: Vec::new(),
            },
            ticks: 0,
            sky: Sky::default(),
            options,
            rng: GameRng::new(seed, 0),
            start,
            markers: Vec::new(),
            next_serial: 0,
            players: BTreeMap::new(),
            next_player: 0,
            active: BTreeSet::new(),
            settled_around: None,
            changed: VecDeque::new(),
            crowd: mobs::Crowd::default(),
            puffs: VecDeque::new(),
            events: Vec::new(),
        }
    }

    /// Each player does what [`Self::steer`] last said, once, and everything near a player moves on.
    pub fn tick(&mut self) {
        self.refresh_active();
        self.ticks += 1;
        self.sky.tick(&mut self.rng);
        self.tick_population();
        for id in self.players.keys().copied().collect::<Vec<_>>() {
            self.tick_player(id);
        }
        self.fuses = Fuses::among(self.dimension.entities.values(), &self.active);
        self.tick_entities();
        self.plan_routes();
        self.run_updates();
        self.run_circuits();
    }

    /// What has happened since the last call. Events pile up until they are taken.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    fn serial(&mut self) -> u64 {
        self.next_serial += 1;
        self.next_serial - 1
    }
}
