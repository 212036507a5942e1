//! The rules of the game, one tick at a time: intents in, events out.
//!
//! The simulation is deterministic. It reads no clock, file or terminal, never depends on the order of a hash map, and
//! draws only from [`Sim::rng`]. Given the same state, intents and chunk arrivals, it does the same.
//!
//! [`Sim`] only holds the state and orders a tick. The rules work through contexts, each of which offers what one kind
//! of rule needs: [`BlockContext`] for block behaviours, [`PlayerContext`] for a player's actions, and one for mob goals.

mod active_area;
mod behaviours;
mod blocks;
mod body;
mod context;
mod damage;
mod dimension;
mod entities;
mod event;
mod explosion;
mod game_mode;
mod local_players;
mod merchant;
mod mobs;
mod options;
mod player;
mod portals;
mod raycast;
mod redstone;
mod refusal;
mod rng;
mod sky;
mod slots;
mod workshop;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use glam::DVec3;

pub use active_area::{ACTIVE_RINGS, MAX_TICKETS, NEEDED_RINGS};
pub use behaviours::{TNT_FUSE, crafter_recipe, sliding_state};
pub use blocks::{
    BlockContext, BlockSource, Border, ContainerId, Demolition, MACHINE_BUDGET, Placement, ScheduledTick, Spill,
    TickScheduler, describe_block, joined_chest, shaped, with_loot_rolled,
};
pub use body::Body;
pub use damage::*;
pub use dimension::{ChunkEntities, Dimension};
pub use entities::*;
pub use event::{Event, EventKind};
pub use game_mode::GameMode;
pub use merchant::Merchant;
pub use mobs::*;
pub use options::{Difficulty, GameRule, Options};
pub use player::*;
pub use portals::Portals;
pub use raycast::BlockHit;
pub use redstone::{CIRCUIT_REACH, GAME_TICK, REDSTONE_TICK};
pub use refusal::Refusal;
pub use rng::GameRng;
pub use sky::{DAY_TICKS, Sky, TimeOfDay, Weather};
pub use workshop::{Counter, Offer, Price, Workshop};

use self::context::SimContext;
use self::local_players::LocalPlayers;
use crate::content::Content;
use crate::space::{BlockPos, DimensionId, Heights, Look, PerDimension};
use crate::timing::TICKS_PER_SECOND;
use crate::world::World;

/// The length of a tick, in seconds.
const DT: f64 = 1.0 / TICKS_PER_SECOND as f64;

/// The players who are in the game now.
pub type Players = BTreeMap<PlayerId, Player>;

/// What a tick moves on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moving {
    All,
    Players,
    /// Everything but the players.
    World,
}

/// Where the overworld's strongholds are. They are found when they are first needed, which takes some milliseconds.
pub type Strongholds = LazyLock<Vec<BlockPos>, Box<dyn FnOnce() -> Vec<BlockPos> + Send>>;

/// The clock, the random stream, the rules and the players, and the dimensions that they are in. The public fields
/// are all that a save needs.
pub struct Sim {
    pub dimensions: PerDimension<Dimension>,
    /// The ticks since the world was made.
    pub ticks: u64,
    pub sky: Sky,
    pub options: Options,
    pub rng: GameRng,
    /// Where in the overworld a new player's feet are, and which way they look.
    pub start: (DVec3, Look),
    /// The number of the next entity or scheduled tick. No number is used twice.
    pub next_serial: u64,
    pub players: Players,
    pub portals: Portals,
    /// These are not saved, since the generator knows them.
    pub strongholds: Strongholds,
    /// The world is only looked at: nothing in it is active, and only the players move. This is not saved.
    pub is_frozen: bool,
    /// The work that each dimension's machines may do in a tick. This is not saved.
    pub machine_budget: u32,
    next_player: u64,
    events: Vec<Event>,
}

impl Sim {
    /// A new world on its first morning, with nobody in it.
    pub fn new(overworld: World, seed: i64, start: (DVec3, Look), options: Options) -> Self {
        let [nether, end] = [DimensionId::Nether, DimensionId::End]
            .map(|id| Dimension::new(World::of_dimension(overworld.content, id, Heights::ALL)));
        Self {
            dimensions: PerDimension { overworld: Dimension::new(overworld), nether, end },
            ticks: 0,
            sky: Sky::default(),
            options,
            rng: GameRng::new(seed, 0),
            start,
            next_serial: 0,
            players: Players::new(),
            strongholds: Strongholds::new(Box::new(Vec::new)),
            portals: Portals::default(),
            is_frozen: false,
            machine_budget: MACHINE_BUDGET,
            next_player: 0,
            events: Vec::new(),
        }
    }

