//! Following all the rays of a slice at once, column by column.
//!
//! The heights that a ray passes within a column are a mask, and so are the column's blocks. One AND for the lowest and
//! highest rays still going clears most columns, and whole chunks, for all the rays.

use std::hint::select_unpredictable;

use glam::{BVec4A, I16Vec3, IVec3, Vec4};
use multiversion::multiversion;

use super::face_key::FaceKey;
use super::fragments::Fragment;
use super::intersect::intersect;
use super::math::{Float, floor, prefetch, round, round_small};
use super::ray_set::MAX_RAYS;
use super::rays::Rays;
use crate::space::{Face, WORLD_HEIGHT};
use crate::world::{Chunk, ColumnMask};

/// Chunks within this distance are crossed by so many slices that all their masks will be read.
const PREFETCH_DISTANCE: f32 = 140.0;

/// A block's height: from -1, for anything below the world, to 64.
type Level = i8;

const LOWEST: f32 = -1.0;
const HIGHEST: f32 = WORLD_HEIGHT as f32;

/// Two masks for each level, indexed by its byte: the heights from that level up, and the heights from that level down.
static HEIGHTS: [[ColumnMask; 256]; 2] = {
    let mut masks = [[0; 256]; 2];
    let mut level = 0;
    while level <= WORLD_HEIGHT as usize {
        masks[0][level] = ColumnMask::MAX.unbounded_shl(level as u32);
        masks[1][level] = !ColumnMask::MAX.unbounded_shl(level as u32 + 1);
        level += 1;
    }
    masks[0][255] = ColumnMask::MAX;
    masks
};

/// The level of a `height` that is counted from the middle of the lowest block.
#[inline(always)]
fn level(height: f32) -> Level {
    round(height.clamped(LOWEST, HIGHEST)) as Level
}

#[inline(always)]
fn between(low: Level, high: Level) -> ColumnMask {
    HEIGHTS[0][usize::from(low as u8)] & HEIGHTS[1][usize::from(high as u8)]
}

/// The walk along x or z. Distances are whole numbers of [`FRACTION`], which add and compare fastest.
struct AxisWalk {
    /// The first cell of the chunk that the walk is in.
    corner: i32,
    /// The current cell within the chunk, from 0 to 15.
    cell: i32,
    step: i32,
    /// The distance at which the walk leaves its cell, and the distance from one cell's exit to the next.
    exit: i64,
    spacing: i64,
    /// The inverse of `spacing`.
    rate: f32,
    /// The side by which cells are entered.
    face: Face,
}

const FRACTION: f32 = 1.0 / (1u64 << 32) as f32;

impl AxisWalk {
    #[inline(always)]
    fn new(axis: usize, eye: f32, direction: f32) -> Self {
        let is_positive = direction > 0.0;
        let cell = (eye as i32).min(15);
        let rate = direction.abs().clamped(1e-7, 1.0) * FRACTION;
        let ahead = if is_positive { cell as f32 + 1.0 - eye } else { eye - cell as f32 };
        let step = if is_positive { 1 } else { -1 };
        let face = Face::along(axis, !is_positive);
        Self { corner: 0, cell, step, exit: (ahead / rate) as i64, spacing: rate.recip() as i64, rate, face }
    }

    /// How many more cells of this chunk there are.
    #[inline(always)]
    fn remaining(&self) -> i32 {
        if self.step > 0 { self.cell ^ 15 } else { self.cell }
    }

    #[inline(always)]
    fn exit_after(&self, cells: i32) -> i64 {
        self.exit.wrapping_add(self.spacing.wrapping_mul(cells.into()))
    }

    /// Goes to the end of the chunk at `distance`, and on into the next if `leaves`.
    #[inline(always)]
    fn skip(&mut self, distance: i64, leaves: bool) {
        let cells = floor((distance.wrapping_sub(self.exit) as f32 * self.rate + 1.0).clamped(0.5, 16.5));
        let cells = select_unpredictable(leaves, self.remaining().wrapping_add(1), cells.min(self.remaining()));
        let cell = self.cell.wrapping_add(self.step.wrapping_mul(cells));
        self.exit = self.exit_after(cells);
        self.corner = self.corner.wrapping_add(cell & !15);
        self.cell = cell & 15;
    }
}

/// The rays that are still going, and the slopes of the outermost.
#[derive(Clone, Copy)]
struct ActiveRays {
    /// The rays in water that see this far.
    wet: u64,
    /// The lowest and the highest slope out of water, and then the lowest and the highest in water.
    slopes: Vec4,
    /// Which of `slopes` diverge with distance.
    widens: BVec4A,
}

