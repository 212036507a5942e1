//! Following a slice over the horizon's tiles, beyond the chunks.
//!
//! Only the lowest ray that is still going needs testing against a cell, or against a whole tile: where that ray passes,
//! all of them do.

use std::hint::select_unpredictable;

use glam::{IVec2, Vec2, Vec3A, Vec3Swizzles};
use multiversion::multiversion;

use super::fluids::SOURCE_HEIGHT;
use super::lighting::{UNDER_WATER, even_light, farness};
use super::math::{Float, floor, from_rgb, saturate};
use super::ray_set::{MAX_RAYS, SetBits};
use super::rays::Rays;
use super::water;
use crate::render::Horizon;
use crate::render::horizon::{HorizonCell, HorizonTile};
use crate::space::Face;
use crate::world::{Light, OutlineArea};

/// A slice looks this far ahead to find the tile that it enters, in blocks, and then goes at least `MIN_ADVANCE`.
const NUDGE: f32 = 0.05;
const MIN_ADVANCE: f32 = 0.5;
/// The level of sky light on the ground under a crown, and on the crown's underside.
const SHADED_SKY: u8 = 12;
/// A crown is darkest from this many blocks below its top.
const CROWN_SHADE_DEPTH: f32 = 9.0;
const LAST_CELL: i32 = OutlineArea::SIDE - 1;

/// A slice's way over one cell.
struct CellCrossing<'a> {
    area: OutlineArea,
    tile: &'a HorizonTile,
    /// The cell's place in the tile, and the steps that the slice takes along x and z.
    place: IVec2,
    steps: IVec2,
    /// Whether the slice came into the cell along x.
    along_x: bool,
    near: f32,
    far: f32,
}

impl CellCrossing<'_> {
    #[inline(always)]
    fn cell_at(&self, place: IVec2) -> &HorizonCell {
        &self.tile.cells[((place.y & LAST_CELL) << 4 | place.x & LAST_CELL) as usize]
    }

    /// How far the cell stands above the cell before it along `step`. At the tile's edge, the cell after it tells.
    #[inline(always)]
    fn rise(&self, step: IVec2, height_of: impl Fn(&HorizonCell) -> i16) -> f32 {
        let before = self.place.wrapping_sub(step);
        let is_inside = (before.x | before.y) & !LAST_CELL == 0;
        let (low, high) = if is_inside { (before, self.place) } else { (self.place, self.place.wrapping_add(step)) };
        (f32::from(height_of(self.cell_at(high))) - f32::from(height_of(self.cell_at(low)))).at_least(0.0)
    }
}

/// The part of a cell that a ray hit.
#[derive(Clone, Copy, PartialEq)]
enum CellPart {
    Ground,
    Crown,
}

