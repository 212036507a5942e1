//! What lies along a line.

use glam::DVec3;

use super::{EntityId, Sim};
use crate::content::State;
use crate::space::{Aabb, BlockPos, Face, GridWalk};
use crate::world::World;

/// An entity counts as aimed at when the line passes within this many blocks of it, plus [`AIM_SPREAD`].
const AIM_MARGIN: f64 = 0.35;
/// For each block of distance: a little more than one tap of a look key.
const AIM_SPREAD: f64 = 0.12;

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

impl Sim {
    /// The entity in plain view that is nearest to a line, of those that can be struck. Aiming need not be exact.
    pub(super) fn entity_along(&self, eye: DVec3, direction: DVec3, range: f64) -> Option<EntityId> {
        let aimed_at =
            self.dimension.entities.iter().filter(|(_, entity)| entity.can_be_struck()).filter_map(|(&id, entity)| {
                let bounds = entity.body.bounds();
                let distance = Some(bounds.distance_to(eye)).filter(|&distance| distance <= range)?;
                let along = Some((bounds.center() - eye).dot(direction)).filter(|&along| along > 0.0)?;
                let nearest = eye + direction * along;
                // Looking up and down is the harder part by keyboard, so a miss in height counts for little.
                let miss = ((nearest - nearest.clamp(bounds.min, bounds.max)) * DVec3::new(1.0, 0.4, 1.0)).length();
                let is_seen = || {
                    let top = bounds.center().with_y(bounds.max.y - 0.1);
                    [bounds.center(), top]
                        .into_iter()
                        .any(|point| BlockHit::between(&self.dimension.world, eye, point).is_none())
                };
                (miss <= AIM_MARGIN + AIM_SPREAD * distance && is_seen()).then_some((id, miss + distance * 0.2))
            });
        aimed_at.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
    }
}
