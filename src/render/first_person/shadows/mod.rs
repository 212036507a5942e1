//! The shadows that blocks, far land and clouds cast in the light of the sun or the moon.
//!
//! A shadow belongs to a face and not to a pixel. So its rays are traced once, and kept until the sun steps or the
//! land changes.

mod cache;
mod casters;
mod pattern;
mod rays;

use glam::{IVec2, IVec3, Vec2, Vec3A, Vec3Swizzles};

pub use self::cache::ShadowCache;
use self::cache::TracedShadow;
use self::casters::Casters;
pub use self::pattern::ShadowPattern;
use self::rays::{BLOCK_REACH, ShadowRays};
use super::context::{RenderContext, local};
use super::daylight::{likely_direct_share, source_at};
use super::face_key::FaceKey;
use super::math::{Float, smoothstep};
use super::tiles::FACE_AXES;
use crate::render::camera::Projection;
use crate::render::horizon::HorizonStamp;
use crate::space::{CHUNK_WIDTH, ColumnPos, Face};
use crate::world::{Chunk, Light, OutlineArea, World};

/// Shadows follow the sun in this many steps a day.
const SUN_STEPS: f32 = 400.0;
/// The shadows of blocks end where a pixel covers this much of a block, and not before `MIN_RANGE` blocks.
const MAX_WIDTH: f32 = 0.9;
const MIN_RANGE: f32 = 56.0;
/// A face has 8 by 8 rays where a pixel covers less of a block than the first width, then 4 by 4, then 2 by 2, and one
/// beyond the last.
const DETAIL_WIDTHS: [f32; 3] = [0.06, 0.16, 0.34];
/// Rays start this far from their face, and from its edges.
const CLEARANCE: f32 = 0.02;

/// A value that changes whenever a shadow may have.
#[derive(Clone, Copy, PartialEq)]
struct ShadowStamp {
    sun_step: i32,
    /// The revision of the world, and the newest of the columns next to the eye.
    revision: u64,
    near_revision: u64,
    horizon: Option<HorizonStamp>,
}

fn newest_revision(world: &World, home: ColumnPos, rings: i32) -> u64 {
    home.square(rings).filter_map(|pos| world.column(pos)).fold(0, |newest, column| newest.max(column.revision()))
}

/// What one thread needs to find shadows.
pub struct ShadowTracer<'a> {
    cache: &'a mut ShadowCache,
    casters: Casters<'a>,
}

impl<'a> ShadowTracer<'a> {
    pub fn new(context: &RenderContext<'a>, cache: &'a mut ShadowCache) -> Self {
        let home = ColumnPos::containing(context.projection.camera.eye);
        Self { cache, casters: Casters::new(context.world, home, Shadows::rings(&context.projection)) }
    }

    /// Starts to fetch a face's shadow into the processor's cache.
    #[inline(always)]
    pub fn prefetch(&self, context: &RenderContext, key: FaceKey) {
        self.cache.prefetch(key.cell().xz().wrapping_add(context.origin.xz()), key.0.wrapping_shl(4));
    }
}

pub struct Shadows {
    rays: ShadowRays,
    /// The distance at which the shadows of blocks end.
    range: f32,
    stamp: ShadowStamp,
}

impl Shadows {
    /// `None` if shadows are off, or there is no direct light.
    pub fn new(context: &RenderContext) -> Option<Self> {
        if !context.effects.shadows || context.sky_dome.daylight.direct(Face::Up).x <= 0.0 {
            return None;
        }
        let sun_step = (context.sky.time * SUN_STEPS).round();
        let (world, home) = (context.world, ColumnPos::containing(context.projection.camera.eye));
        let stamp = ShadowStamp {
            sun_step: sun_step as i32,
            revision: world.revision(),
            near_revision: newest_revision(world, home, 1),
            horizon: context.horizon.map(|horizon| horizon.stamp()),
        };
        let rays = ShadowRays::new(source_at(sun_step / SUN_STEPS));
        Some(Self { rays, range: Self::range(&context.projection), stamp })
    }

    /// Whether a column that may cast a shadow into the picture has changed since the world had this `revision`.
    pub fn have_changed(world: &World, projection: &Projection, revision: u64) -> bool {
        newest_revision(world, ColumnPos::containing(projection.camera.eye), Self::rings(projection)) > revision
    }

    /// How many columns from the eye's a block may be that casts a shadow.
    fn rings(projection: &Projection) -> i32 {
        (Self::range(projection) + BLOCK_REACH) as i32 / CHUNK_WIDTH + 2
    }

    fn range(projection: &Projection) -> f32 {
        (MAX_WIDTH / projection.pixel_size()).max(MIN_RANGE).min(projection.camera.distance)
    }

