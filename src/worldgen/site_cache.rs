//! The land in and around one column, worked out once for each x and z.

use super::site::{Site, SlopedSite};
use crate::space::{CHUNK_AREA, CHUNK_WIDTH, ColumnPos};

pub struct SiteCache<T, F> {
    compute: F,
    /// The lowest x and z that are cached.
    corner: (i32, i32),
    side: i32,
    values: Vec<T>,
}

impl<T: Copy, F: Fn(i32, i32) -> T> SiteCache<T, F> {
    /// Caches `compute` for the column at `pos` and for `margin` blocks around it.
    pub fn new(pos: ColumnPos, margin: i32, compute: F) -> Self {
        let (corner, side) = (pos.origin().offset(-margin, 0, -margin), CHUNK_WIDTH + 2 * margin);
        let values = (0..side * side).map(|at| compute(corner.x + at % side, corner.z + at / side)).collect();
        Self { compute, corner: (corner.x, corner.z), side, values }
    }

    /// The value at `x`, `z`, which may be anywhere.
    #[inline]
    pub fn get(&self, x: i32, z: i32) -> T {
        let (across, along) = (x - self.corner.0, z - self.corner.1);
        if (0..self.side).contains(&across) && (0..self.side).contains(&along) {
            self.values[(along * self.side + across) as usize]
        } else {
            (self.compute)(x, z)
        }
    }
}

/// The x and z of each stack of a column, row by row.
pub fn stacks(pos: ColumnPos) -> impl Iterator<Item = (i32, i32)> {
    let origin = pos.origin();
    (0..CHUNK_AREA as i32).map(move |at| (origin.x + at % CHUNK_WIDTH, origin.z + at / CHUNK_WIDTH))
}

/// The site of each stack of a column, row by row, with its slope.
pub fn sloped_sites(pos: ColumnPos, site: impl Fn(i32, i32) -> Site + Copy) -> Vec<SlopedSite> {
    stacks(pos).map(|(x, z)| SlopedSite::new(site(x, z), site)).collect()
}
