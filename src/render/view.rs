//! All that a first-person picture is drawn from.

use glam::{DVec3, Vec2};

use super::{Camera, Figure, FigureShadow, Horizon};
use crate::content::{Item, State};
use crate::space::{Aabb, BlockPos, DimensionId, Region};
use crate::world::World;

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub world: &'a World,
    pub camera: Camera,
    pub sky: SkyView,
    /// The land beyond the camera's distance. Without a horizon, the land ends in fog there.
    pub horizon: Option<Horizon<'a>>,
    pub effects: Effects,
    /// Every figure but the viewer's own.
    pub figures: &'a [Figure],
    /// The position of the viewer's feet, and the shadow that the viewer stands on.
    pub own_shadow: Option<(DVec3, FigureShadow)>,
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
    /// The levels of red, green and blue in the light that the viewer carries, from 0 to 15.
    pub carried_light: [u8; 3],
    /// How light the dark is drawn, from 0 to 1.
    pub brightness: f32,
    /// Whether the viewer sees in the dark nearly as by day.
    pub night_vision: bool,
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
            horizon: None,
            effects: Effects::ALL,
            figures: &[],
            own_shadow: None,
            target: None,
            target_entity: None,
            ghosts: &[],
            selection: None,
            hand: None,
            hurt: None,
            crosshair: None,
            carried_light: [0; 3],
            brightness: 0.5,
            night_vision: false,
        }
    }

    /// The horizon, once it reaches beyond the chunks. None is seen from inside rock.
    pub(super) fn horizon_in_sight(&self) -> Option<Horizon<'a>> {
        self.horizon.filter(|horizon| horizon.reach > self.camera.distance && !self.camera.sees_through_rock)
    }
}

/// Which of the costly effects are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effects {
    /// The shadows of blocks, mountains and clouds.
    pub shadows: bool,
    /// Land mirrored in water. The sky is always mirrored.
    pub reflections: bool,
}

impl Effects {
    pub const ALL: Self = Self { shadows: true, reflections: true };
    pub const NONE: Self = Self { shadows: false, reflections: false };
}

/// The time and the weather. They may change on every frame: a renderer follows slow changes only now and then while
/// the camera is still.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SkyView {
    /// Only the overworld's sky depends on the time and the weather.
    pub dimension: DimensionId,
    /// The part of the day that has passed: 0 is sunrise, 0.25 noon, 0.5 sunset and 0.75 midnight.
    pub time: f32,
    /// The strength of rain: from 0, clear, to 1, pouring.
    pub rain: f32,
    /// The strength of a thunderstorm, from 0 to 1.
    pub storm: f32,
    /// Game time, which moves clouds, water and rain.
    pub seconds: f64,
}

impl SkyView {
    /// A clear sky at a `time` of day.
    pub const fn clear(time: f32) -> Self {
        Self { dimension: DimensionId::Overworld, time, rain: 0.0, storm: 0.0, seconds: 0.0 }
    }
}

impl Default for SkyView {
    fn default() -> Self {
        Self::clear(0.15)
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
