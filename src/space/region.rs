//! A box of whole blocks.

use glam::{I64Vec3, IVec3};

use super::{Aabb, BlockPos, CHUNK_HEIGHT, CHUNK_WIDTH, ChunkPos, ColumnPos, Heights};

/// The blocks from `min` to `max`, both included. A region is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub min: BlockPos,
    pub max: BlockPos,
}

impl Region {
    pub fn between(a: BlockPos, b: BlockPos) -> Self {
        let (a, b) = (IVec3::from(a), IVec3::from(b));
        Self { min: a.min(b).into(), max: a.max(b).into() }
    }

    pub fn around(center: BlockPos, radius: i32) -> Self {
        Self::between(center + IVec3::splat(-radius), center + IVec3::splat(radius))
    }

    pub fn of_chunk(chunk: ChunkPos) -> Self {
        Self { min: chunk.origin(), max: chunk.origin().offset(CHUNK_WIDTH - 1, CHUNK_HEIGHT - 1, CHUNK_WIDTH - 1) }
    }

    /// The column at every height that any world has.
    pub fn of_column(column: ColumnPos) -> Self {
        Self::of_chunk(column.chunk(0)).at_heights(Heights::ALL)
    }

    pub fn size(self) -> I64Vec3 {
        IVec3::from(self.max).as_i64vec3() - IVec3::from(self.min).as_i64vec3() + 1
    }

    pub fn volume(self) -> u128 {
        self.size().to_array().into_iter().map(|side| side as u128).product()
    }

    pub fn contains(self, pos: BlockPos) -> bool {
        let pos = IVec3::from(pos);
        pos.cmpge(self.min.into()).all() && pos.cmple(self.max.into()).all()
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let min = IVec3::from(self.min).max(other.min.into());
        let max = IVec3::from(self.max).min(other.max.into());
        min.cmple(max).all().then(|| Self { min: min.into(), max: max.into() })
    }

    pub fn shifted(self, by: IVec3) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// The part that is neither above nor below `heights`.
    pub fn within(self, heights: Heights) -> Option<Self> {
        self.intersection(self.at_heights(heights))
    }

    fn at_heights(self, heights: Heights) -> Self {
        Self { min: BlockPos { y: heights.bottom(), ..self.min }, max: BlockPos { y: heights.top(), ..self.max } }
    }

    pub fn bounds(self) -> Aabb {
        Aabb { min: self.min.corner(), max: self.max.corner() + 1.0 }
    }

    /// The blocks stack by stack, each from the bottom up: the order in which a chunk stores them.
    pub fn blocks(self) -> impl Iterator<Item = BlockPos> {
        let Self { min, max } = self;
        (min.z..=max.z)
            .flat_map(move |z| (min.x..=max.x).flat_map(move |x| (min.y..=max.y).map(move |y| BlockPos::new(x, y, z))))
    }

    /// The columns that the region touches, in ascending order.
    pub fn columns(self) -> impl Iterator<Item = ColumnPos> {
        let (min, max) = (self.min.column(), self.max.column());
        (min.x..=max.x).flat_map(move |x| (min.z..=max.z).map(move |z| ColumnPos::new(x, z)))
    }

    /// The chunks that the region touches, in ascending order.
    pub fn chunks(self) -> impl Iterator<Item = ChunkPos> {
        let (lowest, highest) = (self.min.chunk().y, self.max.chunk().y);
        self.columns().flat_map(move |column| (lowest..=highest).map(move |y| column.chunk(y)))
    }
}
