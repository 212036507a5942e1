//! Walking outwards over a grid.

use glam::{IVec2, ivec2};

/// The points of a square around the origin.
pub fn ring(radius: i32) -> impl Iterator<Item = IVec2> {
    let side = move |step| [ivec2(step, -radius), ivec2(radius, step), ivec2(-step, radius), ivec2(-radius, -step)];
    (-radius..radius).flat_map(side).chain((radius == 0).then_some(IVec2::ZERO))
}
