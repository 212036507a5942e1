//! The light that only the viewer sees. It affects neither the world's light nor mobs.

use std::f32::consts::TAU;

use glam::Vec3A;

use super::math::{Float, smoothstep};
use crate::render::{SkyView, View};
use crate::space::BlockPos;

/// The strength of a carried light of the highest level.
const CARRIED: f32 = 1.22;
/// With no light carried in a cave, the nearest blocks are still visible, as if by a light that reaches this many blocks.
const BARE_REACH: u8 = 10;

#[derive(Clone, Copy, PartialEq)]
pub struct ViewerLight {
    /// The light at the eye, which fades with distance.
    pub color: Vec3A,
    /// The light where none reaches, at any distance.
    pub min_light: f32,
    /// The inverse of the distance at which the light around the eye ends.
    fading: f32,
}

impl ViewerLight {
    /// The light for a view under `sky`. It fades out in daylight, where it would only flatten what is near.
    pub fn new(view: &View, sky: SkyView) -> Self {
        let sky_light = f32::from(view.world.light(BlockPos::containing(view.camera.eye)).sky());
        let outdoors = smoothstep(3.0, 12.0, sky_light);
        let daylight = smoothstep(-0.1, 0.2, (sky.time * TAU).sin()) * outdoors;
        let bare = Vec3A::splat((0.15 + 0.25 * view.brightness) * (1.0 - outdoors));
        let carried = Vec3A::from(view.carried_light.map(f32::from)) * CARRIED / 15.0;
        Self {
            color: bare.max(carried) * (1.0 - daylight),
            min_light: 0.07 + view.brightness * (0.32 + 0.2 * view.brightness),
            fading: f32::from(view.carried_light.into_iter().fold(BARE_REACH, u8::max)).recip(),
        }
    }

    /// The share of the light's colour that reaches `distance`. The result is negative beyond the light's end.
    #[inline(always)]
    pub fn at<T: Float>(&self, distance: T) -> T {
        (distance * self.fading).one_minus()
    }
}
