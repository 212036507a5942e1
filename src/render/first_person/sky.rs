//! What a ray sees when it hits nothing: air, sun, moon, clouds and stars.

use std::f32::consts::TAU;
use std::hint::select_unpredictable;
use std::sync::LazyLock;

use glam::{DVec2, DVec3, Vec2, Vec3A, Vec3Swizzles};
use wide::f32x8;

use super::daylight::Daylight;
use super::math::{Float, LANES, color, floor, floors, hash_noise, saturate, smoothstep};
use super::ray_set::SetBits;
use crate::render::SkyView;

/// Clouds are boxes on a grid that repeats after this many cells.
const CLOUD_CELLS: usize = 64;
/// `CLOUD_WIDTH`, `CLOUD_HEIGHT` and `CLOUD_CLEARANCE` are in blocks.
const CLOUD_WIDTH: f64 = 20.0;
/// The clouds' height above the sea.
const CLOUD_HEIGHT: f64 = 102.0;
/// The clouds rise with an eye that would come closer than this.
const CLOUD_CLEARANCE: f64 = 50.0;
/// The thickness of the clouds, in cells.
const CLOUD_THICKNESS: f32 = 0.4;
/// The clouds' speed westwards, in blocks a second.
const WIND: f64 = 0.5;
/// The sine of the elevation below which clouds are lost in haze.
const LOWEST_CLOUD: f32 = 0.07;
/// Half the side of the sun and of the moon, as a tangent.
const SUN_SIZE: f32 = 0.075;
const MOON_SIZE: f32 = 0.06;
/// The cosine of the angle that the halo of the sun or moon reaches to.
const HALO: f32 = 0.97;
const STARS: i32 = 700;

/// How thick the cloud is in each cell, from 0 to 1.
type Clouds = [[f32; CLOUD_CELLS]; CLOUD_CELLS];

static CLOUDS: LazyLock<Clouds> = LazyLock::new(|| {
    let octave = |x: usize, z: usize, span: usize| {
        let at = |dx, dz| {
            let knot = |cell: usize, step: usize| ((cell / span + step) % (CLOUD_CELLS / span)) as i32;
            hash_noise(knot(x, dx) + 100 * span as i32, knot(z, dz))
        };
        let mix = |a: f32, b: f32, cell: usize| a + (b - a) * (cell % span) as f32 / span as f32;
        mix(mix(at(0, 0), at(1, 0), x), mix(at(0, 1), at(1, 1), x), z)
    };
    let cell = |x, z| 0.2 * octave(x, z, 8) + 0.4 * octave(x, z, 4) + 0.4 * octave(x, z, 2);
    std::array::from_fn(|z| std::array::from_fn(|x| cell(x, z)))
});

/// The sky at one moment. Directions are unit vectors.
pub struct SkyDome {
    pub daylight: Daylight,
    /// The share of the sun, moon and stars that shows through rain.
    clearness: f32,
    clouds: &'static Clouds,
    /// The thickness at which a cell is cloud.
    cloud_threshold: f32,
    /// The eye's position on the clouds' grid, and the clouds' height above the eye, in cells.
    cloud_origin: Vec2,
    cloud_base: f32,
}

