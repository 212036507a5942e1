//! The light that only the viewer sees. It affects neither the world's light nor mobs.

use std::f32::consts::TAU;

use glam::{DVec3, Vec3A, Vec3Swizzles, ivec2};

use super::math::{Float, smoothstep};
use crate::render::{SkyView, View};
use crate::space::BlockPos;
use crate::world::World;

/// The strength of a carried light of the highest level.
const CARRIED: f32 = 1.22;
/// With no light carried in a cave, the nearest blocks are still visible, as if by a light that reaches this many blocks.
const BARE_REACH: u8 = 10;
/// The light where none reaches, for a viewer with night vision.
const NIGHT_VISION: f32 = 0.8;
/// The fog is the mean of that of the biomes on a grid of this spacing, up to `FOG_RADIUS` blocks from the eye.
const FOG_SPACING: i32 = 8;
const FOG_RADIUS: i32 = 24;

#[derive(Clone, Copy, PartialEq)]
pub struct ViewerLight {
    /// The light at the eye, which fades with distance.
    pub color: Vec3A,
    /// The light where none reaches, at any distance.
    pub min_light: f32,
    /// The colour of the air, if the biomes around the viewer give it one.
    pub fog: Option<Vec3A>,
    /// The inverse of the distance at which the light around the eye ends.
    fading: f32,
}

impl ViewerLight {
    /// The light for a view under `sky`. It fades out in daylight, where it would only flatten what is near.
    pub fn new(view: &View, sky: SkyView) -> Self {
        let sky_light = f32::from(view.world.light(BlockPos::containing(view.camera.eye)).sky());
        let outdoors = smoothstep(3.0, 12.0, sky_light);
        let daylight =
            if sky.dimension.has_sky() { smoothstep(-0.1, 0.2, (sky.time * TAU).sin()) * outdoors } else { 0.0 };
        let bare = Vec3A::splat((0.15 + 0.25 * view.brightness) * (1.0 - outdoors));
        let carried = Vec3A::from(view.carried_light.map(f32::from)) * CARRIED / 15.0;
        Self {
            color: bare.max(carried) * (1.0 - daylight),
            min_light: if view.night_vision {
                NIGHT_VISION
            } else {
                0.07 + view.brightness * (0.32 + 0.2 * view.brightness)
            },
            fog: if sky.dimension.has_sky() { None } else { fog_around(view.world, view.camera.eye) },
            fading: f32::from(view.carried_light.into_iter().fold(BARE_REACH, u8::max)).recip(),
        }
    }

    /// The share of the light's colour that reaches `distance`. The result is negative beyond the light's end.
    #[inline(always)]
    pub fn at<T: Float>(&self, distance: T) -> T {
        (distance * self.fading).one_minus()
    }
}

/// Nearer places count for more, so that the colour changes smoothly as the viewer walks from one biome to the next.
fn fog_around(world: &World, eye: DVec3) -> Option<Vec3A> {
    let (middle, steps) = ((eye.xz() / f64::from(FOG_SPACING)).round().as_ivec2(), FOG_RADIUS / FOG_SPACING);
    let (mut sum, mut weights) = (Vec3A::ZERO, 0.0);
    for step in (-steps..=steps).flat_map(|z| (-steps..=steps).map(move |x| ivec2(x, z))) {
        let at = (middle + step) * FOG_SPACING;
        if let Some(fog) = world.biome(at.x, at.y).and_then(|biome| biome.fog) {
            let weight = (FOG_RADIUS as f32 - at.as_dvec2().distance(eye.xz()) as f32).max(0.0);
            sum += Vec3A::from(fog.rgb.map(f32::from)) * weight;
            weights += weight;
        }
    }
    (weights > 0.0).then(|| (sum / weights).round() / 255.0)
}
