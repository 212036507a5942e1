//! Players, and all that they can do.

mod aiming;
mod combat;
mod context;
mod crafting;
mod crafting_plan;
mod digging;
mod eating;
mod effects;
mod ender_eyes;
mod experience;
mod fishing;
mod goals;
mod hanging;
mod hazards;
mod held_digging;
mod igniting;
mod intent;
mod inventory;
mod inventory_action;
mod life;
mod movement;
mod moving_items;
mod offers;
mod open_container;
mod placing;
mod riding;
mod shelter;
mod soaring;
mod tools;
mod travel;
mod tunnelling;
mod using;
mod vitals;

use std::collections::BTreeSet;

use glam::DVec3;

pub use aiming::{Aim, CREATIVE_REACH, REACH};
pub use combat::*;
pub use context::PlayerContext;
pub use crafting_plan::{Craftability, CraftingPlan, CraftingPlanner};
pub use digging::Dig;
pub use effects::{ActiveEffect, ActiveEffects};
pub use ender_eyes::EyeTrail;
pub use experience::Experience;
pub use fishing::FishingLine;
pub use goals::Feat;
use held_digging::Harvest;
pub use intent::{Intent, PlayerAction};
pub use inventory::{ARMOR_SLOTS, CARRIED_SLOTS, HOTBAR_SLOTS, Inventory};
pub use inventory_action::InventoryAction;
pub use life::PlayerStats;
pub use moving_items::Slot;
pub use soaring::{Grapple, Soaring};
pub use tools::ToolChoice;
pub use travel::{Arrival, PORTAL_TICKS, RECALL_TICKS, Travel};
use tunnelling::TunnelStep;
pub use using::SIGN_LIMIT;
pub use vitals::Vitals;

use super::{Body, GameMode, Mob, Sim};
use crate::content::{Item, ItemStack};
use crate::space::{BlockPos, DimensionId, GlobalPos, Look};

/// What a new creative player starts with.
const CREATIVE_HOTBAR: [&str; HOTBAR_SLOTS] =
    ["stone", "oak_planks", "bricks", "glass", "oak_log", "oak_stairs", "oak_slab", "oak_door", "torch"];

/// Names a player for as long as they are playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerId(pub u64);

/// The public fields are all that a save needs, and of the `body` only the position, velocity and `on_ground`.
#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    pub name: String,
    pub dimension: DimensionId,
    pub body: Body,
    pub look: Look,
    pub mode: GameMode,
    pub flying: bool,
    pub sneaking: bool,
    pub sprinting: bool,
    /// The player is in bed, waiting for others to sleep.
    pub sleeping: bool,
    /// The boat or the minecart that the player sits in.
    pub vehicle: Option<&'static Item>,
    /// The animal that the player rides. It is no entity meanwhile.
    pub mount: Option<Box<Mob>>,
    pub inventory: Inventory,
    pub experience: Experience,
    pub effects: ActiveEffects,
    pub combat: CombatState,
    pub travel: Travel,
    pub soaring: Soaring,
    pub line: Option<FishingLine>,
    pub eye_trail: Option<EyeTrail>,
    pub vitals: Vitals,
    pub dig: Option<Dig>,
    /// The ticks until the player can strike, shoot, eat or dig on again.
    pub busy: u32,
    /// The greatest height since the player last stood, swam or flew.
    pub fall_from: f64,
    /// The bed in the overworld that the player respawns beside.
    pub home: Option<BlockPos>,
    /// Where the player's items fell when they last died, until they have been back there.
    pub grave: Option<GlobalPos>,
    /// What killed the player, while they are dead.
    pub killed_by: Option<String>,
    pub stats: PlayerStats,
    /// The names of the goals that the player has reached.
    pub achieved: BTreeSet<String>,
    /// The name of the goal that the player has chosen for the HUD.
    pub followed: Option<String>,
    pub has_seen_ending: bool,
    /// What the player does in the next tick.
    pub(super) intent: Option<Intent>,
    /// The last [`Intent::aim`].
    aim: Aim,
    /// The last [`Intent::tool_choice`].
    tool_choice: ToolChoice,
    harvest: Option<Harvest>,
    /// The block whose screen the player has open.
    opened: Option<BlockPos>,
    /// How far below its usual height the eye is, a tick ago and now. It smooths steps and crouching.
    eye_dip: [f64; 2],
    previous_look: Look,
}

impl Player {
    pub const WIDTH: f64 = 0.6;
    pub const HEIGHT: f64 = 1.8;
    pub const EYE_HEIGHT: f64 = 1.62;
    pub const SADDLE_HEIGHT: f64 = 0.7;

