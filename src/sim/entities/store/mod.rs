//! A dimension's entities, of which only those that are awake cost anything in a tick.
//!
//! An entity sleeps while its tick would change nothing but its age, so sleep cannot be told from waking and is not
//! saved. This module keeps the books, and `waking.rs` has the rules for what ends a sleep.

mod columns;
mod search;
mod sleep;

use std::collections::BTreeMap;
use std::ops::Index;
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

pub(super) use self::columns::column_bounds;
pub(in crate::sim) use self::search::EntityGroup;
use self::sleep::Sleeper;
use super::grid::EntityGrid;
use super::{Entity, EntityId};
use crate::space::ColumnPos;

/// Reading works as with a map that is ordered from the oldest entity on. To change an entity wakes it.
#[derive(Default)]
pub struct Entities {
    awake: BTreeMap<EntityId, Box<Entity>>,
    /// Where the awake entities are. It is made when first needed, and may also list where they were.
    awake_grid: OnceLock<EntityGrid>,
    asleep: FxHashMap<EntityId, Sleeper>,
    /// Where the sleepers are, by [`EntityGroup`].
    asleep_grids: [EntityGrid; EntityGroup::ALL.len()],
    /// The awake entities that are to fall asleep at the end of this tick, unless something changes them before.
    settled: FxHashSet<EntityId>,
    /// How many ticks the entities have had.
    clock: u64,
    /// The sleepers that are to wake at a time of `clock`, in order to despawn.
    alarms: FxHashMap<u64, FxHashSet<EntityId>>,
    /// The columns that may differ from their saved record even if no entity in them is awake.
    unsaved: FxHashSet<ColumnPos>,
    never_sleeps: bool,
}

impl Entities {
    pub fn len(&self) -> usize {
        self.awake.len() + self.asleep.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn contains_key(&self, id: &EntityId) -> bool {
        self.get(id).is_some()
    }

    /// The age of a sleeper is that at which it fell asleep.
    pub fn get(&self, id: &EntityId) -> Option<&Entity> {
        self.awake.get(id).or_else(|| Some(&self.asleep.get(id)?.entity)).map(Box::as_ref)
    }

    pub fn get_mut(&mut self, id: &EntityId) -> Option<&mut Entity> {
        self.awake_grid.take();
        self.get_mut_in_place(*id)
    }

    /// Like [`Self::get_mut`], but cheaper among many searches. If the entity is moved, call [`Self::note_move`].
    pub(in crate::sim) fn get_mut_in_place(&mut self, id: EntityId) -> Option<&mut Entity> {
        self.wake(id);
        self.awake.get_mut(&id).map(Box::as_mut)
    }

    pub(in crate::sim) fn note_move(&mut self, id: EntityId) {
        if let Some(grid) = self.awake_grid.get_mut()
            && let Some(entity) = self.awake.get(&id)
        {
            grid.insert(id, entity.extent());
        }
    }

    pub fn remove(&mut self, id: &EntityId) -> Option<Entity> {
        self.wake(*id);
        self.awake.remove(id).map(|entity| *entity)
    }

    /// Every entity. That is for commands: a tick or a frame asks only for those that are awake, or those in one place.
    pub fn iter(&self) -> impl Iterator<Item = (&EntityId, &Entity)> {
        let mut ids: Vec<EntityId> = self.asleep.keys().chain(self.awake.keys()).copied().collect();
        ids.sort_unstable();
        ids.into_iter().filter_map(|id| {
            let asleep = || self.asleep.get_key_value(&id).map(|(id, sleeper)| (id, &sleeper.entity));
            self.awake.get_key_value(&id).or_else(asleep).map(|(id, entity)| (id, entity.as_ref()))
        })
    }

    pub fn values(&self) -> impl Iterator<Item = &Entity> {
        self.iter().map(|(_, entity)| entity)
    }

    /// The entities that are awake, from the oldest on. All that move and all mobs in the active area are among them.
    pub fn awake(&self) -> impl ExactSizeIterator<Item = (&EntityId, &Entity)> {
        self.awake.iter().map(|(id, entity)| (id, entity.as_ref()))
    }

    /// The entities must not be moved.
    pub(in crate::sim) fn awake_mut(&mut self) -> impl Iterator<Item = &mut Entity> {
        self.awake.values_mut().map(Box::as_mut)
    }

    /// Has no entity ever sleep, for tests to compare.
    pub fn forbid_sleep(&mut self) {
        self.never_sleeps = true;
        for id in self.asleep.keys().copied().collect::<Vec<_>>() {
            self.wake(id);
        }
    }

    /// Adds an entity that is awake: a new one, or one that was [taken out](Self::take_out).
    pub(in crate::sim) fn insert(&mut self, id: EntityId, entity: Box<Entity>) -> &mut Entity {
        if let Some(grid) = self.awake_grid.get_mut() {
            grid.insert(id, entity.extent());
        }
        self.awake.entry(id).or_insert(entity)
    }

    /// Takes an awake entity out for a while, so that it can act on all the others.
    pub(super) fn take_out(&mut self, id: EntityId) -> Option<Box<Entity>> {
        self.awake.remove(&id)
    }

    /// Takes out the oldest awake entity that is no older than `id`.
    pub(super) fn take_out_next(&mut self, id: EntityId) -> Option<(EntityId, Box<Entity>)> {
        self.awake.extract_if(id.., |_, _| true).next()
    }
}

impl Index<&EntityId> for Entities {
    type Output = Entity;

    fn index(&self, id: &EntityId) -> &Entity {
        self.get(id).expect("the entity has gone")
    }
}
