//! The chunks that are kept loaded around one player or ticket.

use crate::sim::NEEDED_RINGS;
use crate::space::{CHUNK_WIDTH, ColumnPos};

/// A chunk stays loaded up to this many blocks beyond the view distance, so that pacing to and fro loads nothing.
pub const UNLOAD_MARGIN: u32 = 16;

#[derive(Clone, Copy, PartialEq)]
pub struct LoadArea {
    pub center: ColumnPos,
    /// The view distance in blocks. With 0, the area is only what the simulation needs.
    pub distance: u32,
}

impl LoadArea {
    /// Whether the simulation needs the chunk, or any of it can be seen from anywhere in the center chunk. `margin` is
    /// added to the view distance.
    pub fn contains(self, pos: ColumnPos, margin: u32) -> bool {
        let rings = pos.rings_from(self.center);
        if rings <= NEEDED_RINGS + i32::from(margin > 0) {
            return true;
        }
        let gap = |a: i32, b: i32| i64::from(a.abs_diff(b).saturating_sub(1)) * i64::from(CHUNK_WIDTH);
        let reach = i64::from(self.distance + margin);
        rings <= self.rings() + 1 && gap(pos.x, self.center.x).pow(2) + gap(pos.z, self.center.z).pow(2) < reach.pow(2)
    }

    pub fn chunks(self) -> impl Iterator<Item = ColumnPos> {
        self.center.square(self.rings()).filter(move |&pos| self.contains(pos, 0))
    }

    fn rings(self) -> i32 {
        (self.distance.div_ceil(CHUNK_WIDTH as u32) as i32).max(NEEDED_RINGS)
    }
}
