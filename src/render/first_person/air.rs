//! Haze, rain and the mist of dawn: how much of the land they hide.

use super::math::{Float, saturate, smoothstep};
use crate::render::SkyView;
use crate::space::DimensionId;

/// Clear air is two thirds haze at a distance between these, which is longer the further the land reaches.
const HAZE_DISTANCES: [f32; 2] = [400.0, 1300.0];
/// The same distance for pouring rain alone, and for mist at the level of the sea.
const RAIN_DISTANCE: f32 = 110.0;
const MIST_DISTANCE: f32 = 110.0;
/// The same for the smoke of the Nether.
const NETHER_DISTANCE: f32 = 150.0;
/// Mist thins out up to this many blocks above the sea.
const MIST_HEIGHT: f32 = 20.0;
/// No line of sight runs through more mist than this, in blocks.
const MIST_PATH: f32 = 170.0;

pub struct Air {
    /// The density of haze and rain, per block.
    density: f32,
    /// The inverse of the distance at which the land ends.
    inverse_reach: f32,
    /// The density of mist at the level of the sea, and the height at which mist ends.
    mist: f32,
    mist_top: f32,
}

impl Air {
    /// The air over land that ends `reach` blocks off. `openness` is how open to the sky the eye is, from 0 to 1.
    pub fn new(sky: SkyView, reach: f32, sea_level: i32, openness: f32) -> Self {
        let since_sunrise = (sky.time + 0.5).rem_euclid(1.0) - 0.5;
        let dawn = smoothstep(-0.07, -0.015, since_sunrise) * smoothstep(0.055, 0.01, since_sunrise);
        Self {
            density: (1.6 * reach).clamp(HAZE_DISTANCES[0], HAZE_DISTANCES[1]).recip()
                + saturate(sky.rain) / RAIN_DISTANCE
                + if sky.dimension == DimensionId::Nether { NETHER_DISTANCE.recip() } else { 0.0 },
            inverse_reach: reach.recip(),
            mist: if sky.dimension.has_sky() { dawn * openness / MIST_DISTANCE } else { 0.0 },
            mist_top: sea_level as f32 + MIST_HEIGHT,
        }
    }

    /// The share of something that is lost in fog, from 0 to 1, given its horizontal distance and its height.
    #[inline(always)]
    pub fn fog<T: Float>(&self, distance: T, height: T) -> T {
        let depth_in_mist = saturate((T::from(self.mist_top) - height) * (1.0 / MIST_HEIGHT));
        let thickness =
            distance * self.density + distance.at_most(MIST_PATH) * depth_in_mist * depth_in_mist * self.mist;
        (smoothstep(0.68, 1.0, distance * self.inverse_reach).one_minus() / (thickness * (thickness + 0.6) + 1.0))
            .one_minus()
    }
}
