//! Following all the rays of a slice at once, stack by stack.
//!
//! The heights that a ray passes within a stack of a chunk are a mask, and so are the stack's blocks. One AND for the lowest and
//! highest rays still going clears most stacks, and whole chunks, for all the rays.

use std::hint::select_unpredictable;

use glam::{I16Vec3, IVec3};
use multiversion::multiversion;

use super::active_rays::{ActiveRays, HIGHEST, Level, between, level};
use super::axis_walk::{AxisWalk, FRACTION};
use super::face_key::FaceKey;
use super::fragments::Fragment;
use super::history::Earlier;
use super::intersect::intersect;
use super::math::{Float, prefetch};
use super::ray_set::MAX_RAYS;
use super::rays::Rays;
use crate::space::{CHUNK_HEIGHT, Face, Heights};
use crate::world::{Chunk, HeightMask};

/// Chunks within this distance are crossed by so many slices that all their masks will be read.
const PREFETCH_DISTANCE: f32 = 140.0;

/// A ray that comes this close to the next chunk up or down is taken to enter it, so that rounding loses no block.
const SLACK: f32 = 0.01;

/// A slice's way through one stack of one chunk.
struct StackCrossing<'a> {
    chunk: &'a Chunk,
    /// The cell of the stack's lowest block.
    foot: IVec3,
    /// The eye's height above the chunk's floor.
    eye: f32,
    /// The stack's index in the chunk's masks.
    index: u8,
    face: Option<Face>,
    near: f32,
    far: f32,
}

/// A slice's way through one column.
struct ColumnCrossing<'a> {
    x: &'a AxisWalk,
    z: &'a AxisWalk,
    /// The side by which the slice enters the first stack. `None` for the stack that the eye is in.
    face: Option<Face>,
    near: f32,
    /// The distance at which the slice leaves the column or stops, in units of [`FRACTION`].
    end: i64,
}

/// Follows the rays through the chunks. Far enough out, they take their colour from `earlier` where they can.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
pub fn follow(rays: &mut Rays, mut earlier: Option<&Earlier>) {
    let context = rays.context;
    let eye = context.eye.y;
    let limit = context.handover;
    let (lowest, highest) = context.world.heights().chunks().into_inner();
    let bottom = context.world.heights().bottom() as f32;
    let eye_chunk = (eye.floor() as i32).div_euclid(CHUNK_HEIGHT).clamp(lowest, highest);
    let (mut x, mut z) =
        (AxisWalk::new(0, context.eye.x, rays.heading.x), AxisWalk::new(2, context.eye.z, rays.heading.z));
    let mut near = 0.0;
    let mut face = None;
    let mut active = ActiveRays::new(rays, 0.0);

    while near < limit {
        if let Some(earlier) = earlier.take_if(|earlier| near >= earlier.distance) {
            rays.reuse(earlier);
            if rays.dry | rays.wet == 0 {
                return;
            }
            active = ActiveRays::new(rays, near);
        }
        if active.wet != 0 && near > rays.water_end {
            active = ActiveRays::new(rays, near);
        }
        let ahead = active.heights(eye, near, limit);
        if active.wet == 0 && (ahead.x > context.visible.ceiling || ahead.y < bottom) {
            return;
        }
        // The rays go to the end of the column, or to the first stack at which they may be reused.
        let stop = earlier.map_or(i64::MAX / 2, |earlier| (earlier.distance / FRACTION) as i64);
        let (cells_x, cells_z) = (x.remaining().min(x.cells_before(stop)), z.remaining().min(z.cells_before(stop)));
        let (exit_x, exit_z) = (x.exit_after(cells_x), z.exit_after(cells_z));
        let exit = exit_x.min(exit_z);
        let far = exit as f32 * FRACTION;
        if let Some((index, ceiling)) = context.visible.find(x.corner, z.corner)
            && (active.wet != 0 || active.heights(eye, near, far).x <= ceiling)
        {
            let column = &context.visible.columns[index];
            let crossing = ColumnCrossing { x: &x, z: &z, face, near, end: exit.min((limit / FRACTION) as i64) };
            // Each ray must meet its chunks in order: the eye's level, and then those above or those below.
            let mut y = eye_chunk;
            loop {
                let floor = y.wrapping_mul(CHUNK_HEIGHT) as f32;
                let (dry, wet) = active.reach(eye - floor - 0.5, near, far);
                let slot = y.wrapping_sub(lowest) as usize % Heights::MAX_CHUNKS;
                if column.layers[slot] & dry | wet != 0 {
                    let chunk = column.view.chunk(y);
                    if near < PREFETCH_DISTANCE && !std::mem::replace(&mut rays.visited[index][slot], true) {
                        prefetch_masks(chunk);
                    }
                    active = cross_chunk(rays, active, &crossing, chunk, y);
                    if rays.dry | rays.wet == 0 {
                        return;
                    }
                }
                let heights = active.heights(eye, near, far);
                let high = heights.y.at_most(ceiling).at_least(heights.w);
                if y >= eye_chunk && y < highest && high + SLACK > floor + HIGHEST {
                    y = y.wrapping_add(1);
                    continue;
                }
                y = y.min(eye_chunk);
                if y == lowest || heights.x.at_most(heights.z) - SLACK > y.wrapping_mul(CHUNK_HEIGHT) as f32 {
                    break;
                }
                y = y.wrapping_sub(1);
            }
        }
        x.skip(exit, cells_x, exit_x <= exit_z);
        z.skip(exit, cells_z, exit_x > exit_z);
        near = far;
        face = Some(select_unpredictable(exit_x <= exit_z, x.face, z.face));
    }
}

