//! A straight line of whole blocks.

use glam::{I64Vec3, IVec3};

use super::{BlockPos, ChunkPos};

/// A line with one block for each step along its longest axis, both ends included. Its other two coordinates are
/// rounded to the nearest block, with halves going up, so the order of the ends makes no difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockLine {
    pub from: BlockPos,
    pub to: BlockPos,
}

impl BlockLine {
    pub fn block_count(self) -> u64 {
        self.steps() as u64 + 1
    }

    pub fn contains(self, pos: BlockPos) -> bool {
        let axis = self.span().abs().max_position();
        let step = (wide(pos) - wide(self.from))[axis].abs();
        step <= self.steps() && self.block(step) == pos
    }

    /// The chunks that hold the line's blocks, each once.
    pub fn chunks(self) -> impl Iterator<Item = ChunkPos> {
        let mut previous = None;
        let of_each_block = (0..=self.steps()).map(move |step| self.block(step).chunk());
        of_each_block.filter(move |&chunk| previous.replace(chunk) != Some(chunk))
    }

    fn span(self) -> I64Vec3 {
        wide(self.to) - wide(self.from)
    }

    fn steps(self) -> i64 {
        self.span().abs().max_element()
    }

    fn block(self, step: i64) -> BlockPos {
        let steps = i128::from(self.steps().max(1));
        let rounded = |span: i64| (2 * i128::from(span) * i128::from(step) + steps).div_euclid(2 * steps) as i64;
        (wide(self.from) + self.span().map(rounded)).as_ivec3().into()
    }
}

fn wide(pos: BlockPos) -> I64Vec3 {
    IVec3::from(pos).as_i64vec3()
}
