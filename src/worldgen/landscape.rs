//! What natural and classic terrain, the Nether and the End have in common. Trees, structures and searches work on any.

use std::ops::RangeInclusive;

use glam::{DVec3, IVec2};

use super::biome_table::BiomeTable;
use super::features::Features;
use super::site::{Site, SlopedSite};
use crate::content::{StateId, Structure};
use crate::space::{BlockPos, ColumnPos, Look};
use crate::world::{Column, StackOutline};

pub trait Landscape: Send + Sync {
    fn column(&self, pos: ColumnPos) -> Column;

    /// The land at `x`, `z`. It costs about a microsecond.
    fn site(&self, x: i32, z: i32) -> Site;

    /// Fills a stack of air, from the bottom of the world, with the ground and water of a site. It has no caves, and
    /// nothing grows on it.
    fn fill_stack(&self, stack: &mut [StateId], sloped: &SlopedSite);

    /// Whether a cave may remove any of the top `depth` blocks of the ground. `depth` is from 1 to 3.
    fn is_undermined(&self, _site: &Site, _depth: i32) -> bool {
        false
    }

    /// Whether a player could stand or swim at `site`.
    fn has_footing(&self, _site: &Site) -> bool {
        true
    }

    /// How `site` looks from afar, if the land floats.
    fn floating_outline(&self, _site: &Site) -> Option<StackOutline> {
        None
    }

    /// Where to try a jigsaw structure in `cell`, given a random place in it. `None` if the cell has no such place.
    fn start_in(&self, _cell: IVec2, suggestion: IVec2) -> Option<IVec2> {
        Some(suggestion)
    }

    /// Whether there may be a river or lake above the level of the sea within `radius` blocks of `middle`.
    fn is_near_high_water(&self, _middle: IVec2, _radius: i32) -> bool {
        false
    }

    /// The y of the air just above the floor of a cave at `middle` in which `structure` can be built.
    fn cave_floor(&self, _middle: IVec2, _structure: &Structure) -> Option<i32> {
        None
    }

    /// The heights within which a structure or a tree must stay.
    fn feature_heights(&self) -> RangeInclusive<i32>;

    fn features(&self) -> &Features;

    fn biomes(&self) -> &BiomeTable;

    fn cave_biomes(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// A place to stand in the cave biome `name` at `x`, `z`, if there is one.
    fn place_in_cave_biome(&self, _name: &str, _x: i32, _z: i32) -> Option<BlockPos> {
        None
    }

    /// See [`super::Generator::start`].
    fn start(&self) -> (DVec3, Look);
}
