//! What a ray sees when it hits nothing: air, sun, moon, clouds and stars.

use std::f32::consts::TAU;

use glam::{DVec3, Vec2, Vec3A};
use wide::f32x8;

use super::clouds::Clouds;
use super::daylight::Daylight;
use super::math::{Float, LANES, color, floor, hash_noise, saturate, smoothstep};
use super::ray_set::SetBits;
use super::viewer_light::ViewerLight;
use crate::render::SkyView;

/// Half the side of the sun and of the moon, as a tangent.
const SUN_SIZE: f32 = 0.075;
const MOON_SIZE: f32 = 0.06;
/// The cosine of the angle that the halo of the sun or moon reaches to.
const HALO: f32 = 0.97;
const STARS: i32 = 700;

/// The sky at one moment. Directions are unit vectors.
pub struct SkyDome {
    pub daylight: Daylight,
    /// The share of the sun and the moon that shows through rain.
    pub clearness: f32,
    has_weather: bool,
    pub clouds: Clouds,
}

impl SkyDome {
    pub fn new(sky: SkyView, eye: DVec3, sea_level: i32, viewer_light: ViewerLight) -> Self {
        let daylight = Daylight::new(sky, viewer_light);
        let clouds = Clouds::new(sky, &daylight, eye, sea_level);
        let clearness = if sky.dimension.has_sky() { 1.0 - saturate(sky.rain * 1.3) } else { 0.0 };
        Self { daylight, clearness, has_weather: sky.dimension.has_sky(), clouds }
    }

    /// The colour of the air alone, which is also the colour of fog, in the directions `heading * ahead + up * height`.
    #[inline(always)]
    pub fn haze<T: Float>(&self, heading: Vec3A, ahead: T, height: T) -> [T; 3] {
        let Daylight { colors, sun, .. } = &self.daylight;
        let (low, near) =
            (saturate(height).one_minus(), ahead * (0.5 * heading.dot(*sun)) + height * (0.5 * sun.y) + 0.5);
        let (low, near) = (low * low * low, (near * near) * (near * near));
        let glow = near * (low * 0.75 + near * near * 0.25);
        let (horizon, zenith) = (low * glow.one_minus(), low.one_minus() * glow.one_minus());
        [
            zenith * colors.zenith.x + horizon * colors.horizon.x + glow * colors.glow.x,
            zenith * colors.zenith.y + horizon * colors.horizon.y + glow * colors.glow.y,
            zenith * colors.zenith.z + horizon * colors.horizon.z + glow * colors.glow.z,
        ]
    }

    /// The sky's colours without clouds and stars, given the haze in those directions. Only the lanes whose bits are in
    /// `wanted` are right.
    #[inline(always)]
    pub fn colors(&self, heading: Vec3A, ahead: f32x8, height: f32x8, mut sky: [f32x8; 3], wanted: u32) -> [f32x8; 3] {
        let sun = &self.daylight.sun;
        let towards_sun = ahead * heading.dot(*sun) + height * sun.y;
        for lane in SetBits((wanted & towards_sun.abs().simd_gt(HALO).to_bitmask()).into()).map(|lane| lane % LANES) {
            let direction = (heading * ahead.as_array()[lane]).with_y(height.as_array()[lane]);
            let haze = Vec3A::new(sky[0].as_array()[lane], sky[1].as_array()[lane], sky[2].as_array()[lane]);
            let color = self.disc(direction, towards_sun.as_array()[lane], haze);
            for (channel, value) in sky.iter_mut().zip(color.to_array()) {
                channel.as_mut_array()[lane] = value;
            }
        }
        sky
    }

    /// The colour in a direction near the sun or the moon: the disc, or its halo.
    fn disc(&self, direction: Vec3A, towards_sun: f32, haze: Vec3A) -> Vec3A {
        let Daylight { path, pole, colors, sun, .. } = &self.daylight;
        let place = Vec2::new(direction.dot(*path), direction.dot(*pole)) / towards_sun.abs();
        let from_middle = place.abs().max_element();
        let halo = smoothstep(HALO, 1.0, towards_sun.abs()).powi(3);
        let seen = if towards_sun > 0.0 {
            let face = color(0xffd890).lerp(color(0xfffce8), smoothstep(0.0, 0.3, sun.y));
            match from_middle / SUN_SIZE {
                ..0.75 => face + 0.12,
                ..1.0 => face,
                _ => haze.lerp(face.midpoint(colors.glow), 0.6 * halo),
            }
        } else if from_middle < MOON_SIZE {
            let spot = place / MOON_SIZE * 2.0 + 2.0;
            let is_sea = 0b0000_0110_0010_1000 >> ((floor(spot.y) * 4 + floor(spot.x)) & 15) & 1 == 1;
            color(if is_sea { 0xb0bad4 } else { 0xe8eef8 })
        } else {
            haze + color(0x141a2c) * halo
        };
        haze.lerp(seen, self.clearness * smoothstep(0.0, 0.02, direction.y))
    }

    /// The direction of each star that can be seen, and its brightness from 0 to 1.
    pub fn stars(&self) -> impl Iterator<Item = (Vec3A, f32)> {
        let Daylight { sun, path, pole, night, .. } = self.daylight;
        let strength = if self.has_weather { night * self.clearness } else { night };
        (0..if strength > 0.0 { STARS } else { 0 }).filter_map(move |star| {
            let height = 2.0 * hash_noise(star, 1) - 1.0;
            let (sin, cos) = (hash_noise(star, 2) * TAU).sin_cos();
            let direction = pole * height + (sun * cos + path * sin) * (1.0 - height * height).sqrt();
            let brightness = strength * (0.12 + 0.8 * hash_noise(star, 3).powi(4)) * smoothstep(0.0, 0.25, direction.y);
            let is_seen = brightness > 0.03 && direction.dot(sun) > -0.99 && !self.clouds.hide(direction);
            is_seen.then_some((direction, brightness))
        })
    }
}