    pub fn content(&self) -> &'static Content {
        self.dimensions.overworld.world.content
    }

    /// The dimension that a player is in.
    pub fn dimension_of(&self, player: PlayerId) -> &Dimension {
        &self.dimensions[self.player(player).dimension]
    }

    /// Each player carries out their intent, once, and everything near a player moves on.
    pub fn tick(&mut self) {
        self.tick_only(Moving::All);
    }

    /// A tick in which only some things move, which is how the world goes slower or faster than its players.
    pub fn tick_only(&mut self, moving: Moving) {
        if self.is_frozen {
            self.ticks += 1;
            for id in self.players.keys().copied().collect::<Vec<_>>() {
                self.acting(id).tick();
            }
            return;
        }
        for id in DimensionId::ALL {
            for column in self.dimensions[id].refresh_active_area(&self.players) {
                self.blocks(id).resume_column(column);
                mobs::wake_dormant(&mut self.context(id), column);
            }
        }
        self.ticks += 1;
        if moving != Moving::Players {
            self.sky.tick(self.options, &mut self.rng);
        }
        let budget = self.machine_budget;
        for id in DimensionId::ALL {
            let mut context = self.context(id);
            if !context.players.is_empty() || context.dimension.world.loaded().len() > 0 {
                tick_dimension(&mut context, moving, budget);
            }
        }
    }

    /// What has happened since the last call. Events pile up until they are taken.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub fn add_player(&mut self, mut player: Player) -> PlayerId {
        let id = PlayerId(self.next_player);
        self.next_player += 1;
        player.forget_last_tick();
        self.players.insert(id, player);
        id
    }

    /// Panics if the player is not in the game, as does every method that takes a [`PlayerId`].
    pub fn player(&self, id: PlayerId) -> &Player {
        &self.players[&id]
    }

    pub fn player_mut(&mut self, id: PlayerId) -> &mut Player {
        self.players.get_mut(&id).expect("the player has left")
    }

    /// Says what a player does in the next tick. In a tick with no intent they stand still.
    pub fn set_intent(&mut self, id: PlayerId, intent: Intent) {
        self.player_mut(id).intent = Some(intent);
    }

    /// The way to have a player do something between ticks.
    pub fn acting(&mut self, id: PlayerId) -> PlayerContext<'_> {
        PlayerContext::new(self.context(self.player(id).dimension), id)
    }

    /// The way to change blocks so that their neighbours react.
    pub fn blocks(&mut self, dimension: DimensionId) -> BlockContext<'_> {
        BlockContext::new(self.context(dimension))
    }

    pub fn spawn(&mut self, dimension: DimensionId, position: DVec3, kind: EntityKind) -> &mut Entity {
        let serial = self.context(dimension).next_serial();
        self.dimensions[dimension].add_entity(serial, position, kind)
    }

    /// Kills a mob, which drops its loot, or removes any other entity. A mob of a missing pack stays.
    pub fn kill(&mut self, id: EntityId) {
        for dimension in DimensionId::ALL {
            match self.dimensions[dimension].entities.get_mut(&id).map(|entity| &mut entity.kind) {
                Some(EntityKind::Mob(mob)) => {
                    mob.timers.hurt = 0;
                    mobs::hurt(&mut self.context(dimension), id, Damage::new(u8::MAX, DamageCause::Command));
                }
                Some(_) => {
                    self.blocks(dimension).container_changed(ContainerId::Cart(id));
                    self.dimensions[dimension].entities.remove(&id);
                }
                None => {}
            }
        }
    }

    /// `power` is about the radius of the crater in soft ground: 4 for TNT.
    pub fn explode(&mut self, dimension: DimensionId, center: DVec3, power: f64) {
        explosion::explode(&mut self.context(dimension), center, power);
    }

    fn context(&mut self, dimension: DimensionId) -> SimContext<'_> {
        SimContext {
            dimension: &mut self.dimensions[dimension],
            players: LocalPlayers { all: &mut self.players, dimension },
            now: self.ticks,
            sky: &mut self.sky,
            options: self.options,
            rng: &mut self.rng,
            start: &self.start,
            portals: &mut self.portals,
            strongholds: &self.strongholds,
            serials: &mut self.next_serial,
            events: &mut self.events,
        }
    }
}

fn tick_dimension(context: &mut SimContext, moving: Moving, budget: u32) {
    if moving != Moving::Players {
        context.blocks().advance_clocks();
        mobs::spawn_and_despawn(context);
        if context.dimension.world.dimension == DimensionId::End {
            context.build_end_exit_if_due();
        }
    }
    if moving != Moving::World {
        for player in context.players.iter().map(|(&player, _)| player).collect::<Vec<_>>() {
            context.acting(player).tick();
        }
    }
    if moving == Moving::Players {
        context.dimension.wake_disturbed();
        for entity in context.dimension.entities.awake_mut() {
            entity.body.previous = entity.body.position;
        }
        return context.blocks().run_frozen(budget);
    }
    context.blocks().run_before_entities(budget);
    entities::tick(context);
    mobs::find_paths(context.dimension);
    context.blocks().run_after_entities(budget);
}
