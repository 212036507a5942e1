//! Finding the entities in a box without going through them all.

use std::sync::OnceLock;

use glam::{DVec3, IVec3};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Entity, EntityId};
use crate::sim::Dimension;
use crate::space::Aabb;

/// The side of a cell, in blocks.
const CELL_SIDE: f64 = 8.0;
/// How far from where it is listed any part of an entity can be: its size, and a tick's movement.
const MARGIN: DVec3 = DVec3::new(3.0, 5.0, 3.0);
/// This many entities are gone through faster than they are looked up.
const FEW: usize = 16;

/// The entities by where they were when it was first needed in this tick. It may list some that have gone.
#[derive(Default)]
pub(in crate::sim) struct EntityIndex(OnceLock<FxHashMap<IVec3, Vec<EntityId>>>);

impl EntityIndex {
    /// Lists an entity that is new, or has been moved by something else.
    pub fn add(&mut self, id: EntityId, position: DVec3) {
        if let Some(cells) = self.0.get_mut() {
            cells.entry(cell_of(position)).or_default().push(id);
        }
    }

    pub fn forget(&mut self) {
        self.0.take();
    }
}

fn cell_of(position: DVec3) -> IVec3 {
    (position / CELL_SIDE).floor().as_ivec3()
}

impl Dimension {
    /// The entities whose bodies overlap `area`, from the oldest on.
    pub(in crate::sim) fn entities_in(&self, area: Aabb) -> impl Iterator<Item = (EntityId, &Entity)> {
        let mut found = SmallVec::<[(EntityId, &Entity); 4]>::new();
        let is_inside = |(_, entity): &(EntityId, &Entity)| entity.body.bounds().overlaps(area);
        if self.entities.len() <= FEW {
            found.extend(self.entities.iter().map(|(&id, entity)| (id, entity)).filter(is_inside));
            return found.into_iter();
        }
        let cells = self.entity_index.0.get_or_init(|| {
            let mut cells = FxHashMap::<_, Vec<_>>::default();
            for (&id, entity) in &self.entities {
                cells.entry(cell_of(entity.body.position)).or_default().push(id);
            }
            cells
        });
        let (min, max) = (cell_of(area.min - MARGIN), cell_of(area.max + MARGIN));
        for y in min.y..=max.y {
            for z in min.z..=max.z {
                let listed = (min.x..=max.x).filter_map(|x| cells.get(&IVec3::new(x, y, z))).flatten();
                found.extend(listed.filter_map(|&id| Some((id, self.entities.get(&id)?))).filter(is_inside));
            }
        }
        found.sort_unstable_by_key(|&(id, _)| id);
        found.dedup_by_key(|&mut (id, _)| id);
        found.into_iter()
    }
}
