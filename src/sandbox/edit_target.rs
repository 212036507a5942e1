//! The block that the editing keys aim at.

use glam::IVec3;

use crate::config::ViewMode;
use crate::sim::Player;
use crate::space::{BlockPos, Face, Heights};
use crate::world::World;

/// With no block in range, the aim is at the air this far ahead.
const MID_AIR_DISTANCE: f64 = 5.0;

#[derive(Clone, Copy, Debug)]
pub struct EditTarget {
    /// The block is never above or below the world.
    pub block: BlockPos,
    /// The side that something would be put against; `None` if it would take the block's place.
    against: Option<Face>,
    facing: Face,
    heights: Heights,
}

impl EditTarget {
    pub fn of(player: &Player, world: &World, view: ViewMode) -> Self {
        let (eye, direction) = player.line_of_aim();
        let (block, against) = match view {
            ViewMode::TopDown => (player.target(world), None),
            ViewMode::FirstPerson => player.far_sight(world).map(|hit| (hit.pos, hit.face)).unzip(),
        };
        let block = block.unwrap_or_else(|| BlockPos::containing(eye + direction * MID_AIR_DISTANCE));
        let heights = world.heights();
        Self {
            heights,
            block: BlockPos { y: block.y.clamp(heights.bottom(), heights.top()), ..block },
            against,
            facing: player.look.compass(),
        }
    }

    /// The lowest corner of a box that is put here. It stands on a floor, stretching away from the player; it hangs
    /// from a ceiling; and it stands out from a wall. It is moved up or down to fit in the world.
    pub fn corner_for(self, size: IVec3) -> BlockPos {
        let anchor = self.against.map_or(self.block, |side| self.block.step(side));
        let away = self.against.filter(|side| side.is_horizontal()).unwrap_or(self.facing);
        let mut back = (size / 2).with_y(if self.against == Some(Face::Down) { size.y - 1 } else { 0 });
        back[away.axis()] = if away.is_positive() { 0 } else { size[away.axis()] - 1 };
        let corner = anchor + -back;
        BlockPos { y: corner.y.min(self.heights.top() + 1 - size.y).max(self.heights.bottom()), ..corner }
    }
}
