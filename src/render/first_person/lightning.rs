//! The lightning of a thunderstorm. It is only seen: it strikes nothing.

use std::f32::consts::TAU;

use glam::Vec3A;

use super::canvas::Canvas;
use super::math::{color, hash_noise};
use crate::render::SkyView;

/// There is one stroke at some moment in each period of this many seconds.
const PERIOD: f64 = 6.0;
/// A stroke flashes once and fades over this many seconds. It never flickers, since flickering can cause seizures.
const DURATION: f64 = 0.45;
/// The flash fades in this many steps, since each changes every cell of the screen.
const FLASH_STEPS: f32 = 3.0;
/// The share of the sky and of the land that the flash takes at its brightest.
const SKY_FLASH: f32 = 0.3;
const LAND_FLASH: f32 = 0.1;
const FLASH: Vec3A = color(0xdce0ff);
/// The nearest and the furthest stroke, in blocks.
const DISTANCES: [f32; 2] = [130.0, 330.0];
const SEGMENTS: i32 = 12;

/// A stroke at one moment.
#[derive(Clone, Copy, PartialEq)]
pub struct Lightning {
    /// The number that the stroke's place and shape follow from.
    seed: i32,
    /// The stroke's brightness, from 0 to 1.
    brightness: f32,
}

impl Lightning {
    pub fn in_sky(sky: SkyView) -> Option<Self> {
        let period = (sky.seconds / PERIOD).floor();
        let seed = period as i64 as i32;
        let age = sky.seconds - period * PERIOD - f64::from(hash_noise(seed, 0)) * (PERIOD - 2.0);
        let brightness = ((1.0 - (age / DURATION) as f32) * FLASH_STEPS).ceil() / FLASH_STEPS;
        ((0.0..DURATION).contains(&age) && hash_noise(seed, 1) < sky.storm).then_some(Self { seed, brightness })
    }
}

impl Canvas<'_> {
    pub fn draw_lightning(&mut self, Lightning { seed, brightness }: Lightning) {
        let context = self.context;
        for index in 0..self.pixels.len() {
            let sky = self.depths[index].shows(f32::MAX);
            self.blend(index, FLASH, brightness * (SKY_FLASH * sky + LAND_FLASH * context.openness * (1.0 - sky)));
        }
        let distance = DISTANCES[0] + (DISTANCES[1] - DISTANCES[0]) * hash_noise(seed, 2);
        let out = Vec3A::X.rotate_y(hash_noise(seed, 3) * TAU);
        let top = (out * distance).with_y(context.sky_dome.clouds.base);
        let fall = (top.y + context.eye.y - context.world.heights().sea_level() as f32) / SEGMENTS as f32;
        let aside = out.cross(Vec3A::Y);
        let kink = |segment: i32| aside * (hash_noise(seed, 4 + segment) - 0.5) * 1.8 * fall - Vec3A::Y * fall;
        let mut from = top;
        for segment in 0..SEGMENTS {
            let to = from + kink(segment);
            self.draw_bolt(from, to, brightness.sqrt());
            if segment % 4 == 2 {
                self.draw_bolt(from, from + kink(segment + SEGMENTS) * Vec3A::new(2.5, 1.6, 2.5), 0.6 * brightness);
            }
            from = to;
        }
    }

    fn draw_bolt(&mut self, from: Vec3A, to: Vec3A, strength: f32) {
        self.line(from, to, |canvas, index, depth| {
            canvas.blend(index, Vec3A::ONE, strength * canvas.shows(index, depth))
        });
    }
}
