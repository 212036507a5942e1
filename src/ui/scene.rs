//! The part of the game's state that the interface can read.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use ratatui::layout::Position;

use super::{Editing, JourneyStatus, ViewerLists};
use crate::content::{Behaviour, Block, Goal, Item, ItemStack, Tag};
use crate::sim::{Dimension, HOTBAR_SLOTS, Options, Player, PlayerId, Sim, Sky, Vitals, describe_block};
use crate::space::{BlockPos, DimensionId, Face, GlobalPos};
use crate::world::{BlockEntity, World};

/// Cells in the bar that shows the progress of digging.
pub const PROGRESS_STEPS: u8 = 12;

/// All that the HUD shows of the player, rounded as the HUD shows it. Equal statuses draw the same HUD.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Status {
    pub dimension: DimensionId,
    /// The block that the player's feet are in.
    pub block: BlockPos,
    /// Eighths of a turn clockwise from north, 0 to 7.
    pub heading: usize,
    pub clock: Clock,
    pub hotbar: [Option<ItemStack>; HOTBAR_SLOTS],
    pub selected: usize,
    pub target: Option<&'static Block>,
    /// The setting and the output of a target that is part of a circuit.
    pub circuit_state: Option<String>,
    /// Where the part in hand would point if it were placed now, such as `away`.
    pub pointing: Option<&'static str>,
    /// The text of the targeted sign.
    pub sign: Option<String>,
    /// The name of the entity that is aimed at.
    pub target_entity: Option<String>,
    pub is_target_hostile: bool,
    pub journey: JourneyStatus,
    /// The progress of digging, from 0 to [`PROGRESS_STEPS`].
    pub dig_progress: Option<u8>,
    /// Health, food and the other survival figures, or `None` outside survival.
    pub survival: Option<SurvivalStatus>,
    pub flying: bool,
    pub spectating: bool,
    pub sneaking: bool,
    pub sprinting: bool,
    pub sleeping: bool,
    /// The boat or the minecart that the player sits in.
    pub vehicle: Option<&'static Item>,
    /// The game time, while the world is frozen.
    pub frozen_at: Option<u64>,
    /// The game ticks in a second, if that is not the usual rate.
    pub tick_rate: Option<u32>,
    pub probes: Vec<ProbeTrace>,
    /// The selection or paste under way. The simulation does not know of it, so the caller fills this in.
    pub editing: Option<Editing>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SurvivalStatus {
    pub health: u8,
    pub food: u8,
    pub armor: u8,
    /// Breath, scaled to [`Vitals::FULL`] like health and food.
    pub breath: u8,
    pub burning: bool,
    /// The level and the tenths of the way to the next, once the player has any experience.
    pub experience: Option<(u32, u8)>,
    pub goal: Option<&'static Goal>,
}

/// The day and its time, as the HUD shows them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub day: u32,
    /// Minutes since midnight, in steps of ten. The sun rises at 6:00 and sets at 18:00.
    pub minutes: u32,
    pub is_night: bool,
}

/// What a probe has seen.
#[derive(Clone, Debug, PartialEq)]
pub struct ProbeTrace {
    pub label: String,
    /// The strength after each game tick, the latest last. `None` stands for a while in which nothing changed.
    pub samples: Vec<Option<u8>>,
    pub strength: u8,
}

impl Clock {
    pub fn of(sky: &Sky) -> Self {
        // An hour is 1,000 steps of the sky's clock, which starts at sunrise.
        let minutes = (6 * 60 + sky.clock() * 60 / 1000) % (24 * 60);
        Self { day: sky.day, minutes: minutes / 10 * 10, is_night: sky.is_night() }
    }
}

impl std::fmt::Display for Clock {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let half = if self.is_night { "Night" } else { "Day" };
        write!(f, "{half} {}, {:02}:{:02}", self.day, self.minutes / 60, self.minutes % 60)
    }
}

