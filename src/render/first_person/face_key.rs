//! The key that says which face of which block a ray hit.

use glam::IVec3;

use crate::space::Face;

/// Identifies a face. The first word packs the block's height, the face, the flags and the index of the box, and the
/// second word packs the block's x and z.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct FaceKey(pub u32, pub u32);

impl FaceKey {
    /// The key of no face.
    pub const NONE: Self = Self(u32::MAX, 0);
    /// The face is lit by the block's own cell, and not by the cell in front.
    pub const INNER: u32 = 1 << 13;
    /// The face is lit evenly, as if from above.
    pub const PLANT: u32 = 1 << 14;
    /// The face is seen through water.
    pub const WET: u32 = 1 << 15;
    /// The face's texture scrolls.
    pub const FLOWING: u32 = 1 << 16;

    #[inline(always)]
    pub fn new(cell: IVec3, face: Face, box_index: usize) -> Self {
        let within = cell.y as u32 & 1023 | (face.index() as u32) << 10 | (box_index as u32) << 17;
        Self(within, (cell.x & 0xffff | cell.z << 16) as u32)
    }

    #[inline(always)]
    pub fn with(self, flags: u32) -> Self {
        Self(self.0 | flags, self.1)
    }

    #[inline(always)]
    pub fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }

    #[inline(always)]
    pub fn cell(self) -> IVec3 {
        let column = self.1 as i32;
        IVec3::new(column << 16 >> 16, (self.0 as i32) << 22 >> 22, column >> 16)
    }

    #[inline(always)]
    pub fn face(self) -> Face {
        Face::ALL[(self.0 as usize >> 10 & 7).min(5)]
    }

    /// The axis of the face's normal.
    #[inline(always)]
    pub fn axis(self) -> u32 {
        self.0 >> 11 & 3
    }

    #[inline(always)]
    pub fn box_index(self) -> usize {
        (self.0 >> 17) as usize
    }
}
