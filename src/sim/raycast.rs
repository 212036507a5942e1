//! Finding the first block along a line.

use glam::DVec3;

use crate::content::State;
use crate::space::{Aabb, BlockPos, Face, GridWalk};
use crate::world::World;

/// Where a line meets a block.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BlockHit {
    pub pos: BlockPos,
    pub face: Face,
    pub point: DVec3,
    pub distance: f64,
}

impl BlockHit {
    /// The first block within `range` for which `shape` gives a box that the line meets. `direction` is a unit vector.
    pub fn find(
        world: &World,
        origin: DVec3,
        direction: DVec3,
        range: f64,
        shape: impl Fn(&'static State) -> Option<Aabb>,
    ) -> Option<Self> {
        let crossings = GridWalk::new(origin, direction).take_while(|crossing| crossing.distance <= range);
        crossings.map(|crossing| crossing.pos).find_map(|pos| {
            let (distance, face) = shape(world.get(pos))?.hit(origin - pos.corner(), direction)?;
            (distance <= range).then_some(Self { pos, face, point: origin + direction * distance, distance })
        })
    }

    /// The first block between two points that would stop a body.
    pub fn between(world: &World, from: DVec3, to: DVec3) -> Option<Self> {
        let (direction, range) = (to - from).normalize_and_length();
        Self::find(world, from, direction, range, |state| state.outline.filter(|_| state.is_solid()))
    }
}
