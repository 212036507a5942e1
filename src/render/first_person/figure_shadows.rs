//! The soft shadow that a mob or a player stands on.

use glam::{DVec3, Vec2, Vec3A, Vec3Swizzles};

use super::canvas::Canvas;
use super::daylight::likely_direct_share;
use super::math::{saturate, smoothstep};
use crate::render::FigureShadow;
use crate::space::{BlockPos, Face};

/// A shadow falls on ground at most this many blocks below the feet, and fades on the way.
const MAX_DROP: i32 = 4;
/// The share of the light that the middle of a shadow takes.
const DARKNESS: f32 = 0.42;
/// A shadow is at most this many times as long as its body is high.
const MAX_LENGTH: f32 = 1.1;

impl Canvas<'_> {
    /// Darkens the ground under `feet`, and away from the sun or the moon if that shines there.
    pub fn draw_shadow(&mut self, feet: DVec3, body: FigureShadow) {
        let (context, projection) = (self.context, &self.context.projection);
        let block = BlockPos::containing(feet + DVec3::Y * 0.01);
        let mut below = (0..=MAX_DROP).map(|drop| BlockPos { y: block.y - drop, ..block });
        let Some(ground) = below.find(|&pos| context.world.get(pos).is_solid()) else { return };
        let drop = (feet.y - f64::from(ground.y + 1)).max(0.0) as f32;
        let darkness = DARKNESS * saturate(1.0 - drop / MAX_DROP as f32);

        let daylight = &context.sky_dome.daylight;
        let shine = saturate(daylight.direct(Face::Up).y * 8.0) * likely_direct_share(context.world.light(block));
        let tip = (-daylight.source.xz() / daylight.source.y).clamp_length_max(MAX_LENGTH) * body.height * shine;
        let middle = projection.offset(feet) - Vec3A::Y * drop;
        // However coarse the picture, the shadow reaches the next pixel.
        let radius = 0.75 * body.width + 0.15 + middle.length() * context.pixel;
        let (low, high) = (tip.min(Vec2::ZERO) - radius, tip.max(Vec2::ZERO) + radius);
        let (corner, size) = (middle + Vec3A::new(low.x, -1.1, low.y), high - low);
        let (columns, rows) = self.extent(corner, [Vec3A::X * size.x, Vec3A::Y * 1.3, Vec3A::Z * size.y]);
        let towards_tip = tip / tip.length_squared().max(1e-6);
        let furthest = middle.dot(projection.forward) + size.length() + 1.1;
        for y in rows {
            for x in columns.clone() {
                let index = y * projection.width + x;
                if self.depths[index].solid > furthest {
                    continue;
                }
                let point = projection.ray(x, y) * self.depths[index].solid - middle;
                let along = saturate(point.xz().dot(towards_tip));
                let from_spine = (point.xz() - tip * along).length_squared() / (radius * radius);
                if from_spine < 1.0 && (-1.1..0.2).contains(&point.y) {
                    self.blend(index, Vec3A::ZERO, darkness * smoothstep(1.0, 0.3, from_spine) * (1.0 - 0.35 * along));
                }
            }
        }
    }
}
