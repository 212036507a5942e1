//! All that a first-person picture is drawn from.

use glam::Vec2;

use super::{Camera, Figure};
use crate::content::{Item, State};
use crate::space::{Aabb, BlockPos, Region};
use crate::world::World;

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub world: &'a World,
    pub camera: Camera,
    pub sky: SkyView,
    /// Every figure but the viewer's own.
    pub figures: &'a [Figure],
    pub target: Option<Target>,
    /// The box of the entity that is aimed at.
    pub target_entity: Option<Aabb>,
    /// Blocks shown see-through, where they would be placed.
    pub ghosts: &'a [(BlockPos, &'static State)],
    /// The selected region, whose edges are drawn, faintly where terrain hides them.
    pub selection: Option<Region>,
    pub hand: Option<Hand>,
    pub hurt: Option<Hurt>,
    /// Where the crosshair is, in shares of the picture's width and height from its top left corner.
    pub crosshair: Option<Vec2>,
    /// The level of the light that the viewer carries, from 0 to 15.
    pub carried_light: u8,
    /// How light the dark is drawn, from 0 to 1.
    pub brightness: f32,
}

impl<'a> View<'a> {
    /// The crosshair's usual place.
    pub const MIDDLE: Vec2 = Vec2::splat(0.5);

    /// A view of the world alone, on a clear morning.
    pub fn new(world: &'a World, camera: Camera) -> Self {
        Self {
            world,
            camera,
            sky: SkyView::default(),
            figures: &[],
            target: None,
            target_entity: None,
            ghosts: &[],
            selection: None,
            hand: None,
            hurt: None,
            crosshair: None,
            carried_light: 0,
            brightness: 0.5,
        }
    }
}

/// The time and the weather. They may change on every frame: a renderer follows slow changes only now and then while
/// the camera is still.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SkyView {
    /// The part of the day that has passed: 0 is sunrise, 0.25 noon, 0.5 sunset and 0.75 midnight.
    pub time: f32,
    /// The strength of rain: from 0, clear, to 1, pouring.
    pub rain: f32,
    /// Game time, which moves clouds, water and rain.
    pub seconds: f64,
}

impl Default for SkyView {
    fn default() -> Self {
        Self { time: 0.15, rain: 0.0, seconds: 0.0 }
    }
}

/// The block that is aimed at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub pos: BlockPos,
    /// How far the block has been dug, from 0 to 1.
    pub progress: f32,
}

/// What the viewer holds, shown in the lower right corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hand {
    /// The held item. `None` shows the bare arm.
    pub item: Option<&'static Item>,
    /// How far a blow has got, from 0 to 1. Both ends are the arm at rest.
    pub swing: f32,
}

/// A red flash from the picture's edges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hurt {
    /// The strength of the flash, from 0 to 1.
    pub strength: f32,
    /// The yaw towards the cause of the damage, if the cause has a direction.
    pub yaw: Option<f64>,
}
