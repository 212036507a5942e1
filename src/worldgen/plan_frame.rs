//! Between places in the plan of a building or a piece, whose front is south, and places in the world.

use glam::{IVec3, ivec3};

use crate::space::{BlockPos, ColumnPos, Face, Region};

/// A plan as it lies in the world.
#[derive(Clone, Copy)]
pub struct PlanFrame {
    /// Where the plan's lowest north-west corner is.
    origin: BlockPos,
    front: Face,
}

impl PlanFrame {
    /// The frame of a plan of `size` that fills `bounds`, with its front facing `front`.
    pub fn new(bounds: Region, size: IVec3, front: Face) -> Self {
        Self { origin: bounds.min + (-turned(size - 1, front)).max(IVec3::ZERO), front }
    }

    pub fn in_world(self, at: IVec3) -> BlockPos {
        self.origin + turned(at, self.front)
    }

    pub fn in_plan(self, pos: BlockPos) -> IVec3 {
        let inverse = if self.front.axis() == 0 { self.front.opposite() } else { self.front };
        turned(pos - self.origin, inverse)
    }
}

/// An offset in a plan, once the plan's south faces `front`.
pub fn turned(offset: IVec3, front: Face) -> IVec3 {
    let IVec3 { x, y, z } = offset;
    match front {
        Face::North => ivec3(-x, y, -z),
        Face::West => ivec3(-z, y, x),
        Face::East => ivec3(z, y, -x),
        _ => offset,
    }
}

/// The lowest block of each stack of `bounds` that is in `column`.
pub fn feet_in_column(bounds: Region, column: ColumnPos) -> impl Iterator<Item = BlockPos> {
    let part = bounds.intersection(Region::of_column(column));
    part.into_iter().flat_map(|Region { min, max }| Region { min, max: BlockPos { y: min.y, ..max } }.blocks())
}
