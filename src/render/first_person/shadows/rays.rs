//! Rays towards the sun or the moon: through the blocks nearby, and then over the horizon's tiles.

use glam::{IVec2, IVec3, Vec2, Vec3A, Vec3Swizzles};

use super::casters::Casters;
use crate::render::first_person::atlas::{MaterialKind, TextureAtlas};
use crate::render::first_person::context::{RenderContext, local};
use crate::render::first_person::math::{Float, floor, ray_box, saturate};
use crate::render::first_person::ray_set::SetBits;
use crate::space::{CHUNK_HEIGHT, CHUNK_WIDTH};
use crate::world::{ColumnRef, HeightMask};

/// Blocks cast shadows this far, and the horizon's land this far. Both are measured horizontally.
pub const BLOCK_REACH: f32 = 64.0;
const LAND_REACH: f32 = 1200.0;
/// Each look at the land is this much further off than the one before.
const LAND_STRIDE: f32 = 1.4;
/// The width of the soft edge of a mountain's shadow, as a slope.
const PENUMBRA: f32 = 0.07;

pub struct ShadowRays {
    /// The direction of the light, whose horizontal part is a unit vector, and its inverse.
    way: Vec3A,
    inverse: Vec3A,
    steps: IVec2,
}

impl ShadowRays {
    /// `source` is the direction of the light. It points upwards, and not straight up.
    pub fn new(source: Vec3A) -> Self {
        let way = (source / source.xz().length()).abs().max(Vec3A::splat(1e-3)).copysign(source);
        Self { way, inverse: way.recip(), steps: way.xz().signum().as_ivec2() }
    }

    /// Whether a block shades `point`, which is counted as cells are.
    pub fn meets_block(&self, casters: &mut Casters, atlas: &TextureAtlas, point: Vec3A) -> bool {
        let (inverse, leading) = (self.inverse.xz(), self.steps.max(IVec2::ZERO));
        let exits_of = |first: IVec2, width: i32| {
            (first.wrapping_add(leading.wrapping_mul(IVec2::splat(width))).as_vec2() - point.xz()) * inverse
        };
        let end = ((casters.top() - point.y) * self.inverse.y).at_most(BLOCK_REACH);
        let mut stack = IVec2::new(floor(point.x), floor(point.z));
        let mut near = 0.0;
        while near < end {
            let corner = stack & !(CHUNK_WIDTH - 1);
            if let Some((column, ceiling)) = casters.at(stack) {
                let (mut exits, spacing) = (exits_of(stack, 1), inverse.abs());
                let above = (ceiling - point.y) * self.inverse.y;
                while near < above && stack & !(CHUNK_WIDTH - 1) == corner {
                    let far = exits.x.at_most(exits.y);
                    if self.meets_in_stack(atlas, column, stack, point, [near, far]) {
                        return true;
                    }
                    let along_x = exits.x < exits.y;
                    stack = stack.wrapping_add(if along_x { self.steps.with_y(0) } else { self.steps.with_x(0) });
                    exits += if along_x { spacing.with_y(0.0) } else { spacing.with_x(0.0) };
                    near = far;
                }
            }
            if stack & !(CHUNK_WIDTH - 1) == corner {
                let borders = exits_of(corner, CHUNK_WIDTH);
                near = borders.x.at_most(borders.y);
                let next = corner.wrapping_add(
                    if borders.x < borders.y { self.steps.with_y(0) } else { self.steps.with_x(0) } * CHUNK_WIDTH,
                );
                let at = point.xz() + self.way.xz() * near;
                stack = IVec2::new(floor(at.x), floor(at.y)).clamp(next, next | (CHUNK_WIDTH - 1));
            }
        }
        false
    }

    /// Whether the ray from `point` meets a block of one stack between two distances.
    #[inline(always)]
    fn meets_in_stack(
        &self,
        atlas: &TextureAtlas,
        column: &ColumnRef,
        stack: IVec2,
        point: Vec3A,
        distances: [f32; 2],
    ) -> bool {
        let (mut low, high) = (floor(point.y + self.way.y * distances[0]), floor(point.y + self.way.y * distances[1]));
        let index = local(IVec3::new(stack.x, 0, stack.y)).stack();
        while low <= high {
            let chunk = column.chunk(low >> CHUNK_HEIGHT.ilog2());
            let bottom = low & !(CHUNK_HEIGHT - 1);
            let span = HeightMask::MAX.wrapping_shl(low as u32)
                & !(HeightMask::MAX << 1).unbounded_shl(high.wrapping_sub(bottom) as u32);
            let filled = chunk.filled()[index] & span;
            if filled != 0 {
                if chunk.opaque()[index] & span != 0 {
                    return true;
                }
                for y in SetBits(filled & !chunk.water()[index]) {
                    let cell = IVec3::new(stack.x, bottom | y as i32, stack.y);
                    let material = atlas.material(chunk.get(local(cell)));
                    let meets_box =
                        |&[min, max]: &[Vec3A; 2]| ray_box(point - cell.as_vec3a(), self.inverse, min, max).is_some();
                    if material.casts_shadow
                        && (material.kind == MaterialKind::Cube || material.boxes.iter().any(meets_box))
                    {
                        return true;
                    }
                }
            }
            low = bottom.wrapping_add(CHUNK_HEIGHT);
        }
        false
    }

    /// The share of the light that reaches `point` past the horizon's land, of which the first `start` blocks are left
    /// out. The point is counted as cells are.
    pub fn past_land(&self, context: &RenderContext, point: Vec3A, start: f32) -> f32 {
        let Some(horizon) = &context.horizon else { return 1.0 };
        let end = ((horizon.ceiling() - point.y) / (self.way.y - PENUMBRA / 2.0)).at_most(LAND_REACH);
        let (mut distance, mut open) = (start, 1.0);
        while distance < end && open > 0.0 {
            let along = point + self.way * distance;
            let level = horizon.request.level_at(Vec2::length(along.xz() - context.eye.xz())).0;
            let at = context.origin.xz().wrapping_add(IVec2::new(floor(along.x), floor(along.z)));
            if let Some((area, tile)) = horizon.tile_at(level, at) {
                // On a slope, part of a cell is lower than the stack that stands for it.
                let land = f32::from(tile.cells[area.cell_at(at)].surface) - 0.25 * area.step() as f32;
                open = saturate(0.5 + (along.y - land) / (distance * PENUMBRA)).at_most(open);
            }
            distance *= LAND_STRIDE;
        }
        open
    }
}