impl SkyDome {
    pub fn new(sky: SkyView, eye: DVec3, sea_level: i32, min_light: f32) -> Self {
        let drifted = (eye.xz() + DVec2::X * sky.seconds * WIND) / CLOUD_WIDTH;
        Self {
            daylight: Daylight::new(sky, min_light),
            clearness: 1.0 - saturate(sky.rain * 1.3),
            clouds: &CLOUDS,
            cloud_threshold: 0.6 - 0.17 * saturate(sky.rain),
            cloud_origin: drifted.rem_euclid(DVec2::splat(CLOUD_CELLS as f64)).as_vec2(),
            cloud_base: ((f64::from(sea_level) + CLOUD_HEIGHT - eye.y).max(CLOUD_CLEARANCE) / CLOUD_WIDTH) as f32,
        }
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

    /// The sky's colours without the stars, given the haze in those directions. Only the lanes whose bits are in
    /// `wanted` are right.
    #[inline(always)]
    pub fn colors(&self, heading: Vec3A, ahead: f32x8, height: f32x8, mut sky: [f32x8; 3], wanted: u32) -> [f32x8; 3] {
        let Daylight { colors, sun, .. } = &self.daylight;
        let towards_sun = ahead * heading.dot(*sun) + height * sun.y;
        for lane in SetBits((wanted & towards_sun.abs().simd_gt(HALO).to_bitmask()).into()).map(|lane| lane % LANES) {
            let direction = (heading * ahead.as_array()[lane]).with_y(height.as_array()[lane]);
            let haze = Vec3A::new(sky[0].as_array()[lane], sky[1].as_array()[lane], sky[2].as_array()[lane]);
            let color = self.disc(direction, towards_sun.as_array()[lane], haze);
            for (channel, value) in sky.iter_mut().zip(color.to_array()) {
                channel.as_mut_array()[lane] = value;
            }
        }
        let wanted = wanted & height.simd_gt(LOWEST_CLOUD).to_bitmask();
        if wanted == 0 {
            return sky;
        }
        let shade = self.cloud_shades(heading, ahead / height, wanted);
        let share = shade.simd_ge(0.0) & (0.88 * smoothstep(LOWEST_CLOUD, 0.3, height));
        let shadow = colors.zenith.midpoint(colors.horizon) * 0.8 - colors.cloud;
        [
            sky[0] + (colors.cloud.x + shade * shadow.x - sky[0]) * share,
            sky[1] + (colors.cloud.y + shade * shadow.y - sky[1]) * share,
            sky[2] + (colors.cloud.z + shade * shadow.z - sky[2]) * share,
        ]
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

    /// For each wanted lane, the shade of the side of cloud that its ray hits, or a negative number for no cloud. `run`
    /// is how far the ray goes along `heading` for each block that it rises.
    #[inline(always)]
    fn cloud_shades(&self, heading: Vec3A, run: f32x8, wanted: u32) -> f32x8 {
        let (near, far) = (run * self.cloud_base, run * (self.cloud_base + CLOUD_THICKNESS));
        let origin = self.cloud_origin;
        let way = heading.xz();
        let (xs, zs) = (floors(origin.x + way.x * near).0, floors(origin.y + way.y * near).0);
        let crossings = (floors(origin.x + way.x * far).0 - xs).abs() + (floors(origin.y + way.y * far).0 - zs).abs();
        let is_cloud =
            |x: i32, z: i32| self.clouds[z as usize % CLOUD_CELLS][x as usize % CLOUD_CELLS] > self.cloud_threshold;
        let (step_x, step_z) = (if way.x > 0.0 { 1 } else { -1 }, if way.y > 0.0 { 1 } else { -1 });
        let mut shades = [-1.0; LANES];
        for lane in SetBits(wanted.into()).map(|lane| lane % LANES) {
            let (mut x, mut z) = (xs.as_array()[lane], zs.as_array()[lane]);
            if is_cloud(x, z) {
                shades[lane] = 0.3;
                continue;
            }
            for _ in 0..crossings.as_array()[lane] {
                let ahead = (Vec2::new((x + step_x.max(0)) as f32, (z + step_z.max(0)) as f32) - origin).abs();
                let along_x = ahead.x * way.y.abs() < ahead.y * way.x.abs();
                (x, z) = select_unpredictable(along_x, (x + step_x, z), (x, z + step_z));
                if is_cloud(x, z) {
                    shades[lane] = if along_x { 0.0 } else { 0.1 };
                    break;
                }
            }
        }
        shades.into()
    }

    fn is_clouded(&self, direction: Vec3A) -> bool {
        let run = f32x8::splat(direction.y.recip());
        direction.y > LOWEST_CLOUD && self.cloud_shades(direction, run, 1).as_array()[0] >= 0.0
    }

    /// The direction of each star that can be seen, and its brightness from 0 to 1.
    pub fn stars(&self) -> impl Iterator<Item = (Vec3A, f32)> {
        let Daylight { sun, path, pole, night, .. } = self.daylight;
        let strength = night * self.clearness;
        (0..if strength > 0.0 { STARS } else { 0 }).filter_map(move |star| {
            let height = 2.0 * hash_noise(star, 1) - 1.0;
            let (sin, cos) = (hash_noise(star, 2) * TAU).sin_cos();
            let direction = pole * height + (sun * cos + path * sin) * (1.0 - height * height).sqrt();
            let brightness = strength * (0.12 + 0.8 * hash_noise(star, 3).powi(4)) * smoothstep(0.0, 0.25, direction.y);
            let is_seen = brightness > 0.03 && direction.dot(sun) > -0.99 && !self.is_clouded(direction);
            is_seen.then_some((direction, brightness))
        })
    }
}