#[inline(always)]
fn lowest_slope(rays: &Rays) -> f32 {
    rays.slopes[rays.dry.trailing_zeros() as usize % MAX_RAYS]
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
pub fn follow(rays: &mut Rays, horizon: &Horizon) {
    let context = rays.context;
    let (eye, origin) = (context.eye, context.origin.xz());
    let way = rays.heading.xz().abs().max(Vec2::splat(1e-4)).copysign(rays.heading.xz());
    let inverse = way.recip();
    let steps = IVec2::new(if way.x > 0.0 { 1 } else { -1 }, if way.y > 0.0 { 1 } else { -1 });
    let leading = steps.max(IVec2::ZERO).as_vec2();
    let mut near = context.handover;
    let mut along_x = way.x.abs() > way.y.abs();
    while rays.dry != 0 && near < horizon.reach {
        let mut lowest = lowest_slope(rays);
        if lowest >= 0.0 && eye.y + lowest * near > horizon.ceiling() {
            return;
        }
        let (level, level_end) = horizon.request.level_at(near);
        let point = eye.xz() + way * (near + NUDGE);
        let at = origin.wrapping_add(IVec2::new(floor(point.x), floor(point.y)));
        let found = horizon.tile_at(level, at);
        let area = found.map_or(OutlineArea::containing(level, at), |(area, _)| area);
        let corner = area.corner().wrapping_sub(origin).as_vec2() - eye.xz();
        let borders = (corner + leading * area.width() as f32) * inverse;
        let end = borders.x.at_most(borders.y).at_most(level_end).at_least(near + MIN_ADVANCE);
        if let Some((_, tile)) = found
            && f32::from(tile.ceiling) > eye.y + lowest * if lowest < 0.0 { end } else { near }
        {
            let index = area.cell_at(at) as i32;
            let place = IVec2::new(index & LAST_CELL, index >> 4);
            let width = area.step() as f32;
            let (mut exits, spacing) =
                ((corner + (place.as_vec2() + leading) * width) * inverse, inverse.abs() * width);
            let mut crossing = CellCrossing { area, tile, place, steps, along_x, near, far: near };
            loop {
                let leaves_along_x = exits.x < exits.y;
                crossing.far = exits.x.at_most(exits.y).at_most(end);
                let top = f32::from(crossing.cell_at(crossing.place).top);
                if top > eye.y + (lowest * crossing.near).at_most(lowest * crossing.far) {
                    cross(rays, &crossing);
                    if rays.dry == 0 {
                        return;
                    }
                    lowest = lowest_slope(rays);
                }
                let step = select_unpredictable(leaves_along_x, steps.with_y(0), steps.with_x(0));
                crossing.place = crossing.place.wrapping_add(step);
                if crossing.far >= end || (crossing.place.x | crossing.place.y) & !LAST_CELL != 0 {
                    break;
                }
                exits += select_unpredictable(leaves_along_x, spacing.with_y(0.0), spacing.with_x(0.0));
                (crossing.near, crossing.along_x) = (crossing.far, leaves_along_x);
            }
        }
        (near, along_x) = (end, borders.x < borders.y);
    }
}

/// Ends the rays that hit a cell.
#[inline(always)]
fn cross(rays: &mut Rays, crossing: &CellCrossing) {
    let cell = crossing.cell_at(crossing.place);
    let eye = rays.context.eye.y;
    let (top, underside) = (f32::from(cell.top), f32::from(cell.underside));
    let surface = f32::from(cell.surface) - if cell.depth() > 0 { 1.0 - SOURCE_HEIGHT } else { 0.0 };
    let side = Face::along(if crossing.along_x { 0 } else { 2 }, crossing.steps[usize::from(!crossing.along_x)] < 0);
    for ray in SetBits(rays.dry) {
        let slope = rays.slopes[ray];
        let (enter, leave) = (eye + slope * crossing.near, eye + slope * crossing.far);
        let level_with = |height: f32| ((height - eye) / slope).clamped(crossing.near, crossing.far);
        let (part, face, distance) = if enter.at_most(leave) >= top {
            return;
        } else if enter < surface {
            (CellPart::Ground, side, crossing.near)
        } else if cell.has_crown() && enter > top {
            (CellPart::Crown, Face::Up, level_with(top))
        } else if cell.has_crown() && enter >= underside {
            (CellPart::Crown, side, crossing.near)
        } else if leave < surface {
            (CellPart::Ground, Face::Up, level_with(surface))
        } else if cell.has_crown() && leave > underside {
            (CellPart::Crown, Face::Down, level_with(underside))
        } else {
            continue;
        };
        stop(rays, ray, crossing, part, face, distance);
    }
}

/// Ends a ray on a cell, which is lit as blocks at that distance would be.
#[inline(always)]
fn stop(rays: &mut Rays, ray: usize, crossing: &CellCrossing, part: CellPart, face: Face, distance: f32) {
    let context = rays.context;
    let cell = crossing.cell_at(crossing.place);
    let slope = rays.slopes[ray];
    let offset = rays.direction(ray) * distance;
    let width = rays.width(ray, distance);
    let is_covered = cell.has_crown() && (part == CellPart::Ground || face == Face::Down);
    let glow = cell.light();
    let light =
        Light::new(if is_covered { SHADED_SKY } else { 15 }, [glow, glow.saturating_sub(2), glow.saturating_sub(5)]);
    let direct_share = match &context.shadows {
        _ if is_covered => 0.0,
        Some(shadows) => {
            shadows.on_cell(context, &mut rays.shadow_tracer, crossing.area, crossing.place, cell.top, offset)
        }
        None => 1.0,
    };
    // Low on the side of a crown, its own leaves and its neighbours take much of the light.
    let below_top = f32::from(cell.top) - context.eye.y - offset.y;
    let buried = if part == CellPart::Crown { saturate(below_top * (1.0 / CROWN_SHADE_DEPTH)) } else { 0.0 };
    let light_on = |face: Face| {
        let (ambient, direct) = even_light(&context.sky_dome.daylight, face, light, farness(width));
        ambient * (1.0 - 0.2 * buried) + direct * (direct_share * (1.0 - 0.7 * buried))
    };
    let color = if part == CellPart::Ground && cell.depth() > 0 {
        let depth = f32::from(cell.depth());
        let left = saturate(1.0 - depth / slope.abs() * water::density(slope));
        let bed = (1.0 - water::TOP_FILM) * left * left;
        let mirror = rays.reflect(ray, distance, rays.reflectance(ray));
        rays.left[ray] *= 1.0 - mirror;
        let (water, ground) = (
            from_rgb(cell.surface_color).extend(0.0) * water::hue(depth),
            from_rgb(cell.side_color).extend(0.0) * UNDER_WATER,
        );
        (water * (1.0 - bed) + ground * bed * saturate(1.0 - depth / 15.0)) * light_on(Face::Up)
    } else {
        let height_of = |cell: &HorizonCell| if part == CellPart::Crown { cell.top } else { cell.surface };
        let (top, sides) = if part == CellPart::Crown {
            (cell.crown_color, cell.crown_color)
        } else {
            (cell.surface_color, cell.side_color)
        };
        // A cell that is about a pixel wide takes the mean of the faces that are turned to the eye, by their areas.
        let cell_width = crossing.area.step() as f32;
        let areas = Vec3A::new(
            crossing.rise(crossing.steps.with_y(0), height_of) * rays.heading.x.abs(),
            (-slope).at_least(0.02) * cell_width,
            crossing.rise(crossing.steps.with_x(0), height_of) * rays.heading.z.abs(),
        );
        let sharpness = saturate(0.4 * cell_width / width - 0.6);
        let shares = (areas / areas.element_sum()).lerp(Vec3A::AXES[face.axis()], sharpness);
        let light_on_sides = light_on(Face::along(0, crossing.steps.x < 0)) * shares.x
            + light_on(Face::along(2, crossing.steps.y < 0)) * shares.z;
        from_rgb(top).extend(0.0) * light_on(if face == Face::Down { face } else { Face::Up }) * shares.y
            + from_rgb(sides).extend(0.0) * light_on_sides
    };
    let fog = context.air.fog(distance, context.eye.y + offset.y);
    rays.colors[ray] += (color * (1.0 - fog)).with_w(fog) * rays.left[ray];
    rays.end(ray, distance);
}
