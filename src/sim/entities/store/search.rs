//! Finding the entities in a place, whether they are awake or asleep.

use glam::DVec3;

use super::Entities;
use crate::sim::entities::grid::EntityGrid;
use crate::sim::{Entity, EntityId, EntityKind};
use crate::space::Aabb;

/// This many awake entities are gone through faster than they are looked up.
const FEW: usize = 16;
/// The search for the nearest entities begins within this many blocks.
const FIRST_RADIUS: f64 = 2.0;

/// The kinds of entity that are searched for apart, so that thousands of one do not slow the search for another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::sim) enum EntityGroup {
    Items,
    /// Boats and minecarts.
    Vehicles,
    Kept,
    /// Mobs, villages and whatever is in flight. These sleep only outside the active area.
    Others,
}

impl EntityGroup {
    pub const ALL: [Self; 4] = [Self::Items, Self::Vehicles, Self::Kept, Self::Others];
    /// The groups of which some have a body, or can be struck.
    pub const BODIES: [Self; 3] = [Self::Items, Self::Vehicles, Self::Others];
    pub const TARGETS: [Self; 2] = [Self::Vehicles, Self::Others];

    pub(super) fn of(entity: &Entity) -> Self {
        match entity.kind {
            EntityKind::Item { .. } => Self::Items,
            EntityKind::Boat(_) | EntityKind::Cart(_) => Self::Vehicles,
            EntityKind::Kept(_) => Self::Kept,
            EntityKind::FallingBlock(_)
            | EntityKind::Tnt { .. }
            | EntityKind::Arrow { .. }
            | EntityKind::Mob(_)
            | EntityKind::Projectile(_)
            | EntityKind::Village(_) => Self::Others,
        }
    }
}

impl Entities {
    /// The entities of some groups that overlap `area`, from the oldest on.
    pub(in crate::sim) fn ids_in(&self, area: Aabb, groups: &[EntityGroup]) -> Vec<EntityId> {
        let mut found = Vec::new();
        let is_inside = |entity: &Entity| groups.contains(&EntityGroup::of(entity)) && entity.extent().overlaps(area);
        if self.awake.len() <= FEW {
            found.extend(self.awake().filter(|(_, entity)| is_inside(entity)).map(|(&id, _)| id));
        } else {
            self.awake_grid().search(area, &mut |id, _| {
                found.extend(self.awake.get(&id).is_some_and(|entity| is_inside(entity)).then_some(id));
            });
        }
        for &group in groups {
            self.search_asleep(area, group, &mut |id, _| found.push(id));
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The same, with the entities themselves.
    pub(in crate::sim) fn within(
        &self,
        area: Aabb,
        groups: &[EntityGroup],
    ) -> impl Iterator<Item = (EntityId, &Entity)> + use<'_> {
        self.ids_in(area, groups).into_iter().map(|id| (id, &self[&id]))
    }

    /// Every loaded mob and village, from the oldest on.
    pub fn mobs_and_villages(&self) -> impl Iterator<Item = (EntityId, &Entity)> {
        let mut ids: Vec<EntityId> = self.awake.keys().copied().collect();
        let everywhere = Aabb { min: DVec3::NEG_INFINITY, max: DVec3::INFINITY };
        self.search_asleep(everywhere, EntityGroup::Others, &mut |id, _| ids.push(id));
        ids.sort_unstable();
        let all = ids.into_iter().map(|id| (id, &self[&id]));
        all.filter(|(_, entity)| matches!(entity.kind, EntityKind::Mob(_) | EntityKind::Village(_)))
    }

    /// Up to `count` of the entities that are nearest to `point`, from the oldest on. Items count within `item_range`,
    /// and all others within `range`.
    pub fn nearest(
        &self,
        point: DVec3,
        count: usize,
        item_range: f64,
        range: f64,
    ) -> impl Iterator<Item = (EntityId, &Entity)> {
        let range_of = |group| if group == EntityGroup::Items { item_range } else { range };
        // Distances are never negative, so their bits are in the same order as they are.
        let within = |radius: f64, id: EntityId, bounds: Aabb| {
            let distance_squared = bounds.center().distance_squared(point);
            (distance_squared < radius * radius).then_some((distance_squared.to_bits(), id))
        };
        let awake = self.awake().filter_map(|(&id, it)| within(range_of(EntityGroup::of(it)), id, it.extent()));
        let mut near: Vec<_> = awake.collect();
        for group in EntityGroup::ALL {
            let (earlier, mut radius) = (near.len(), FIRST_RADIUS);
            loop {
                let area = Aabb::around(point, radius);
                self.search_asleep(area, group, &mut |id, bounds| near.extend(within(radius, id, bounds)));
                if near.len() - earlier >= count || radius >= range_of(group) {
                    break;
                }
                near.truncate(earlier);
                radius = range_of(group).min(2.0 * radius);
            }
        }
        if near.len() > count {
            near.select_nth_unstable(count);
        }
        let mut ids: Vec<EntityId> = near.into_iter().take(count).map(|(_, id)| id).collect();
        ids.sort_unstable();
        ids.into_iter().map(|id| (id, &self[&id]))
    }

    #[inline]
    pub(in crate::sim::entities) fn has_asleep(&self, group: EntityGroup) -> bool {
        !self.asleep_grids[group as usize].is_empty()
    }

    /// Calls `found` with each sleeper of a group that overlaps `area`, and its box, in no particular order.
    pub(in crate::sim::entities) fn search_asleep(
        &self,
        area: Aabb,
        group: EntityGroup,
        found: &mut dyn FnMut(EntityId, Aabb),
    ) {
        self.asleep_grids[group as usize].search(area, found);
    }

    fn awake_grid(&self) -> &EntityGrid {
        self.awake_grid.get_or_init(|| {
            let mut grid = EntityGrid::default();
            for (&id, entity) in self.awake() {
                grid.insert(id, entity.extent());
            }
            grid
        })
    }
}
