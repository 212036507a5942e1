//! The rules of the game, one tick at a time: intents in, events out.
//!
//! It is deterministic. It reads no clock, file or terminal, never depends on the order of a hash map, and draws only
//! from [`Sim::dice`]. Given the same state, intents and chunk arrivals, it does the same.

mod blocks;
mod body;
mod damage;
mod dice;
mod entities;
mod event;
mod explosion;
mod mobs;
mod options;
mod player;
mod puff;
mod redstone;
mod residence;
mod sight;
mod sky;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use glam::DVec3;

pub use blocks::{Border, Placement, Schedule, Update};
pub use body::Body;
pub use damage::{Cause, Damage};
pub use dice::Dice;
pub use entities::{Archer, Entity, EntityId, EntityKind};
pub use event::{Event, Refusal};
pub use explosion::TNT_FUSE;
pub use mobs::{Gait, Mob, Path, Route, Timers, Wish};
pub use options::{Difficulty, GameMode, Options};
pub use player::{
    ARMOR_SLOTS, CARRIED_SLOTS, Chore, Deed, Dig, HOTBAR_SLOTS, Intent, Inventory, Player, PlayerId, REACH, Record,
    SIGN_LIMIT, Slot, Vitals,
};
pub use puff::{Puff, PuffKind};
pub use redstone::{CIRCUIT_REACH, REDSTONE_TICK, Turn};
pub use residence::{ACTIVE_RINGS, MOST_SITES, NEEDED_RINGS, Residents};
pub use sight::Hit;
pub use sky::{DAY_TICKS, Sky, TimeOfDay, Weather};

use self::explosion::Fuses;
use self::redstone::Circuits;
use crate::space::{BlockPos, ChunkPos, Look};
use crate::world::World;

pub const TICKS_PER_SECOND: u32 = 60;
/// A tick, in seconds.
const DT: f64 = 1.0 / TICKS_PER_SECOND as f64;

/// The public fields, the players and each chunk's [`Residents`] are all that a save needs.
pub struct Sim {
    pub world: World,
    /// Since the world was made.
    pub ticks: u64,
    pub sky: Sky,
    pub options: Options,
    pub dice: Dice,
    /// Where a new player's feet are, and which way they look.
    pub start: (DVec3, Look),
    /// The places named on the map.
    pub markers: Vec<(String, BlockPos)>,
    /// Chunks that things happen around as they do around a player, latest first. See [`Self::attend_to`].
    pub sites: Vec<ChunkPos>,
    /// The number of the next entity or scheduled update. None is used twice.
    pub next_serial: u64,
    /// Those who are playing now.
    pub players: BTreeMap<PlayerId, Player>,
    pub entities: BTreeMap<EntityId, Entity>,
    pub schedule: Schedule,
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

impl Sim {
    /// A new world on its first morning, with nobody in it.
    pub fn new(world: World, seed: i64, start: (DVec3, Look), options: Options) -> Self {
        Self {
            circuits: Circuits::new(world.content),
            timed: blocks::timed_states(world.content),
            is_undoable: false,
            fuses: Fuses::default(),
            world,
            ticks: 0,
            sky: Sky::default(),
            options,
            dice: Dice::new(seed, 0),
            start,
            markers: Vec::new(),
            sites: Vec::new(),
            next_serial: 0,
            players: BTreeMap::new(),
            entities: BTreeMap::new(),
            schedule: Schedule::default(),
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
        self.sky.tick(&mut self.dice);
        self.tick_population();
        for id in self.players.keys().copied().collect::<Vec<_>>() {
            self.tick_player(id);
        }
        self.fuses = Fuses::among(self.entities.values(), &self.active);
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
