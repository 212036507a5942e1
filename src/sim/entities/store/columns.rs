//! The entities of a column, as it is loaded, becomes active, is saved and is unloaded.

use glam::DVec3;
use rustc_hash::FxHashSet;

use super::sleep::Sleep;
use super::{Entities, EntityGroup};
use crate::sim::{Entity, EntityId};
use crate::space::{Aabb, ColumnPos, Region};

/// The box of a column, through all heights at which an entity can be.
pub(in crate::sim::entities) fn column_bounds(column: ColumnPos) -> Aabb {
    let Aabb { min, max } = Region::of_column(column).bounds();
    Aabb { min: min.with_y(f64::NEG_INFINITY), max: max.with_y(f64::INFINITY) }
}

impl Entities {
    /// Adds the entities of a column that has just been loaded, and so is not active.
    pub(in crate::sim) fn load(&mut self, entities: Vec<(EntityId, Entity)>) {
        for (id, entity) in entities {
            self.remove(&id);
            if entity.can_freeze() && !self.never_sleeps {
                self.add_sleeper(id, Box::new(entity), Sleep::Frozen);
            } else {
                self.unsaved.insert(entity.column());
                self.insert(id, Box::new(entity));
            }
        }
    }

    /// Removes and returns the entities of a column, from the oldest on.
    pub(in crate::sim) fn unload(&mut self, column: ColumnPos) -> Vec<(EntityId, Entity)> {
        let entities = self.ids_of(column).into_iter().filter_map(|id| Some((id, self.remove(&id)?))).collect();
        self.unsaved.remove(&column);
        self.awake_grid.take();
        entities
    }

    /// Wakes the entities for which it matters that time has begun or ceased to pass in a column.
    pub(in crate::sim) fn note_activity(&mut self, column: ColumnPos, is_active: bool) {
        for id in self.asleep_in(column) {
            match self.asleep[&id].sleep {
                Sleep::Frozen if is_active => self.wake(id),
                Sleep::Ageing(_) if !is_active => self.wake(id),
                _ => {}
            }
        }
    }

    /// A copy of the entities of a column, from the oldest on, with their ages up to date.
    pub(in crate::sim) fn copy_of(&self, column: ColumnPos) -> Vec<(EntityId, Entity)> {
        let copy = |id: EntityId| match self.asleep.get(&id) {
            Some(sleeper) => (id, Entity { age: sleeper.age_at(self.clock), ..Entity::clone(&sleeper.entity) }),
            None => (id, self[&id].clone()),
        };
        self.ids_of(column).into_iter().map(copy).collect()
    }

    /// The columns whose entities may have changed since [`Self::mark_saved`].
    pub(in crate::sim) fn unsaved_columns(&self) -> FxHashSet<ColumnPos> {
        self.awake.values().map(|entity| entity.column()).chain(self.unsaved.iter().copied()).collect()
    }

    pub(in crate::sim) fn mark_unsaved(&mut self, column: ColumnPos) {
        self.unsaved.insert(column);
    }

    /// A column with an entity that is awake or is growing older stays unsaved, since that changes without notice.
    pub(in crate::sim) fn mark_saved(&mut self) {
        let mut unsaved = std::mem::take(&mut self.unsaved);
        let is_ageing = |id: &EntityId| matches!(self.asleep[id].sleep, Sleep::Ageing(_));
        unsaved.retain(|&column| self.asleep_in(column).iter().any(is_ageing));
        unsaved.extend(self.awake.values().map(|entity| entity.column()));
        self.unsaved = unsaved;
    }

    fn ids_of(&self, column: ColumnPos) -> Vec<EntityId> {
        let mut ids = self.ids_in(column_bounds(column).grown(DVec3::ONE), &EntityGroup::ALL);
        ids.retain(|id| self[id].column() == column);
        ids
    }

    /// In no particular order.
    fn asleep_in(&self, column: ColumnPos) -> Vec<EntityId> {
        let mut ids = Vec::new();
        for group in EntityGroup::ALL {
            self.search_asleep(column_bounds(column).grown(DVec3::ONE), group, &mut |id, _| ids.push(id));
        }
        ids.retain(|id| self.asleep[id].entity.column() == column);
        ids
    }
}
