//! Drawing over the terrain layer, with a depth test against it.

use std::ops::Range;

use glam::{Vec2, Vec3A};

use super::context::RenderContext;
use super::math::blend;
use super::pixel_depth::PixelDepth;
use crate::screen::Rgb;

/// Nothing is drawn at a smaller depth.
pub const NEAR_PLANE: f32 = 0.02;

pub struct Canvas<'a> {
    pub context: &'a RenderContext<'a>,
    pub pixels: &'a mut [Rgb],
    pub depths: &'a [PixelDepth],
    /// For each pixel, the depth of the nearest figure.
    pub figures: &'a mut [f32],
}

impl Canvas<'_> {
    /// The share of something at `depth` that is visible at a pixel, from 0 to 1.
    #[inline]
    pub fn shows(&self, index: usize, depth: f32) -> f32 {
        if depth < self.figures[index] { self.depths[index].shows(depth) } else { 0.0 }
    }

    #[inline]
    pub fn blend(&mut self, index: usize, color: Vec3A, share: f32) {
        blend(&mut self.pixels[index], color, share);
    }

    /// Draws a square that is `size` blocks wide and faces the eye. It is never smaller than a pixel.
    pub fn speck(&mut self, offset: Vec3A, size: f32, color: Vec3A, strength: f32) {
        let projection = self.context.projection;
        let Some((index, depth)) = projection.pixel_of(offset) else { return };
        let largest = projection.height / 8 + 1;
        let [width, height] =
            (size / (projection.pixel * depth)).to_array().map(|pixels| (pixels as usize).clamp(1, largest));
        let left = (index % projection.width).saturating_sub(width / 2);
        let top = (index / projection.width).saturating_sub(height / 2);
        for y in top..(top + height).min(projection.height) {
            for index in (left..(left + width).min(projection.width)).map(|x| y * projection.width + x) {
                self.blend(index, color, strength * self.shows(index, depth));
            }
        }
    }

    /// The columns and rows that a box may cover, given the offsets of a corner and of the edges from it.
    pub fn extent(&self, corner: Vec3A, edges: [Vec3A; 3]) -> (Range<usize>, Range<usize>) {
        let projection = &self.context.projection;
        let first = projection.view_space(corner);
        let edges = [projection.view_space(edges[0]), projection.view_space(edges[1]), projection.view_space(edges[2])];
        let (mut min, mut max) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        let mut cover = |turned: Vec3A| {
            let point = projection.project(turned);
            min = min.min(point);
            max = max.max(point);
        };
        for bits in 0..8 {
            let has = |axis: usize| (bits >> axis & 1) as f32;
            let point = first + edges[0] * has(0) + edges[1] * has(1) + edges[2] * has(2);
            if point.z >= NEAR_PLANE {
                cover(point);
                continue;
            }
            for (axis, edge) in edges.iter().enumerate() {
                let other = point + *edge * (1.0 - 2.0 * has(axis));
                if other.z > NEAR_PLANE {
                    cover(point.lerp(other, (NEAR_PLANE - point.z) / (other.z - point.z)));
                }
            }
        }
        let span = |from: f32, to: f32, size: usize| (from + 0.49) as usize..((to + 0.51) as usize).min(size);
        (span(min.x, max.x, projection.width), span(min.y, max.y, projection.height))
    }

    /// Calls `plot` with the index and depth of each pixel on the line between two offsets.
    pub fn line(&mut self, from: Vec3A, to: Vec3A, mut plot: impl FnMut(&mut Self, usize, f32)) {
        let projection = self.context.projection;
        let (mut a, mut b) = (projection.view_space(from), projection.view_space(to));
        let (wide, tall) = (projection.across(projection.width), projection.above(0) + projection.pixel.y);
        let sides = [(0.0, 0.0, 1.0), (1.0, 0.0, wide), (-1.0, 0.0, wide), (0.0, 1.0, tall), (0.0, -1.0, tall)];
        for (side, least) in sides.into_iter().zip([NEAR_PLANE, 0.0, 0.0, 0.0, 0.0]) {
            let (inside_a, inside_b) = (a.dot(side.into()) - least, b.dot(side.into()) - least);
            match (inside_a < 0.0, inside_b < 0.0) {
                (true, true) => return,
                (true, false) => a = b.lerp(a, inside_b / (inside_b - inside_a)),
                (false, true) => b = a.lerp(b, inside_a / (inside_a - inside_b)),
                (false, false) => {}
            }
        }
        let (start, end) = (projection.project(a), projection.project(b));
        let axis = (end - start).abs().max_position();
        let (first, last) = (start[axis].min(end[axis]), start[axis].max(end[axis]));
        for step in first as usize..=(last as usize).min(projection.width.max(projection.height)) {
            let part = ((step as f32 + 0.5 - start[axis]) / (end[axis] - start[axis])).clamp(0.0, 1.0);
            if let Some(index) = projection.index(start.lerp(end, part)) {
                plot(self, index, (a.z.recip() + (b.z.recip() - a.z.recip()) * part).recip());
            }
        }
    }
}
