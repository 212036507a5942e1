//! Players, and all that they can do.

mod crafting;
mod digging;
mod goals;
mod intent;
mod inventory;
mod inventory_action;
mod life;
mod movement;
mod passage;
mod placing;
mod slots;
mod using;
mod vitals;

use std::collections::BTreeSet;

use glam::DVec3;

pub use digging::Dig;
pub use intent::{Intent, PlayerAction};
pub use inventory::{ARMOR_SLOTS, CARRIED_SLOTS, HOTBAR_SLOTS, Inventory};
pub(super) use inventory::{put, stow, take};
pub use inventory_action::InventoryAction;
pub use life::PlayerStats;
use passage::Passage;
pub use slots::Slot;
pub use using::SIGN_LIMIT;
pub use vitals::Vitals;

use super::{BlockHit, Body, Event, EventKind, GameMode, Refusal, Sim};
use crate::content::{Item, ItemStack};
use crate::space::{Aabb, BlockPos, ChunkPos, Look};
use crate::world::World;

/// From the eye to the nearest point of a block.
pub const REACH: f64 = 5.0;
/// Between looks at what a player carries, for their goals.
const GOAL_TICKS: u64 = 20;
const EYE_HEIGHT: f64 = 1.62;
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
    pub body: Body,
    pub look: Look,
    pub mode: GameMode,
    pub flying: bool,
    pub sneaking: bool,
    pub sprinting: bool,
    /// In bed, waiting for others to sleep.
    pub sleeping: bool,
    /// The boat that they sit in.
    pub boat: Option<&'static Item>,
    pub inventory: Inventory,
    pub vitals: Vitals,
    pub dig: Option<Dig>,
    /// Ticks until they can strike, shoot, eat or dig on again.
    pub busy: u32,
    /// The greatest height since they last stood, swam or flew.
    pub fall_from: f64,
    /// The bed that they come back to life beside.
    pub home: Option<BlockPos>,
    /// Where their items fell when they last died, until they have been back there.
    pub grave: Option<BlockPos>,
    /// What killed them, while they are dead.
    pub killed_by: Option<String>,
    pub stats: PlayerStats,
    /// The names of the goals that they have reached.
    pub achieved: BTreeSet<String>,
    /// For the next tick.
    intent: Option<Intent>,
    /// As in the last [`Intent`].
    aim: Option<BlockPos>,
    /// How far below its usual height the eye is, a tick ago and now. It smooths steps and crouching.
    eye_dip: [f64; 2],
    previous_look: Look,
}

impl Player {
    pub const WIDTH: f64 = 0.6;
    pub const HEIGHT: f64 = 1.8;

    /// Someone new to the world, at its start.
    pub fn new(name: String, sim: &Sim) -> Self {
        let mut player = Self { mode: sim.options.mode, ..Self::at(name, sim.start) };
        if player.is_creative() {
            let items = CREATIVE_HOTBAR.into_iter().filter_map(|name| sim.dimension.world.content.item(name).ok());
            items.for_each(|item| _ = player.inventory.stow(ItemStack::new(item, 1)));
        }
        player
    }

    /// In survival, with nothing.
    pub fn at(name: String, (position, look): (DVec3, Look)) -> Self {
        Self {
            name,
            body: Body::new(position, Self::WIDTH, Self::HEIGHT),
            look,
            mode: GameMode::Survival,
            flying: false,
            sneaking: false,
            sprinting: false,
            sleeping: false,
            boat: None,
            inventory: Inventory::default(),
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
            aim: None,
            eye_dip: [0.0; 2],
            previous_look: look,
        }
    }

