//! How far a world reaches down and up.

use std::fmt;
use std::ops::RangeInclusive;

use super::CHUNK_HEIGHT;

/// The heights at which a world can have blocks. They make up whole chunks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heights {
    bottom: i32,
    top: i32,
    sea_level: i32,
}

impl Heights {
    /// No world reaches further than this.
    pub const ALL: Self = Self { bottom: -64, top: 319, sea_level: 62 };
    pub const FROM_ZERO: Self = Self { bottom: 0, sea_level: 22, ..Self::ALL };
    /// The most chunks in a column.
    pub const MAX_CHUNKS: usize = (Self::ALL.size() / CHUNK_HEIGHT) as usize;

    /// The y of the lowest block.
    #[inline]
    pub const fn bottom(self) -> i32 {
        self.bottom
    }

    /// The y of the highest block.
    #[inline]
    pub const fn top(self) -> i32 {
        self.top
    }

    /// The y of the sea's top block, if the world has a sea. The clouds and the map's shading go by it in any case.
    #[inline]
    pub const fn sea_level(self) -> i32 {
        self.sea_level
    }

    #[inline]
    pub const fn size(self) -> i32 {
        self.top - self.bottom + 1
    }

    #[inline]
    pub const fn contains(self, y: i32) -> bool {
        self.bottom <= y && y <= self.top
    }

    #[inline]
    pub const fn blocks(self) -> RangeInclusive<i32> {
        self.bottom..=self.top
    }

    /// The y of each chunk of a column.
    #[inline]
    pub const fn chunks(self) -> RangeInclusive<i32> {
        self.bottom.div_euclid(CHUNK_HEIGHT)..=self.top.div_euclid(CHUNK_HEIGHT)
    }
}

impl fmt::Display for Heights {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "from y {} to {}", self.bottom, self.top)
    }
}
