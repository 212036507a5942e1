//! Where the mobs were as the tick began, so that each finds its neighbours without looking at all the others.

use glam::DVec3;

use crate::content::Species;
use crate::sim::{Body, Dimension, EntityId};

/// The speed at which a mob sidles away from one that it overlaps, in blocks a second.
const SEPARATION_SPEED: f64 = 0.9;

#[derive(Clone, Copy)]
pub(super) struct Neighbor {
    pub id: EntityId,
    pub position: DVec3,
    pub species: &'static Species,
    pub is_young: bool,
    pub is_in_love: bool,
    pub is_hurt: bool,
}

/// The mobs in active chunks, from west to east.
#[derive(Default)]
pub(in crate::sim) struct MobIndex(Vec<Neighbor>);

impl MobIndex {
    pub(super) fn rebuild(dimension: &mut Dimension) {
        let Dimension { entities, active_area, mob_index: Self(mobs), .. } = dimension;
        mobs.clear();
        for (&id, entity) in entities.iter() {
            let Some(mob) = entity.mob().filter(|_| active_area.contains(entity.column())) else { continue };
            mobs.push(Neighbor {
                id,
                position: entity.body.position,
                species: mob.species,
                is_young: mob.is_young(),
                is_in_love: mob.timers.love > 0,
                is_hurt: mob.timers.hurt > 0,
            });
        }
        mobs.sort_unstable_by(|a, b| a.position.x.total_cmp(&b.position.x).then(a.id.cmp(&b.id)));
    }

    pub(super) fn near(&self, point: DVec3, range: f64) -> impl Iterator<Item = &Neighbor> {
        self.strip(point.x, range).filter(move |other| other.position.distance_squared(point) <= range * range)
    }

    /// The mobs whose x is within `range` of `x`.
    pub(super) fn strip(&self, x: f64, range: f64) -> impl Iterator<Item = &Neighbor> {
        let first = self.0.partition_point(|other| other.position.x < x - range);
        self.0[first..].iter().take_while(move |other| other.position.x <= x + range)
    }

    /// Nudges a mob's body away from the mobs that it overlaps.
    pub(super) fn separate(&self, id: EntityId, body: &mut Body) {
        let mut push = DVec3::ZERO;
        for other in self.near(body.position, body.width).filter(|other| other.id != id).take(4) {
            let apart = (body.position - other.position).with_y(0.0).try_normalize();
            push += apart.unwrap_or_else(|| DVec3::X.rotate_y(id.0 as f64));
        }
        body.velocity += push.clamp_length_max(1.0) * SEPARATION_SPEED;
    }
}
