//! Where the mobs were as the tick began, so that each finds its neighbours without looking at all the others.

use glam::DVec3;

use super::Creature;
use crate::content::Species;
use crate::sim::{EntityId, Sim};

/// Blocks a second at which a mob sidles away from one that it overlaps.
const JOSTLE: f64 = 0.9;

#[derive(Clone, Copy)]
pub(super) struct Neighbour {
    pub id: EntityId,
    pub position: DVec3,
    pub species: &'static Species,
    pub is_young: bool,
    pub is_in_love: bool,
    pub is_reeling: bool,
}

/// The mobs in active chunks, from west to east.
#[derive(Default)]
pub(in crate::sim) struct Crowd(Vec<Neighbour>);

impl Crowd {
    pub(super) fn near(&self, point: DVec3, range: f64) -> impl Iterator<Item = &Neighbour> {
        let first = self.0.partition_point(|other| other.position.x < point.x - range);
        let strip = self.0[first..].iter().take_while(move |other| other.position.x <= point.x + range);
        strip.filter(move |other| other.position.distance_squared(point) <= range * range)
    }

    /// The nearest other of its own kind that is `wanted`.
    pub(super) fn kin(&self, of: &Creature, range: f64, wanted: impl Fn(&Neighbour) -> bool) -> Option<Neighbour> {
        let distance = |other: &Neighbour| other.position.distance_squared(of.body.position);
        let others = self.near(of.body.position, range).filter(|other| other.id != of.id);
        let kin = others.filter(|other| other.species == of.mob.species && wanted(other));
        kin.min_by(|a, b| distance(a).total_cmp(&distance(b))).copied()
    }

    pub(super) fn make_room(&self, creature: &mut Creature) {
        let Creature { id, body, .. } = creature;
        let overlapping = self.near(body.position, body.width).filter(|other| other.id != *id).take(4);
        let push: DVec3 = overlapping
            .map(|other| {
                let apart = (body.position - other.position).with_y(0.0).try_normalize();
                apart.unwrap_or_else(|| DVec3::X.rotate_y(id.0 as f64))
            })
            .sum();
        body.velocity += push.clamp_length_max(1.0) * JOSTLE;
    }
}

impl Sim {
    pub(super) fn muster(&mut self) {
        let active = self.dimension.entities.iter().filter_map(|(&id, entity)| {
            let mob = entity.mob().filter(|_| self.active.contains(&entity.chunk()))?;
            Some(Neighbour {
                id,
                position: entity.body.position,
                species: mob.species,
                is_young: mob.is_young(),
                is_in_love: mob.timers.love > 0,
                is_reeling: mob.timers.hurt > 0,
            })
        });
        self.crowd.0.clear();
        self.crowd.0.extend(active);
        self.crowd.0.sort_unstable_by(|a, b| a.position.x.total_cmp(&b.position.x).then(a.id.cmp(&b.id)));
    }
}