impl ActiveRays {
    #[inline(always)]
    fn new(rays: &Rays, distance: f32) -> Self {
        let outermost = |set: u64| {
            let (first, last) = (set.trailing_zeros() as usize % MAX_RAYS, (set | 1).ilog2() as usize);
            if set == 0 { (1e30, -1e30) } else { (rays.slopes[first], rays.slopes[last]) }
        };
        // Rays that see no further in water are left out here, and ended when the slice is finished.
        let wet = if distance > rays.water_end { 0 } else { rays.wet };
        let dry_slopes = outermost(rays.dry);
        let wet_slopes = outermost(wet);
        let slopes = Vec4::new(dry_slopes.0, dry_slopes.1, wet_slopes.0, wet_slopes.1);
        Self { wet, slopes, widens: (slopes * Vec4::new(1.0, -1.0, 1.0, -1.0)).cmplt(Vec4::ZERO) }
    }

    /// The levels that the rays out of water may pass between two distances, and the levels for the rays in water.
    /// `eye` is counted as in [`level`].
    #[inline(always)]
    fn reach(&self, eye: f32, near: f32, far: f32) -> (ColumnMask, ColumnMask) {
        let heights = eye + self.slopes * Vec4::select(self.widens, Vec4::splat(far), Vec4::splat(near));
        let levels = round_small(heights.max(Vec4::splat(LOWEST)).min(Vec4::splat(HIGHEST)));
        (between(levels[0], levels[1]), between(levels[2], levels[3]))
    }
}

/// A slice's way through one column.
struct ColumnCrossing<'a> {
    chunk: &'a Chunk,
    x: i32,
    z: i32,
    /// The column's index in the chunk's masks.
    index: u8,
    face: Option<Face>,
    near: f32,
    far: f32,
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
pub fn follow(rays: &mut Rays) {
    let context = rays.context;
    let eye = context.eye.y - 0.5;
    let limit = context.projection.camera.distance;
    let (mut x, mut z) =
        (AxisWalk::new(0, context.eye.x, rays.heading.x), AxisWalk::new(2, context.eye.z, rays.heading.z));
    let mut near = 0.0;
    let mut face = None;
    let mut active = ActiveRays::new(rays, 0.0);

    while near < limit {
        if near > rays.water_end {
            active.wet = 0;
        }
        if active.wet == 0 && active.reach(eye, near, limit).0 == 0 {
            return;
        }
        let (exit_x, exit_z) = (x.exit_after(x.remaining()), z.exit_after(z.remaining()));
        let exit = exit_x.min(exit_z);
        let reach = if active.wet == 0 { active.reach(eye, near, exit as f32 * FRACTION).0 } else { !0 };
        let chunk_index = context.visible.index(x.corner, z.corner);
        if let Some(&(Some(chunk), _)) =
            context.visible.chunks.get(chunk_index).filter(|(_, layers)| layers & reach != 0)
        {
            if near < PREFETCH_DISTANCE && !std::mem::replace(&mut rays.visited[chunk_index], true) {
                prefetch_masks(chunk);
            }
            let mut index = (z.cell << 4 | x.cell) as u8;
            let mut exits = (x.exit, z.exit);
            let steps = (x.step as u8, (z.step << 4) as u8);
            let end = exit.min((limit / FRACTION) as i64);
            let mut step = 0;
            loop {
                let along_x = exits.0 <= exits.1;
                let leaving = select_unpredictable(along_x, exits.0, exits.1);
                let far = leaving as f32 * FRACTION;
                let (dry, wet) = active.reach(eye, near, far);
                let for_dry = chunk.filled()[usize::from(index)] & dry;
                let for_wet = if active.wet == 0 { 0 } else { !chunk.water()[usize::from(index)] & wet };
                if for_dry | for_wet != 0 {
                    let face =
                        if step == 0 { face } else { Some(select_unpredictable(step == steps.0, x.face, z.face)) };
                    let (x, z) = (x.corner | i32::from(index & 15), z.corner | i32::from(index >> 4));
                    cross(rays, &ColumnCrossing { chunk, x, z, index, face, near, far }, for_dry, for_wet);
                    if rays.dry | rays.wet == 0 {
                        return;
                    }
                    active = ActiveRays::new(rays, near);
                }
                if leaving >= end {
                    break;
                }
                step = select_unpredictable(along_x, steps.0, steps.1);
                exits.0 = select_unpredictable(along_x, exits.0.wrapping_add(x.spacing), exits.0);
                exits.1 = select_unpredictable(along_x, exits.1, exits.1.wrapping_add(z.spacing));
                index = index.wrapping_add(step);
                near = far;
            }
        }
        x.skip(exit, exit_x <= exit_z);
        z.skip(exit, exit_x > exit_z);
        near = exit as f32 * FRACTION;
        face = Some(select_unpredictable(exit_x <= exit_z, x.face, z.face));
    }
}

