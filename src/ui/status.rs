//! What the HUD shows of the player.

use super::{Editing, JourneyStatus};
use crate::content::{Behaviour, Block, Goal, Item, ItemStack, Tag};
use crate::sim::{HOTBAR_SLOTS, Player, PlayerId, Sim, Sky, Vitals, describe_block};
use crate::space::{BlockPos, DimensionId, Face};
use crate::world::BlockEntity;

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
    /// `None` until the player has any experience.
    pub experience: Option<LevelProgress>,
    pub goal: Option<&'static Goal>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LevelProgress {
    pub level: u32,
    /// The tenths of the way to the next level.
    pub tenths: u8,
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
            experience: (player.experience.0 > 0).then(|| LevelProgress {
                level: player.experience.level(),
                tenths: (player.experience.progress() * 10.0) as u8,
            }),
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
