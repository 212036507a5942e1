//! A world that stays in another program's files, and is read a column at a time.

pub mod arrival;
mod column;
mod placed_build;
mod search;
mod section;

use glam::DVec3;

pub use self::column::ExternalColumn;
pub use self::placed_build::PlacedBuild;
pub use self::search::{Finding, FindingKind, Findings, Search};
pub(super) use self::section::{PackedIndices, SECTION_VOLUME, Section};
use crate::content::Content;
use crate::space::{ColumnPos, DimensionId, Look};

/// Any thread may read the world.
pub trait ExternalWorld: Send + Sync {
    fn content(&self) -> &'static Content;

    /// What the world is called, with no control characters.
    fn name(&self) -> &str;

    fn regions(&self, dimension: DimensionId) -> Vec<RegionPos>;

    /// The columns of a region that are stored, though some may turn out to be unfinished or damaged.
    fn columns_in(&self, dimension: DimensionId, region: RegionPos) -> Vec<ColumnPos>;

    /// `None` where there is no finished land, or it is damaged.
    fn read(&self, dimension: DimensionId, pos: ColumnPos, purpose: ReadFor) -> Option<ExternalColumn>;

    /// Where new players start.
    fn spawn(&self) -> Option<Viewpoint>;

    /// Calls `visit` with each player's name and last place, until it returns false.
    fn visit_players(&self, _visit: &mut dyn FnMut(String, Viewpoint) -> bool) {}

    /// The columns that have been saved anew since they were read to be shown. This waits for the disk.
    fn take_changes(&self) -> Vec<(DimensionId, ColumnPos)> {
        Vec::new()
    }

    /// A line for each thing that has been found damaged or unreadable since the last call.
    fn take_faults(&self) -> Vec<String> {
        Vec::new()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadFor {
    /// Only blocks and biomes are read, for a view from afar.
    Survey,
    Showing,
    /// Everything is read, once, so later changes do not matter.
    Scanning,
}

/// Where someone stands, and which way they look.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Viewpoint {
    pub dimension: DimensionId,
    pub feet: DVec3,
    pub look: Look,
}

/// The position of a square of columns that Minecraft keeps in one file, counted in such squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RegionPos {
    pub x: i32,
    pub z: i32,
}

impl RegionPos {
    /// The columns along a side.
    pub const SIDE: i32 = 32;

    pub fn of(column: ColumnPos) -> Self {
        Self { x: column.x.div_euclid(Self::SIDE), z: column.z.div_euclid(Self::SIDE) }
    }

    /// The columns in rows from the north, as a region's file lists them.
    pub fn columns(self) -> impl Iterator<Item = ColumnPos> {
        let corner = ColumnPos::new(self.x * Self::SIDE, self.z * Self::SIDE);
        (0..Self::SIDE * Self::SIDE).map(move |index| corner.offset(index % Self::SIDE, index / Self::SIDE))
    }

    pub fn middle(self) -> ColumnPos {
        ColumnPos::new(self.x * Self::SIDE, self.z * Self::SIDE).offset(Self::SIDE / 2, Self::SIDE / 2)
    }
}