    /// The share of direct light on all of a face, the further share where the face's pattern is lit, and that pattern.
    /// `light` is that of the cell in front of the face.
    #[inline(always)]
    pub fn on_face(
        &self,
        context: &RenderContext,
        ShadowTracer { cache, casters }: &mut ShadowTracer,
        chunk: &Chunk,
        key: FaceKey,
        light: Light,
    ) -> (f32, f32, ShadowPattern) {
        let offset = key.cell().as_vec3a() + 0.5 - context.eye;
        let (range_share, distance) = (offset.xz().length() / self.range, offset.length());
        let width = distance * context.pixel;
        let side = if range_share >= 1.0 {
            0
        } else if key.has(FaceKey::PLANT | FaceKey::WET) || width >= DETAIL_WIDTHS[2] {
            1
        } else {
            2 << (u32::from(width < DETAIL_WIDTHS[1]) + u32::from(width < DETAIL_WIDTHS[0]))
        };
        let place = key.cell().xz().wrapping_add(context.origin.xz());
        let traced = cache
            .get(place, key.0.wrapping_shl(4) | side, distance, || self.trace_face(context, casters, chunk, key, side));
        let open = traced.open_share() * context.sky_dome.clouds.light_at(offset);
        let traced_share = smoothstep(1.0, 0.75, range_share);
        let untraced = open * (1.0 - traced_share) * likely_direct_share(light);
        // Sky light that dim means a cave, whose roof may be out of the rays' reach.
        let where_lit = open * traced_share * smoothstep(1.0, 7.0, f32::from(light.sky()));
        match traced.lit {
            0 => (untraced, 0.0, ShadowPattern::EVEN),
            u64::MAX => (untraced + where_lit, 0.0, ShadowPattern::EVEN),
            lit => (untraced, where_lit, ShadowPattern::new(lit, side)),
        }
    }

    /// The share of direct light on the cell at `place` in an area of the horizon. The cell is `top` high, and was hit
    /// at `offset` from the eye.
    #[inline(always)]
    pub fn on_cell(
        &self,
        context: &RenderContext,
        ShadowTracer { cache, .. }: &mut ShadowTracer,
        area: OutlineArea,
        place: IVec2,
        top: i16,
        offset: Vec3A,
    ) -> f32 {
        let corner = area.corner().wrapping_add(place.wrapping_mul(IVec2::splat(area.step())));
        let traced = cache.get(corner, area.level.wrapping_shl(4) | 15, f32::MAX, || {
            let width = area.step() as f32;
            let middle = corner.wrapping_sub(context.origin.xz()).as_vec2() + width / 2.0;
            let point = Vec3A::new(middle.x, f32::from(top), middle.y);
            TracedShadow::new(0, self.rays.past_land(context, point, (2.0 * width).at_least(16.0)))
        });
        traced.open_share() * context.sky_dome.clouds.light_at(offset)
    }

    /// Traces `side` by `side` rays from a face.
    #[inline(never)]
    fn trace_face(
        &self,
        context: &RenderContext,
        casters: &mut Casters,
        chunk: &Chunk,
        key: FaceKey,
        side: u32,
    ) -> TracedShadow {
        let (cell, face) = (key.cell(), key.face());
        let (corner, normal) = (cell.as_vec3a(), face.normal().as_vec3a());
        let mut is_lit = |point: Vec3A| !self.rays.meets_block(casters, context.atlas, point);
        let lit = match side {
            0 => 0,
            1 => {
                // The ray starts just above the block, so that a step in a hillside is lit as the hillside is.
                let out = if key.has(FaceKey::INNER) { IVec3::ZERO } else { face.normal() };
                let beside = Vec2::splat(0.5) + out.xz().as_vec2() * (0.5 + CLEARANCE);
                let height = if key.has(FaceKey::PLANT) { 0.6 } else { 1.0 + CLEARANCE };
                if is_lit(corner + Vec3A::new(beside.x, height, beside.y)) { u64::MAX } else { 0 }
            }
            _ => {
                let (axis, [u, v]) = (face.axis(), FACE_AXES[face.axis()]);
                let bounds = context.atlas.material(chunk.get(local(cell))).boxes.get(key.box_index());
                let plane = bounds.unwrap_or(&[Vec3A::ZERO, Vec3A::ONE])[usize::from(face.is_positive())][axis];
                let first = corner + Vec3A::AXES[axis] * plane + normal * CLEARANCE;
                let inset = |along: f32| CLEARANCE + along * (1.0 - 2.0 * CLEARANCE);
                pattern::sample(side, |x, y| is_lit(first + Vec3A::AXES[u] * inset(x) + Vec3A::AXES[v] * inset(y)))
            }
        };
        let start = if side == 0 { 16.0 } else { BLOCK_REACH * 0.75 };
        TracedShadow::new(lit, self.rays.past_land(context, corner + Vec3A::new(0.5, 1.0, 0.5), start))
    }
}
