//! Falling asleep and waking.

use super::{Entities, EntityGroup};
use crate::sim::active_area::ActiveArea;
use crate::sim::{Entity, EntityId};
use crate::space::Aabb;

pub(super) struct Sleeper {
    pub entity: Box<Entity>,
    pub sleep: Sleep,
    /// The entity's index in its cell of the grid.
    index: usize,
}

/// Why an entity sleeps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sleep {
    /// It is outside the active area, where no time passes.
    Frozen,
    Resting,
    /// It is at rest, and has been growing older since this time of the clock.
    Ageing(u64),
}

impl Sleeper {
    pub fn age_at(&self, clock: u64) -> u32 {
        match self.sleep {
            Sleep::Ageing(since) => self.entity.age.saturating_add((clock - since) as u32),
            Sleep::Frozen | Sleep::Resting => self.entity.age,
        }
    }
}

impl Entities {
    /// Has the entities in the active area grow older by a tick, and freezes the others.
    pub(in crate::sim::entities) fn begin_tick(&mut self, active_area: &ActiveArea) {
        self.awake_grid.take();
        if !self.alarms.is_empty() {
            for id in self.alarms.remove(&self.clock).unwrap_or_default() {
                self.wake(id);
            }
        }
        self.clock += 1;
        let mut frozen = Vec::new();
        for (&id, entity) in &mut self.awake {
            entity.body.previous = entity.body.position;
            if active_area.contains(entity.column()) {
                entity.grow_older();
            } else if entity.can_freeze() {
                frozen.push(id);
            }
        }
        for id in frozen {
            self.put_to_sleep(id, Sleep::Frozen);
        }
    }

    /// Notes that an entity's tick has changed nothing.
    pub(in crate::sim::entities) fn settle(&mut self, id: EntityId) {
        self.settled.insert(id);
    }

    /// Has no entity fall asleep in this tick on account of the tick that it has already had.
    pub(in crate::sim::entities) fn unsettle_all(&mut self) {
        self.settled.clear();
    }

    /// Has the entities that have settled fall asleep.
    pub(in crate::sim) fn end_tick(&mut self) {
        if self.settled.is_empty() {
            return;
        }
        for id in std::mem::take(&mut self.settled) {
            let ticks_left = self.awake.get(&id).and_then(|entity| entity.ticks_until_despawning());
            if let Some(ticks) = ticks_left {
                self.alarms.entry(self.clock + u64::from(ticks.saturating_sub(1))).or_default().insert(id);
            }
            self.put_to_sleep(id, if ticks_left.is_some() { Sleep::Ageing(self.clock) } else { Sleep::Resting });
        }
    }

    pub(super) fn put_to_sleep(&mut self, id: EntityId, sleep: Sleep) {
        if !self.never_sleeps
            && let Some(entity) = self.awake.remove(&id)
        {
            self.unsaved.insert(entity.column());
            self.add_sleeper(id, entity, sleep);
        }
    }

    pub(super) fn add_sleeper(&mut self, id: EntityId, entity: Box<Entity>, sleep: Sleep) {
        let index = self.asleep_grids[EntityGroup::of(&entity) as usize].insert(id, entity.extent());
        self.asleep.insert(id, Sleeper { entity, sleep, index });
    }

    /// Has the entity take part in the next tick, and in what is left of this one.
    pub(in crate::sim::entities) fn wake(&mut self, id: EntityId) {
        self.settled.remove(&id);
        let Some(mut sleeper) = self.asleep.remove(&id) else { return };
        sleeper.entity.age = sleeper.age_at(self.clock);
        let Sleeper { entity, index, .. } = sleeper;
        let moved = self.asleep_grids[EntityGroup::of(&entity) as usize].remove(entity.extent(), index);
        if let Some(other) = moved.and_then(|other| self.asleep.get_mut(&other)) {
            other.index = index;
        }
        self.unsaved.insert(entity.column());
        self.insert(id, entity);
    }

    /// Wakes the sleepers of a group that overlap `area` and are `wanted`.
    pub(in crate::sim::entities) fn wake_in(
        &mut self,
        area: Aabb,
        group: EntityGroup,
        wanted: &dyn Fn(&Entity) -> bool,
    ) {
        let mut found = Vec::new();
        self.search_asleep(area, group, &mut |id, _| found.extend(wanted(&self.asleep[&id].entity).then_some(id)));
        for id in found {
            self.wake(id);
        }
    }
}
