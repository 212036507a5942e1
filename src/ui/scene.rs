//! The part of the game's state that the interface can read.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use ratatui::layout::Position;

use super::Status;
use super::ViewerLists;
use crate::content::ItemStack;
use crate::sim::Slot;
use crate::sim::{Dimension, Options, Player, PlayerId, Sim};
use crate::space::{BlockPos, GlobalPos};
use crate::world::World;

/// The world as one player's interface sees it, for the length of one call.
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

    pub fn stack_in(&self, slot: Slot) -> Option<ItemStack> {
        let contents = match slot {
            Slot::Carried(place) => self.player.inventory.slots.get(place),
            Slot::Armor(place) => self.player.inventory.armor.get(place),
            Slot::Stored(id, place) => self.dimension.slots(id).get(place),
        };
        contents.copied().flatten()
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
