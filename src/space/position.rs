//! Where a block is: in the world, by column, by chunk, and within its chunk.

use std::fmt;
use std::ops::{Add, Sub};

use glam::{DVec3, IVec3};

use super::Face;

pub const CHUNK_WIDTH: i32 = 16;
pub const CHUNK_HEIGHT: i32 = 64;
/// The number of blocks in one layer of a chunk.
pub const CHUNK_AREA: usize = (CHUNK_WIDTH * CHUNK_WIDTH) as usize;
pub const CHUNK_VOLUME: usize = CHUNK_AREA * CHUNK_HEIGHT as usize;
/// No coordinate is further from 0 than this, which leaves `i32` room for any view or build beyond it.
pub const WORLD_EDGE: i32 = 2_000_000_000;

/// The cube from `(x, y, z)` to `(x + 1, y + 1, z + 1)`. The cube may lie above or below the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockPos {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

impl BlockPos {
    #[inline]
    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z }
    }

    /// A point on a boundary belongs to the block on its positive side.
    pub fn containing(point: DVec3) -> Self {
        point.floor().as_ivec3().into()
    }

    /// The corner with the lowest coordinates.
    pub fn corner(self) -> DVec3 {
        IVec3::from(self).as_dvec3()
    }

    pub fn center(self) -> DVec3 {
        self.corner() + 0.5
    }

    /// The middle of the bottom face: where the feet are of someone standing in this block.
    pub fn floor_center(self) -> DVec3 {
        self.corner() + DVec3::new(0.5, 0.0, 0.5)
    }

    #[inline]
    pub const fn offset(self, x: i32, y: i32, z: i32) -> Self {
        Self::new(self.x + x, self.y + y, self.z + z)
    }

    #[inline]
    pub fn step(self, face: Face) -> Self {
        self + face.normal()
    }

    #[inline]
    pub const fn above(self) -> Self {
        self.offset(0, 1, 0)
    }

    #[inline]
    pub const fn below(self) -> Self {
        self.offset(0, -1, 0)
    }

    #[inline]
    pub const fn column(self) -> ColumnPos {
        ColumnPos::of_block(self.x, self.z)
    }

    #[inline]
    pub const fn chunk(self) -> ChunkPos {
        self.column().chunk(self.y.div_euclid(CHUNK_HEIGHT))
    }

    /// The block's position in its chunk.
    #[inline]
    pub const fn local(self) -> LocalPos {
        LocalPos::new(self.x.rem_euclid(CHUNK_WIDTH), self.y.rem_euclid(CHUNK_HEIGHT), self.z.rem_euclid(CHUNK_WIDTH))
    }
}

impl From<IVec3> for BlockPos {
    #[inline]
    fn from(v: IVec3) -> Self {
        Self::new(v.x, v.y, v.z)
    }
}

impl From<BlockPos> for IVec3 {
    #[inline]
    fn from(pos: BlockPos) -> Self {
        Self::new(pos.x, pos.y, pos.z)
    }
}

impl Add<IVec3> for BlockPos {
    type Output = Self;

    #[inline]
    fn add(self, by: IVec3) -> Self {
        self.offset(by.x, by.y, by.z)
    }
}

impl Sub for BlockPos {
    type Output = IVec3;

    fn sub(self, other: Self) -> IVec3 {
        IVec3::from(self) - IVec3::from(other)
    }
}

impl fmt::Display for BlockPos {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} {}", self.x, self.y, self.z)
    }
}

/// A chunk's position, counted in chunks. Positions sort by column, and then from the bottom up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChunkPos {
    pub column: ColumnPos,
    pub y: i32,
}

impl ChunkPos {
    /// The block with the lowest coordinates.
    #[inline]
    pub const fn origin(self) -> BlockPos {
        self.column.origin().offset(0, self.y * CHUNK_HEIGHT, 0)
    }

    #[inline]
    pub const fn block(self, local: LocalPos) -> BlockPos {
        self.origin().offset(local.x(), local.y(), local.z())
    }
}

/// The position of a column, which is the chunks that lie one above another. It is counted in chunks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ColumnPos {
    pub x: i32,
    pub z: i32,
}

impl ColumnPos {
    #[inline]
    pub const fn new(x: i32, z: i32) -> Self {
        Self { x, z }
    }

    /// The column that holds the blocks at `x`, `z`.
    #[inline]
    pub const fn of_block(x: i32, z: i32) -> Self {
        Self::new(x.div_euclid(CHUNK_WIDTH), z.div_euclid(CHUNK_WIDTH))
    }

    pub fn containing(point: DVec3) -> Self {
        BlockPos::containing(point).column()
    }

    /// The block at y 0 with the lowest x and z.
    #[inline]
    pub const fn origin(self) -> BlockPos {
        BlockPos::new(self.x * CHUNK_WIDTH, 0, self.z * CHUNK_WIDTH)
    }

    /// The chunk that is `y` chunks above the one that starts at y 0.
    #[inline]
    pub const fn chunk(self, y: i32) -> ChunkPos {
        ChunkPos { column: self, y }
    }

    pub const fn offset(self, x: i32, z: i32) -> Self {
        Self::new(self.x + x, self.z + z)
    }

    /// The larger of the two distances along x and z.
    pub fn rings_from(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.z - other.z).abs())
    }

    pub fn distance_squared(self, other: Self) -> i64 {
        i64::from(self.x - other.x).pow(2) + i64::from(self.z - other.z).pow(2)
    }

    /// This column and all within `rings` of it, in ascending order.
    pub fn square(self, rings: i32) -> impl Iterator<Item = Self> {
        (-rings..=rings).flat_map(move |x| (-rings..=rings).map(move |z| self.offset(x, z)))
    }
}

impl fmt::Display for ColumnPos {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.x, self.z)
    }
}

/// A block within a chunk. Its index is `(z * 16 + x) * 64 + y`, so a stack, the blocks with the same x and z,
/// is contiguous.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LocalPos(u16);

impl LocalPos {
    /// `x` and `z` must be from 0 to 15, and `y` from 0 to 63.
    #[inline]
    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        assert!(x & !15 == 0 && y & !63 == 0 && z & !15 == 0);
        Self((z << 10 | x << 6 | y) as u16)
    }

    pub const fn from_index(index: usize) -> Option<Self> {
        if index < CHUNK_VOLUME { Some(Self(index as u16)) } else { None }
    }

    /// The block at height `y` of the stack with the index `stack`.
    #[inline]
    pub const fn in_stack(stack: usize, y: u32) -> Self {
        assert!(stack < CHUNK_AREA && y < CHUNK_HEIGHT as u32);
        Self((stack << 6 | y as usize) as u16)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..CHUNK_VOLUME as u16).map(Self)
    }

    #[inline]
    pub const fn index(self) -> usize {
        // The remainder changes nothing; it lets the compiler drop bounds checks.
        self.0 as usize % CHUNK_VOLUME
    }

    /// The index of the block's stack: `z * 16 + x`.
    #[inline]
    pub const fn stack(self) -> usize {
        self.index() >> 6
    }

    #[inline]
    pub const fn x(self) -> i32 {
        (self.0 >> 6 & 15) as i32
    }

    #[inline]
    pub const fn y(self) -> i32 {
        (self.0 & 63) as i32
    }

    #[inline]
    pub const fn z(self) -> i32 {
        (self.0 >> 10) as i32
    }
}
