//! Which block is meant in the top-down view, where there is no crosshair.

use strum::{Display, VariantArray};

use crate::space::{BlockPos, Face};
use crate::world::World;

/// The height at which the player aims. The variants go from the lowest block to the highest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum AimHeight {
    Underfoot,
    /// The floor ahead, for stairs down and bridges.
    Floor,
    /// Whatever is in the way: at head height first, then at the feet.
    #[default]
    Ahead,
    /// Head height ahead.
    High,
    /// One block above head height ahead, for stairs up and roofs.
    Higher,
    Overhead,
}

impl AimHeight {
    /// The aim `by` steps higher, stopping at the highest and the lowest.
    pub fn raised(self, by: isize) -> Self {
        Self::VARIANTS[(self as usize).saturating_add_signed(by).min(Self::VARIANTS.len() - 1)]
    }

    /// The block at this height in the column of a clicked tile. `None` for [`Self::Ahead`], which means what the tile
    /// shows.
    pub fn in_column(self, tile: BlockPos, feet: BlockPos) -> Option<BlockPos> {
        let above_feet = match self {
            Self::Underfoot | Self::Floor => -1,
            Self::Ahead => return None,
            Self::High => 1,
            Self::Higher | Self::Overhead => 2,
        };
        Some(BlockPos { y: feet.y + above_feet, ..tile })
    }

    /// The block to dig, or the space to fill, for someone whose feet are in `feet`.
    pub fn block(self, feet: BlockPos, facing: Face, world: &World) -> BlockPos {
        let ahead = feet.step(facing);
        match self {
            Self::Underfoot => feet.below(),
            Self::Floor => ahead.below(),
            Self::Ahead if world.get(ahead.above()).outline.is_none() => ahead,
            Self::Ahead | Self::High => ahead.above(),
            Self::Higher => ahead.offset(0, 2, 0),
            Self::Overhead => feet.offset(0, 2, 0),
        }
    }
}
