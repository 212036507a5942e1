//! Structures as a map names them.

use super::Building;
use crate::content::StructurePlacement;
use crate::space::{Aabb, BlockPos};

/// A structure together with its company, such as a village with its huts.
#[derive(Clone, Debug, PartialEq)]
pub struct Landmark {
    pub label: String,
    /// The middle of the main building.
    pub middle: BlockPos,
    pub bounds: Aabb,
    pub is_underground: bool,
}

impl Landmark {
    /// The landmark that the buildings of one plot make, if there are any. The main building is the last.
    pub(super) fn of_plot(buildings: &[Building]) -> Option<Self> {
        let main = buildings.last()?;
        Some(Self {
            label: main.structure.label(),
            middle: BlockPos::containing(main.bounds.bounds().center()),
            bounds: buildings.iter().map(|building| building.bounds.bounds()).reduce(Aabb::union)?,
            is_underground: main.structure.place == StructurePlacement::Underground,
        })
    }
}