    /// A player who is new to the world, at its start.
    pub fn new(name: String, sim: &Sim) -> Self {
        let mut player = Self::at(name, sim.start);
        player.set_mode(sim.options.mode);
        if player.is_creative() {
            let items = CREATIVE_HOTBAR.into_iter().filter_map(|name| sim.content().item(name).ok());
            for item in items {
                player.inventory.stow(ItemStack::new(item, 1));
            }
        }
        player
    }

    /// A player in survival, with nothing.
    pub fn at(name: String, (position, look): (DVec3, Look)) -> Self {
        Self {
            name,
            dimension: DimensionId::Overworld,
            body: Body::new(position, Self::WIDTH, Self::HEIGHT),
            look,
            mode: GameMode::Survival,
            flying: false,
            sneaking: false,
            sprinting: false,
            sleeping: false,
            vehicle: None,
            mount: None,
            inventory: Inventory::default(),
            experience: Experience::default(),
            effects: ActiveEffects::default(),
            combat: CombatState::default(),
            travel: Travel::default(),
            soaring: Soaring::default(),
            line: None,
            eye_trail: None,
            followed: None,
            has_seen_ending: false,
            vitals: Vitals::default(),
            dig: None,
            busy: 0,
            fall_from: position.y,
            home: None,
            grave: None,
            killed_by: None,
            stats: PlayerStats::default(),
            achieved: BTreeSet::new(),
            intent: None,
            aim: Aim::default(),
            tool_choice: ToolChoice::default(),
            harvest: None,
            opened: None,
            eye_dip: [0.0; 2],
            previous_look: look,
        }
    }

    pub fn is_creative(&self) -> bool {
        self.mode == GameMode::Creative
    }

    pub fn is_spectator(&self) -> bool {
        self.mode == GameMode::Spectator
    }

    /// Whether anything can hurt the player, and so whether monsters hunt them.
    pub fn is_vulnerable(&self) -> bool {
        self.mode == GameMode::Survival
    }

    /// Whether the player has a body in the world, for mobs to see and for items, arrows and plates to touch.
    pub fn is_present(&self) -> bool {
        !self.is_dead() && !self.is_spectator() && self.travel.arrival.is_none()
    }

    pub fn is_dead(&self) -> bool {
        self.killed_by.is_some()
    }

    pub fn eye(&self) -> DVec3 {
        self.body.position + DVec3::Y * self.eye_height()
    }

    /// The eye and the look to draw from, between a tick ago (0) and now (1).
    pub fn viewpoint(&self, fraction: f64) -> (DVec3, Look) {
        let dip = self.eye_dip[0] + (self.eye_dip[1] - self.eye_dip[0]) * fraction;
        let eye = self.body.position_at(fraction) + DVec3::Y * (self.eye_height() - dip);
        (eye, if self.previous_look == self.look { self.look } else { self.previous_look.lerp(self.look, fraction) })
    }

    /// Moves the player at once. That ends any fall, digging or sleep.
    pub fn teleport(&mut self, position: DVec3, look: Look) {
        self.body = Body::new(position, Self::WIDTH, Self::HEIGHT);
        self.look = look;
        self.previous_look = look;
        self.fall_from = position.y;
        self.dig = None;
        self.sleeping = false;
        self.eye_dip = [0.0; 2];
        self.soaring = Soaring::default();
        self.travel.arrival = None;
        self.travel.recall = 0;
    }

    pub fn set_mode(&mut self, mode: GameMode) {
        self.mode = mode;
        match mode {
            GameMode::Survival => self.flying = false,
            GameMode::Creative => {}
            GameMode::Spectator => {
                self.flying = true;
                self.sneaking = false;
                self.sleeping = false;
                self.dig = None;
            }
        }
    }

    /// Makes the present position and look those of a tick ago too, so that frames do not interpolate from older ones.
    pub(super) fn forget_last_tick(&mut self) {
        self.body.previous = self.body.position;
        self.previous_look = self.look;
    }

    /// Takes this tick's intent, and turns the player as it says.
    fn begin_tick(&mut self) -> Intent {
        let idle = Intent { look: self.look, aim: self.aim, tool_choice: self.tool_choice, ..Intent::default() };
        let intent = self.intent.take().filter(|_| !self.is_dead()).unwrap_or(idle);
        self.forget_last_tick();
        self.look = intent.look;
        self.aim = intent.aim;
        self.tool_choice = intent.tool_choice;
        self.busy = self.busy.saturating_sub(1);
        intent
    }

    fn held_item(&self) -> Option<&'static Item> {
        self.inventory.held().map(|stack| stack.item)
    }

    fn eye_height(&self) -> f64 {
        if self.vehicle.is_some() { 1.3 } else { Self::EYE_HEIGHT + self.saddle_height() }
    }

    /// How much higher the player is for sitting on a mount.
    fn saddle_height(&self) -> f64 {
        if self.mount.is_some() { Self::SADDLE_HEIGHT } else { 0.0 }
    }
}