    pub fn is_creative(&self) -> bool {
        self.mode == GameMode::Creative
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

    /// Ends any fall and any dig.
    pub fn teleport(&mut self, position: DVec3, look: Look) {
        self.body = Body::new(position, Self::WIDTH, Self::HEIGHT);
        (self.look, self.previous_look, self.fall_from) = (look, look, position.y);
        (self.dig, self.sleeping, self.eye_dip) = (None, false, [0.0; 2]);
    }

    pub fn set_mode(&mut self, mode: GameMode) {
        self.mode = mode;
        self.flying &= mode == GameMode::Creative;
    }

    pub fn reaches(&self, pos: BlockPos) -> bool {
        Aabb::UNIT.moved(pos.corner()).distance_to(self.eye()) <= REACH
    }

    /// The block under the crosshair.
    pub fn sight(&self, world: &World) -> Option<BlockHit> {
        BlockHit::find(world, self.eye(), self.look.direction(), REACH, |state| state.outline)
    }

    /// The block that they aim at: the one in their last [`Intent::aim`], or else the one under the crosshair.
    pub fn target(&self, world: &World) -> Option<BlockPos> {
        self.aim.or_else(|| Some(self.sight(world)?.pos))
    }

    fn eye_height(&self) -> f64 {
        if self.boat.is_some() { 1.3 } else { EYE_HEIGHT }
    }
}

impl Sim {
    pub fn add_player(&mut self, mut player: Player) -> PlayerId {
        let id = PlayerId(self.next_player);
        self.next_player += 1;
        (player.body.previous, player.previous_look) = (player.body.position, player.look);
        self.players.insert(id, player);
        id
    }

    /// Panics if they are not playing, as does every method that takes a [`PlayerId`].
    pub fn player(&self, id: PlayerId) -> &Player {
        &self.players[&id]
    }

    pub fn player_mut(&mut self, id: PlayerId) -> &mut Player {
        self.players.get_mut(&id).expect("the player has left")
    }

    /// Says what a player does in the next tick. In a tick without this they stand still.
    pub fn steer(&mut self, id: PlayerId, intent: Intent) {
        self.player_mut(id).intent = Some(intent);
    }

    pub(super) fn tick_player(&mut self, id: PlayerId) {
        let player = self.player_mut(id);
        let idle = Intent { look: player.look, aim: player.aim, ..Intent::default() };
        let intent = player.intent.take().filter(|_| !player.is_dead()).unwrap_or(idle);
        (player.body.previous, player.previous_look) = (player.body.position, player.look);
        (player.look, player.aim) = (intent.look, intent.aim);
        player.busy = player.busy.saturating_sub(1);
        let chunk = ChunkPos::containing(player.body.position);
        if player.is_dead() || !self.dimension.world.is_loaded(chunk) {
            return;
        }
        for &action in &intent.actions {
            if let Err(refusal) = self.do_action(id, action) {
                self.events.push(Event { at: self.players[&id].body.center(), kind: EventKind::Refused(id, refusal) });
            }
        }
        let passage = self.player(id).passage(&self.dimension.world, &intent);
        let walk = passage.as_ref().map_or(intent.walk, |passage| passage.walk);
        let intent = Intent { walk: if self.would_overrun(id, &intent) { DVec3::ZERO } else { walk }, ..intent };
        self.move_player(id, &intent);
        self.tick_digging(id, intent.digging, passage);
        self.tick_vitals(id);
        self.tick_life(id);
        if self.ticks.is_multiple_of(GOAL_TICKS) {
            self.check_goals(id, None);
        }
    }

    fn do_action(&mut self, id: PlayerId, action: PlayerAction) -> Result<(), Refusal> {
        let player = self.player_mut(id);
        match action {
            PlayerAction::Dig => self.dig_or_strike(id)?,
            PlayerAction::Place => self.use_held(id)?,
            PlayerAction::Drop => {
                let held = Slot::Carried(player.inventory.selected);
                player.inventory.held().ok_or(Refusal::EmptyHand)?;
                self.throw(id, held, 1)?;
            }
            PlayerAction::Select(slot) => player.inventory.selected = slot % HOTBAR_SLOTS,
            PlayerAction::ToggleSneak if player.boat.is_some() => self.leave_boat(id),
            PlayerAction::ToggleSneak => (player.sneaking, player.sprinting) = (!player.sneaking, false),
            PlayerAction::ToggleSprint => (player.sprinting, player.sneaking) = (!player.sprinting, false),
            PlayerAction::ToggleFlight if !player.is_creative() => return Err(Refusal::NotCreative),
            PlayerAction::ToggleFlight => {
                (player.flying, player.sneaking) = (!player.flying, false);
                self.leave_boat(id);
            }
        }
        Ok(())
    }
}