#[inline(never)]
fn prefetch_masks(chunk: &Chunk) {
    for masks in [chunk.filled(), chunk.opaque(), chunk.water()] {
        for line in masks.as_chunks::<8>().0 {
            prefetch(line);
        }
    }
}

/// Takes the rays through a column. Rays out of water must test the blocks `for_dry`, and rays in water `for_wet`.
#[inline(always)]
fn cross<'a>(rays: &mut Rays<'a>, column: &ColumnCrossing<'a>, for_dry: ColumnMask, for_wet: ColumnMask) {
    let mut set = rays.dry;
    let mut blocks = for_dry;
    let mut more = (rays.wet, for_wet);
    while blocks | more.1 != 0 {
        if blocks != 0 {
            cross_with(rays, column, set, blocks);
        }
        set = more.0;
        blocks = more.1;
        more = (0, 0);
    }
}

#[inline(always)]
fn cross_with<'a>(rays: &mut Rays<'a>, column: &ColumnCrossing<'a>, mut set: u64, blocks: ColumnMask) {
    let eye = rays.context.eye.y;
    while set != 0 {
        let ray = set.trailing_zeros() as usize % MAX_RAYS;
        let slope = rays.slopes[ray];
        let (enter, leave) = (level(eye - 0.5 + slope * column.near), level(eye - 0.5 + slope * column.far));
        let passed = between(enter.min(leave), enter.max(leave));
        if passed & blocks != 0 {
            set = pass(rays, column, set, enter, blocks, passed);
            continue;
        }
        set &= set.wrapping_sub(1);
        // This ray passes through a gap, and so does every ray that is too low for the next block up.
        let above = blocks & !between(0, enter.max(leave));
        if above == 0 {
            return;
        }
        let rise = above.trailing_zeros() as f32 - eye;
        let least = rise / if rise > 0.0 { column.far } else { column.near };
        let mut too_low = 0u32;
        for &slope in &rays.slopes {
            too_low = too_low.wrapping_add((slope < least).into());
        }
        set &= u64::MAX.unbounded_shl(too_low);
    }
}

/// Takes the lowest ray of a set through the levels `ahead`, the first of which is `enter`, and with it the rays that
/// end on the same face. Returns the rest of the set.
#[inline(always)]
fn pass<'a>(
    rays: &mut Rays<'a>,
    column: &ColumnCrossing<'a>,
    set: u64,
    enter: Level,
    blocks: ColumnMask,
    mut ahead: ColumnMask,
) -> u64 {
    let ray = set.trailing_zeros() as usize % MAX_RAYS;
    let rest = set & set.wrapping_sub(1);
    let slope = rays.slopes[ray];
    let chunk = column.chunk;
    let eye = rays.context.eye.y;
    let index = usize::from(column.index);
    let is_falling = slope < 0.0;
    let mut is_first = true;
    let mut next = ahead & blocks;
    loop {
        let y = select_unpredictable(is_falling, next.ilog2(), next.trailing_zeros()) as i32;
        let is_side = y as Level == enter;
        let face = select_unpredictable(is_side, column.face, Some(Face::along(1, is_falling)));
        let rise = ((y + i32::from(is_falling)) as f32 - eye) * f32::from(u8::from(!is_side));
        let cell = IVec3::new(column.x, y, column.z);
        if let Some(face) = face.filter(|_| is_first & !rays.is_wet(ray) & (chunk.opaque()[index] >> y & 1 == 1)) {
            // A higher ray hits the same face if it is below one height as it comes in and another as it leaves.
            const NO_LIMIT: i32 = 1 << 30;
            let above = blocks & !1 << y;
            let ceiling = select_unpredictable(above == 0, NO_LIMIT, above.trailing_zeros() as i32);
            let coming = select_unpredictable(is_side, y + 1, select_unpredictable(is_falling, ceiling, y));
            let leaving = select_unpredictable(is_falling & !is_side, y + 1, NO_LIMIT);
            let steepest = ((coming as f32 - eye) / column.near).at_most((leaving as f32 - eye) / column.far);
            let face = Fragment { chunk, key: FaceKey::new(cell, face, 0), distance: column.near, weight: 1.0 };
            return rays.stop_all(set, face, rise, steepest);
        }
        let cell = I16Vec3::new(cell.x as i16, cell.y as i16, cell.z as i16);
        intersect(rays, ray, chunk, cell, face, (rise / slope).at_least(column.near));
        ahead &= if is_falling { !(!0 << y) } else { !1 << y };
        next = ahead & if rays.is_wet(ray) { !chunk.water()[index] } else { chunk.filled()[index] };
        is_first = false;
        if !rays.is_going(ray) | (next == 0) {
            return rest;
        }
    }
}
