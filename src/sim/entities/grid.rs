//! Finding the boxes in a place without going through them all.

use glam::{DVec3, IVec2, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::EntityId;
use crate::space::Aabb;

/// The side of a cell, in blocks. A cell reaches through all heights.
const CELL_SIDE: f64 = 4.0;

/// The boxes of some entities, each in the cell that has its middle.
#[derive(Default)]
pub(super) struct EntityGrid {
    cells: FxHashMap<IVec2, GridCell>,
    /// No box reaches further than this from its middle, along x or z.
    overhang: f64,
}

struct GridCell {
    members: Vec<(EntityId, Aabb)>,
    /// A box around all that have ever been members.
    bounds: Aabb,
}

fn cell_of(point: DVec3) -> IVec2 {
    (point.xz() / CELL_SIDE).floor().as_ivec2()
}

impl EntityGrid {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// Returns the entity's index in its cell.
    pub fn insert(&mut self, id: EntityId, bounds: Aabb) -> usize {
        self.overhang = self.overhang.max((bounds.max - bounds.min).xz().max_element() / 2.0);
        let cell = self.cells.entry(cell_of(bounds.center())).or_insert(GridCell { members: Vec::new(), bounds });
        cell.bounds = cell.bounds.union(bounds);
        cell.members.push((id, bounds));
        cell.members.len() - 1
    }

    /// Removes what was inserted with these `bounds` and has this `index`. Returns any entity that takes over the index.
    pub fn remove(&mut self, bounds: Aabb, index: usize) -> Option<EntityId> {
        let key = cell_of(bounds.center());
        let members = &mut self.cells.get_mut(&key)?.members;
        members.swap_remove(index);
        let moved = members.get(index).map(|&(id, _)| id);
        if members.is_empty() {
            self.cells.remove(&key);
        }
        moved
    }

    /// Calls `found` with each box that overlaps `area`, in no particular order.
    pub fn search(&self, area: Aabb, found: &mut dyn FnMut(EntityId, Aabb)) {
        if self.is_empty() {
            return;
        }
        let mut search_cell = |cell: &GridCell| {
            if cell.bounds.overlaps(area) {
                for &(id, bounds) in cell.members.iter().filter(|(_, bounds)| bounds.overlaps(area)) {
                    found(id, bounds);
                }
            }
        };
        let (min, max) = (cell_of(area.min - self.overhang), cell_of(area.max + self.overhang));
        if (max.as_dvec2() - min.as_dvec2() + 1.0).element_product() > self.cells.len() as f64 {
            return self.cells.values().for_each(search_cell);
        }
        for z in min.y..=max.y {
            for cell in (min.x..=max.x).filter_map(|x| self.cells.get(&IVec2::new(x, z))) {
                search_cell(cell);
            }
        }
    }
}
