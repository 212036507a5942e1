//! Falling snow, and rain with its splashes.

use glam::{DVec3, Vec3A};

use super::canvas::Canvas;
use super::math::{color, hash_noise, smoothstep};
use crate::content::Model;
use crate::space::{BlockPos, Face};
use crate::world::{Light, World};

/// Drops are drawn over the columns this near, in blocks.
const RADIUS: i32 = 9;
/// Each column has one drop in every stretch of this height.
const SPACING: f64 = 6.0;
/// The speed of falling, in blocks a second.
const RAIN_SPEED: f64 = 13.0;
const SNOW_SPEED: f64 = 1.6;
const STREAK: f32 = 0.55;
/// A drop splashes for as long as it would take to fall this much further.
const SPLASH_FALL: f64 = 2.0;

/// The height at which rain or snow stops at `x`, `z`.
fn landing(world: &World, x: i32, z: i32) -> f64 {
    let stops = |&y: &i32| !matches!(world.get(BlockPos::new(x, y, z)).model, Model::Empty | Model::Cross(_));
    let bottom = world.heights().bottom();
    world.top(x, z).and_then(|top| (bottom..=top).rev().find(stops)).map_or(bottom, |y| y + 1).into()
}

impl Canvas<'_> {
    pub fn draw_weather(&mut self, rain: f32, seconds: f64) {
        let context = self.context;
        if rain <= 0.0 || context.submerged.is_some() {
            return;
        }
        let eye = context.projection.camera.eye;
        let world = context.world;
        let light = Vec3A::from_vec4(context.sky_dome.daylight.on(Face::Up, Light::OPEN_SKY)) * 0.9 + 0.3;
        let center = BlockPos::containing(eye);
        for (dx, dz) in (-RADIUS..=RADIUS).flat_map(|dx| (-RADIUS..=RADIUS).map(move |dz| (dx, dz))) {
            let (x, z) = (center.x + dx, center.z + dz);
            let chance = |salt: i32| hash_noise(x.wrapping_mul(4).wrapping_add(salt), z);
            let Some(biome) = world.biome(x, z).filter(|biome| !biome.dry && chance(0) < rain) else { continue };
            let ground = landing(world, x, z);
            let fallen =
                seconds * if biome.snowy { SNOW_SPEED } else { RAIN_SPEED } * f64::from(0.85 + 0.3 * chance(1));
            let nearest = eye.y - (eye.y + fallen + f64::from(chance(2)) * SPACING).rem_euclid(SPACING);
            let lowest = if biome.snowy { ground } else { ground - SPLASH_FALL };
            for y in (-1..=2).map(|drop| nearest + f64::from(drop) * SPACING).filter(|&y| y > lowest) {
                let turn = ((y + fallen) / SPACING + f64::from(chance(2))).round() as i32;
                let within = |salt: i32| f64::from(0.1 + 0.8 * hash_noise(turn ^ x << 8, z.wrapping_add(salt)));
                let drop =
                    context.projection.offset(DVec3::new(f64::from(x) + within(0), y, f64::from(z) + within(77)));
                let strength =
                    smoothstep(0.8, 1.8, drop.length()) * smoothstep(RADIUS as f32 + 2.0, 4.0, drop.length());
                if biome.snowy {
                    let sway = Vec3A::new(0.1, 0.0, 0.07) * (y * 2.0 + f64::from(chance(3)) * 6.0).sin() as f32;
                    self.speck(drop + sway, 0.05, light, strength * 0.9);
                } else if y < ground {
                    let age = ((ground - y) / SPLASH_FALL) as f32;
                    let splash = drop + Vec3A::Y * ((ground - y) as f32 + 0.05 + 0.4 * age * (1.0 - age));
                    self.speck(splash, 0.05 + 0.05 * age, color(0xd8e6f8) * light, 0.6 * strength * (1.0 - 0.6 * age));
                } else {
                    self.line(drop, drop + Vec3A::Y * STREAK, |canvas, index, depth| {
                        canvas.blend(index, color(0xb8cce8) * light, 0.4 * strength * canvas.shows(index, depth));
                    });
                }
            }
        }
    }
}
