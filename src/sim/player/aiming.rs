//! What a player aims at, and how far they reach.

use glam::DVec3;

use super::Player;
use crate::content::Tag;
use crate::sim::BlockHit;
use crate::space::{Aabb, BlockPos, Look};
use crate::world::World;

/// A player reaches this far in survival, from the eye to the nearest point of a block.
pub const REACH: f64 = 5.0;
/// The same in creative, for hands and editing keys alike.
pub const CREATIVE_REACH: f64 = 96.0;

/// How a player chooses the block or the entity to act on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Aim {
    /// Along the player's look. Keys aim roughly, so the aim at mobs is widened.
    #[default]
    Crosshair,
    /// Exactly along this look, which passes through the mouse pointer.
    Pointer(Look),
    /// The block to dig or the space to fill, chosen from above.
    Block(BlockPos),
    /// A block chosen from above, to use if it has a use, and otherwise to build on.
    Surface(BlockPos),
}

impl Aim {
    /// The block that was chosen from above, or `None` in first person.
    pub fn block(self) -> Option<BlockPos> {
        match self {
            Self::Block(pos) | Self::Surface(pos) => Some(pos),
            Self::Crosshair | Self::Pointer(_) => None,
        }
    }
}

impl Player {
    /// How far the player reaches, in blocks.
    pub fn reach(&self) -> f64 {
        if self.is_creative() { CREATIVE_REACH } else { REACH }
    }

    pub fn reaches(&self, pos: BlockPos) -> bool {
        Aabb::UNIT.moved(pos.corner()).distance_to(self.eye()) <= self.reach()
    }

    /// The direction in which the player aims in first person.
    pub fn aim_look(&self) -> Look {
        if let Aim::Pointer(look) = self.aim { look } else { self.look }
    }

    /// The direction in which the player shoots or throws, as a unit vector. From above it is level.
    pub(super) fn missile_direction(&self) -> DVec3 {
        if self.aim.block().is_some() { self.look.forward() } else { self.aim_look().direction() }
    }

    /// The start of the line of aim, and its direction as a unit vector.
    pub fn line_of_aim(&self) -> (DVec3, DVec3) {
        match self.aim {
            // The pointer is over a picture, which is drawn from the lowered eye of a player who sneaks.
            Aim::Pointer(look) => (self.viewpoint(1.0).0, look.direction()),
            _ => (self.eye(), self.look.direction()),
        }
    }

    /// The first block within reach on the line of aim.
    pub fn sight(&self, world: &World) -> Option<BlockHit> {
        let (eye, direction) = self.line_of_aim();
        let near = BlockHit::find(world, eye, direction, REACH, |state| state.outline);
        if near.is_some() || !self.is_creative() { near } else { self.far_sight(world) }
    }

    /// The first block within [`CREATIVE_REACH`] on the line of aim. The line passes through grass and the like, which
    /// would catch a long, low line before the ground that is meant.
    pub fn far_sight(&self, world: &World) -> Option<BlockHit> {
        let (eye, direction) = self.line_of_aim();
        BlockHit::find(world, eye, direction, CREATIVE_REACH, |state| {
            state.outline.filter(|_| !state.has(Tag::Replaceable))
        })
    }

    /// The block that the player aims at, in either view.
    pub fn target(&self, world: &World) -> Option<BlockPos> {
        self.aim.block().or_else(|| Some(self.sight(world)?.pos))
    }
}
