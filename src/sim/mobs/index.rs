//! Where the mobs were as the tick began, so that each finds its neighbours without looking at all the others.

use glam::DVec3;

use crate::content::{Habit, Species};
use crate::sim::{Body, Dimension, EntityId, EntityKind};
use crate::space::BlockPos;

/// The speed at which a mob sidles away from one that it overlaps, in blocks a second.
const SEPARATION_SPEED: f64 = 0.9;

#[derive(Clone, Copy)]
pub(in crate::sim) struct Neighbor {
    pub id: EntityId,
    pub position: DVec3,
    pub species: &'static Species,
    pub is_young: bool,
    pub is_in_love: bool,
    pub is_hurt: bool,
    pub is_friend: bool,
    pub is_enemy: bool,
    /// The mob is an enemy that is after someone.
    pub is_hunting: bool,
    pub village: Option<BlockPos>,
    /// The mob counts towards the limits of spawning. A friend, and a mob that guards a place, do not.
    pub is_counted: bool,
}

#[derive(Default)]
pub(in crate::sim) struct MobIndex {
    /// The mobs in active columns, from west to east.
    mobs: Vec<Neighbor>,
    /// The bosses and the villages in active columns.
    landmarks: Vec<EntityId>,
}

impl MobIndex {
    pub(super) fn rebuild(dimension: &mut Dimension) {
        let Dimension { entities, active_area, mob_index: Self { mobs, landmarks }, .. } = dimension;
        mobs.clear();
        landmarks.clear();
        for (&id, entity) in entities.awake() {
            let is_village = matches!(entity.kind, EntityKind::Village(_));
            if !(is_village || entity.mob().is_some()) || !active_area.contains(entity.column()) {
                continue;
            }
            if is_village || entity.mob().is_some_and(|mob| mob.species.has(Habit::Boss)) {
                landmarks.push(id);
            }
            let Some(mob) = entity.mob() else { continue };
            mobs.push(Neighbor {
                id,
                position: entity.body.position,
                species: mob.species,
                is_young: mob.is_young(),
                is_in_love: mob.timers.love > 0,
                is_hurt: mob.timers.hurt > 0,
                is_friend: mob.is_friend(),
                is_enemy: mob.is_enemy(),
                is_hunting: mob.is_enemy() && mob.timers.alert > 0,
                village: mob.village,
                is_counted: !mob.is_friend() && mob.home.is_none(),
            });
        }
        mobs.sort_unstable_by(|a, b| a.position.x.total_cmp(&b.position.x).then(a.id.cmp(&b.id)));
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Neighbor> {
        self.mobs.iter()
    }

    pub(super) fn landmarks(&self) -> &[EntityId] {
        &self.landmarks
    }

    pub(in crate::sim) fn near(&self, point: DVec3, range: f64) -> impl Iterator<Item = &Neighbor> {
        self.strip(point.x, range).filter(move |other| other.position.distance_squared(point) <= range * range)
    }

    /// The mobs whose x is within `range` of `x`.
    pub(super) fn strip(&self, x: f64, range: f64) -> impl Iterator<Item = &Neighbor> {
        let first = self.mobs.partition_point(|other| other.position.x < x - range);
        self.mobs[first..].iter().take_while(move |other| other.position.x <= x + range)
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

impl Neighbor {
    pub(super) fn center(&self) -> DVec3 {
        self.position + DVec3::Y * self.species.height / 2.0
    }
}

pub(super) fn nearest_to<'a>(point: DVec3, mobs: impl Iterator<Item = &'a Neighbor>) -> Option<&'a Neighbor> {
    mobs.min_by(|a, b| a.position.distance_squared(point).total_cmp(&b.position.distance_squared(point)))
}