impl Status {
    pub fn of(sim: &Sim, id: PlayerId) -> Self {
        let player = sim.player(id);
        let dimension = sim.dimension_of(id);
        let world = &dimension.world;
        let target = player.target(world);
        let aimed = player
            .aimed_entity(dimension)
            .or_else(|| player.hanging_aimed_at(dimension))
            .map(|id| &dimension.entities[&id]);
        let survival = player.is_vulnerable().then(|| SurvivalStatus {
            health: player.vitals.health,
            food: player.vitals.food,
            armor: player.inventory.armor_points(),
            breath: (player.vitals.breath.saturating_mul(Vitals::FULL.into())).div_ceil(Vitals::BREATH) as u8,
            burning: player.vitals.burning > 0,
            experience: Some(player.experience)
                .filter(|it| it.0 > 0)
                .map(|it| (it.level(), (it.progress() * 10.0) as u8)),
            goal: player.goal(world.content),
        });
        Self {
            dimension: player.dimension,
            block: player.body.feet(),
            heading: player.look.octant(),
            clock: Clock::of(&sim.sky),
            hotbar: *player.inventory.slots.first_chunk().expect("the hotbar is a part of the inventory"),
            selected: player.inventory.selected,
            target: target.map(|pos| world.get(pos)).filter(|state| !state.is_air()).map(|state| state.block),
            circuit_state: target.and_then(|pos| describe_block(world, pos)),
            pointing: pointing(sim, player),
            sign: match target.and_then(|pos| world.block_entity(pos)) {
                Some(BlockEntity::Sign(sign)) if !sign.text().is_empty() => Some(sign.text()),
                _ => None,
            },
            target_entity: aimed.map(|entity| entity.label()),
            is_target_hostile: aimed.is_some_and(|entity| entity.is_hostile()),
            journey: JourneyStatus::of(sim, player),
            dig_progress: player.dig.map(|dig| (dig.progress.min(1.0) * f32::from(PROGRESS_STEPS)) as u8),
            survival,
            flying: player.flying,
            spectating: player.is_spectator(),
            sneaking: player.sneaking,
            sprinting: player.sprinting,
            sleeping: player.sleeping,
            vehicle: player.vehicle,
            frozen_at: None,
            tick_rate: None,
            probes: Vec::new(),
            editing: None,
        }
    }
}

/// The front of a part is hard to make out in its ghost, so it is also put into words.
fn pointing(sim: &Sim, player: &Player) -> Option<&'static str> {
    let block = player.inventory.held()?.item.places?;
    let is_diode = matches!(block.behaviour, Behaviour::Repeater | Behaviour::Comparator);
    let is_part = is_diode || block.behaviour == Behaviour::Piston || block.has(Tag::Mechanism);
    if !is_part {
        return None;
    }
    let facing = player.ghost(&sim.dimensions[player.dimension], &sim.players)?.blocks.first()?.1.facing()?;
    let ahead = player.look.compass();
    Some(match if is_diode { facing.opposite() } else { facing } {
        Face::Up => "up",
        Face::Down => "down",
        side if side == ahead => "away",
        side if side == ahead.clockwise() => "right",
        side if side == ahead.counterclockwise() => "left",
        _ => "at you",
    })
}

pub struct Scene<'a> {
    pub status: Status,
    pub world: &'a World,
    pub dimension: &'a Dimension,
    pub player: &'a Player,
    /// All players, including `player`.
    pub players: &'a BTreeMap<PlayerId, Player>,
    pub world_name: &'a str,
    pub start: BlockPos,
    pub markers: &'a [(String, BlockPos)],
    /// The name and the middle of each structure that the player has found.
    pub landmarks: &'a [(String, GlobalPos)],
    pub options: Options,
    /// The block that a cell of the top-down view shows.
    pub tile_at: &'a dyn Fn(Position) -> Option<BlockPos>,
    /// Where the line of sight through a cell of the first-person view passes, one block ahead of the eye: how far to
    /// the right of the middle, and how far above it.
    pub ray_at: &'a dyn Fn(Position) -> Option<DVec2>,
    /// Whether this player started the game, and so may choose the world.
    pub is_owner: bool,
    /// Whether nobody else is playing.
    pub is_solo: bool,
    /// The player's lists, if the world is only viewed.
    pub viewer: Option<ViewerLists<'a>>,
}

impl<'a> Scene<'a> {
    /// A scene with defaults: the player is a guest who cannot point into the view, and the world has no name and no
    /// markers.
    pub fn of(sim: &'a Sim, id: PlayerId) -> Self {
        Self {
            status: Status::of(sim, id),
            world: &sim.dimension_of(id).world,
            dimension: sim.dimension_of(id),
            player: sim.player(id),
            players: &sim.players,
            world_name: "",
            start: BlockPos::containing(sim.start.0),
            markers: &[],
            landmarks: &[],
            options: sim.options,
            tile_at: &|_| None,
            ray_at: &|_| None,
            is_owner: false,
            is_solo: sim.players.len() == 1,
            viewer: None,
        }
    }

    pub fn others(&self) -> impl Iterator<Item = &'a Player> {
        self.players.values().filter(|other| other.name != self.player.name)
    }

    /// The position of the player's feet.
    pub fn position(&self) -> DVec3 {
        self.player.body.position
    }

    /// The player's speed at full effort, in blocks a second.
    pub fn speed(&self) -> f64 {
        self.player.speed(self.world)
    }
}