/// Takes the rays through the chunk at `y` of a column. Returns those that are still going.
#[inline(always)]
fn cross_chunk<'a>(
    rays: &mut Rays<'a>,
    mut active: ActiveRays,
    column: &ColumnCrossing,
    chunk: &'a Chunk,
    y: i32,
) -> ActiveRays {
    let &ColumnCrossing { x, z, face, mut near, end } = column;
    let floor = y.wrapping_mul(CHUNK_HEIGHT);
    let eye = rays.context.eye.y - floor as f32;
    let mut index = (z.cell << 4 | x.cell) as u8;
    let mut exits = (x.exit, z.exit);
    let steps = (x.step as u8, (z.step << 4) as u8);
    let mut step = 0;
    loop {
        let along_x = exits.0 <= exits.1;
        let leaving = select_unpredictable(along_x, exits.0, exits.1);
        let far = leaving as f32 * FRACTION;
        let (dry, wet) = active.reach(eye - 0.5, near, far);
        let for_dry = chunk.filled()[usize::from(index)] & dry;
        let for_wet = if active.wet == 0 { 0 } else { !chunk.water()[usize::from(index)] & wet };
        if for_dry | for_wet != 0 {
            let face = if step == 0 { face } else { Some(select_unpredictable(step == steps.0, x.face, z.face)) };
            let foot = IVec3::new(x.corner | i32::from(index & 15), floor, z.corner | i32::from(index >> 4));
            cross(rays, &StackCrossing { chunk, foot, eye, index, face, near, far }, for_dry, for_wet);
            active = ActiveRays::new(rays, column.near);
            if rays.dry | rays.wet == 0 {
                return active;
            }
        }
        if leaving >= end {
            return active;
        }
        step = select_unpredictable(along_x, steps.0, steps.1);
        exits.0 = select_unpredictable(along_x, exits.0.wrapping_add(x.spacing), exits.0);
        exits.1 = select_unpredictable(along_x, exits.1, exits.1.wrapping_add(z.spacing));
        index = index.wrapping_add(step);
        near = far;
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

/// Takes the rays through a stack. Rays out of water must test the blocks `for_dry`, and rays in water `for_wet`.
#[inline(always)]
fn cross<'a>(rays: &mut Rays<'a>, stack: &StackCrossing<'a>, for_dry: HeightMask, for_wet: HeightMask) {
    let mut set = rays.dry;
    let mut blocks = for_dry;
    let mut more = (rays.wet, for_wet);
    while blocks | more.1 != 0 {
        if blocks != 0 {
            cross_with(rays, stack, set, blocks);
        }
        set = more.0;
        blocks = more.1;
        more = (0, 0);
    }
}

#[inline(always)]
fn cross_with<'a>(rays: &mut Rays<'a>, stack: &StackCrossing<'a>, mut set: u64, blocks: HeightMask) {
    let eye = stack.eye;
    while set != 0 {
        let ray = set.trailing_zeros() as usize % MAX_RAYS;
        let slope = rays.slopes[ray];
        let (enter, leave) = (level(eye - 0.5 + slope * stack.near), level(eye - 0.5 + slope * stack.far));
        let passed = between(enter.min(leave), enter.max(leave));
        if passed & blocks != 0 {
            set = pass(rays, stack, set, enter, blocks, passed);
            continue;
        }
        set &= set.wrapping_sub(1);
        // This ray passes through a gap, and so does every ray that is too low for the next block up.
        let above = blocks & !between(0, enter.max(leave));
        if above == 0 {
            return;
        }
        let rise = above.trailing_zeros() as f32 - eye;
        let least = rise / if rise > 0.0 { stack.far } else { stack.near };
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
    stack: &StackCrossing<'a>,
    set: u64,
    enter: Level,
    blocks: HeightMask,
    mut ahead: HeightMask,
) -> u64 {
    let ray = set.trailing_zeros() as usize % MAX_RAYS;
    let rest = set & set.wrapping_sub(1);
    let slope = rays.slopes[ray];
    let chunk = stack.chunk;
    let eye = stack.eye;
    let index = usize::from(stack.index);
    let is_falling = slope < 0.0;
    let mut is_first = true;
    let mut next = ahead & blocks;
    loop {
        let y = select_unpredictable(is_falling, next.ilog2(), next.trailing_zeros()) as i32;
        let is_side = y as Level == enter;
        let face = select_unpredictable(is_side, stack.face, Some(Face::along(1, is_falling)));
        let rise = ((y + i32::from(is_falling)) as f32 - eye) * f32::from(u8::from(!is_side));
        let cell = stack.foot.with_y(stack.foot.y | y);
        if let Some(face) = face.filter(|_| is_first & !rays.is_wet(ray) & (chunk.opaque()[index] >> y & 1 == 1)) {
            // A higher ray hits the same face if it is below one height as it comes in and another as it leaves.
            const NO_LIMIT: i32 = 1 << 30;
            let above = blocks & !1 << y;
            let ceiling = select_unpredictable(above == 0, NO_LIMIT, above.trailing_zeros() as i32);
            let coming = select_unpredictable(is_side, y + 1, select_unpredictable(is_falling, ceiling, y));
            let leaving = select_unpredictable(is_falling & !is_side, y + 1, NO_LIMIT);
            let steepest = ((coming as f32 - eye) / stack.near).at_most((leaving as f32 - eye) / stack.far);
            let face = Fragment { chunk, key: FaceKey::new(cell, face, 0), distance: stack.near, weight: 1.0 };
            return rays.stop_all(set, face, rise, steepest);
        }
        let cell = I16Vec3::new(cell.x as i16, cell.y as i16, cell.z as i16);
        intersect(rays, ray, chunk, cell, face, (rise / slope).at_least(stack.near));
        ahead &= if is_falling { !(!0 << y) } else { !1 << y };
        next = ahead & if rays.is_wet(ray) { !chunk.water()[index] } else { chunk.filled()[index] };
        is_first = false;
        if !rays.is_going(ray) | (next == 0) {
            return rest;
        }
    }
}
