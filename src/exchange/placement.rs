//! Choosing where an imported build stands when the player gives no position.

use std::borrow::Borrow;
use std::collections::HashMap;

use glam::IVec3;

use super::build::Build;
use crate::content::{Content, State, Tag};
use crate::sorting::sort_by;
use crate::space::{BlockPos, ColumnPos, Face};
use crate::world::Column;

/// The number of blocks between the player and the build.
const GAP: i32 = 2;
/// The ground is measured at up to this many places along each side.
const SAMPLES: i32 = 12;

impl Build {
    /// The build's lowest corner, if the build is to stand on the ground ahead of someone at `feet`. Uneven ground
    /// counts by its median, and trees are not ground. The build's empty lowest layers are dropped first, or they would
    /// dig a pit.
    pub fn corner_ahead<C: Borrow<Column>>(
        &mut self,
        content: &Content,
        (feet, facing): (BlockPos, Face),
        mut column_at: impl FnMut(ColumnPos) -> C,
    ) -> BlockPos {
        let size = self.size();
        let axis = facing.axis();
        let mut offset = -size / 2;
        offset[axis] = if facing.is_positive() { GAP + 1 } else { -GAP - size[axis] };
        let corner = BlockPos { y: 0, ..feet + offset };

        let along = |side: i32| (0..side.min(SAMPLES)).map(move |step| step * side / side.min(SAMPLES));
        let mut columns = HashMap::new();
        let mut heights = Vec::new();
        for pos in along(size.x).flat_map(|x| along(size.z).map(move |z| corner + IVec3::new(x, 0, z))) {
            let column: &Column = (*columns.entry(pos.column()).or_insert_with(|| column_at(pos.column()))).borrow();
            let column = column.view();
            let ground =
                column.heights.blocks().rfind(|&y| is_ground(content.state(column.get(BlockPos { y, ..pos }))));
            heights.push(ground.map_or(column.heights.bottom(), |y| y + 1));
        }
        sort_by(&mut heights, Ord::cmp);
        let lowest = self.layers().map_or(0, |(lowest, _)| lowest);
        self.crop(lowest..size.y);
        BlockPos { y: heights[heights.len() / 2] - lowest, ..corner }
    }
}

fn is_ground(state: &State) -> bool {
    state.is_fluid() || state.has(Tag::Slippery) || state.opaque && !state.has(Tag::Log)
}
