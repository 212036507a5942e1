//! Sorts a picture's pixels into slices: rays that lie in one upright plane, and so cross the same columns.
//!
//! With a level camera each column of pixels is a slice. A pitched camera tilts the slices against the columns, and
//! each pixel takes the nearest slice. The rows are cut into bands, each with slices fine enough for its own rows.

use std::ops::Range;

use glam::Vec4;
use multiversion::multiversion;

use super::history::Reuse;
use super::math::{LANES, floor};
use super::pixel_depth::PixelDepth;
use super::ray_set::MAX_RAYS;
use super::rays::Rays;
use super::reflections::MirrorPixel;
use super::{far, plain, sweep};
use crate::render::camera::Projection;

/// How much the rows of one band may differ in how far ahead they point.
const MAX_SPREAD: f32 = 1.5;
/// The horizon's band takes this many rows above it for each one below, since rays that fall soon meet the ground.
const RISING: usize = 4;

/// How rays find the blocks in their way. The picture is the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    #[default]
    Sweep,
    /// Each ray walks the grid alone, and nothing is reused from the last picture. This is the reference for tests and
    /// benchmarks.
    Plain,
}

/// Cuts the picture's rows into bands, from the top down. Rays near the horizon go furthest, so they share one band.
pub fn bands(projection: &Projection) -> Vec<Range<usize>> {
    let fits = |a: usize, b: usize| {
        let ratio = projection.aim(a).0 / projection.aim(b).0;
        b - a < MAX_RAYS && (1.0 / MAX_SPREAD..MAX_SPREAD).contains(&ratio)
    };
    let grown = |mut rows: Range<usize>, limits: Range<usize>| loop {
        let before = rows.len();
        for _ in 0..RISING {
            rows.start -= usize::from(rows.start > limits.start && fits(rows.start - 1, rows.end - 1));
        }
        if rows.end < limits.end && fits(rows.start, rows.end) {
            rows.end += 1;
        }
        if rows.len() == before {
            return rows;
        }
    };
    let horizon = (0..projection.height).find(|&y| projection.aim(y).1 < 0.0).unwrap_or(projection.height - 1);
    let mut bands = vec![grown(horizon..horizon + 1, 0..projection.height)];
    while let Some(last) = bands[0].start.checked_sub(1) {
        bands.insert(0, grown(last..last + 1, 0..last + 1));
    }
    while let Some(first) = bands.last().map(|rows| rows.end).filter(|&end| end < projection.height) {
        bands.push(grown(first..first + 1, first..projection.height));
    }
    bands
}

/// Consecutive rows of the picture, which one thread draws.
pub struct Band<'a> {
    pub rows: Range<usize>,
    /// See [`super::sampler::Samples::colors`].
    pub colors: &'a mut [Vec4],
    pub depths: &'a mut [PixelDepth],
    /// The pixels that may mirror land, slice by slice and from the bottom up.
    pub mirrors: &'a mut Vec<MirrorPixel>,
    /// For each column, a bit for each row, from the top, whose pixel was outside the last picture.
    pub uncovered: Vec<u64>,
}

/// The rows of a band, from the lowest slope up, with an array for each field.
struct Rows {
    /// For each row, the index in the band of the pixel before the row's first.
    starts: [i32; MAX_RAYS],
    /// The rise and the depth for each block ahead.
    slopes: [f32; MAX_RAYS],
    depths: [f32; MAX_RAYS],
    /// For each row, the x of the next pixel and the slice that the pixel lies in.
    xs: [i32; MAX_RAYS],
    slices: [i32; MAX_RAYS],
}

/// Draws a band. The pixels are the same with any instruction set.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
pub fn trace(band: &mut Band, rays: &mut Rays, method: Method, reuse: Option<&Reuse>) {
    let projection = &rays.context.projection;
    let count = band.rows.len();
    let (top, bottom) = (projection.aim(band.rows.start).0, projection.aim(band.rows.end - 1).0);
    let longest = top.abs().max(bottom.abs());
    let (ahead, aside) =
        (projection.camera.look.forward().as_vec3a() * top.signum(), projection.right * projection.pixel.x / longest);
    let width = projection.width as i32;
    let middle = projection.width as f32 / 2.0 - 0.5 - projection.jitter.x;
    // Rounding may not bring two pixels into one slice, so the slices of two pixels are never less than one apart.
    let slice_of =
        |x: i32, depth: f32| floor((x as f32 - middle) * (longest * depth - 1.0).max(0.0) + 0.5).wrapping_add(x);

    let mut rows = Rows {
        starts: [0; MAX_RAYS],
        slopes: [f32::INFINITY; MAX_RAYS],
        depths: [0.0; MAX_RAYS],
        xs: [0; MAX_RAYS],
        slices: [i32::MAX; MAX_RAYS],
    };
    for y in band.rows.clone() {
        let (ahead, rise) = projection.aim(y);
        let ray = if top > 0.0 { band.rows.end - 1 - y } else { y - band.rows.start };
        rows.starts[ray] = (y - band.rows.start) as i32 * width - 1;
        rows.depths[ray] = ahead.abs().recip();
        rows.slopes[ray] = rise * rows.depths[ray];
        rows.slices[ray] = slice_of(0, rows.depths[ray]);
    }
    rays.slopes = rows.slopes;

    for slice in rows.slices.into_iter().min().unwrap_or(0)..=slice_of(width - 1, top.abs().min(bottom.abs()).recip()) {
        let mut set = 0;
        let (first_x, last_x) = (rows.xs[0], rows.xs[(count - 1) % MAX_RAYS]);
        for group in 0..count.div_ceil(LANES) {
            let first = group % (MAX_RAYS / LANES) * LANES;
            let mut members = 0u32;
            for lane in 0..LANES {
                let ray = first + lane;
                let is_member = rows.slices[ray] == slice;
                members |= u32::from(is_member) << lane;
                rows.xs[ray] = rows.xs[ray].wrapping_add(is_member.into());
                rays.pixels[ray] = rows.starts[ray].wrapping_add(rows.xs[ray]);
                let next = if rows.xs[ray] < width { slice_of(rows.xs[ray], rows.depths[ray]) } else { i32::MAX };
                rows.slices[ray] = if is_member { next } else { rows.slices[ray] };
            }
            set |= u64::from(members) << first;
        }
        if reuse.is_some_and(|reuse| reuse.is_resting(slice)) {
            // A slice is straight, so its pixels lie between those of its first row and its last.
            let columns = (first_x.min(last_x) - 1).max(0) as usize..(first_x.max(last_x) + 2).min(width) as usize;
            let rows = band.uncovered[columns].iter().fold(0, |rows, column| rows | column);
            set &= if top > 0.0 { rows.reverse_bits() >> (MAX_RAYS - count) } else { rows };
            if set == 0 {
                continue;
            }
        }
        let heading = ahead + aside * (slice as f32 - middle);
        let scale = heading.length_recip();
        for ray in 0..count.next_multiple_of(LANES).min(MAX_RAYS) {
            let slope = rows.slopes[ray] * scale;
            rays.slopes[ray] = slope;
            rays.depths[ray] = rows.depths[ray] * scale;
            rays.inverse_lengths[ray] = (1.0 + slope * slope).sqrt().recip();
        }
        rays.heading = heading * scale;
        rays.start(set);
        let earlier = reuse.and_then(|reuse| reuse.for_slice(slice, band.colors));
        match method {
            Method::Sweep => sweep::follow(rays, earlier.as_ref()),
            Method::Plain => plain::follow(rays),
        }
        if let Some(earlier) = &earlier {
            rays.reuse(earlier);
        }
        rays.end_submerged();
        if rays.context.openness < 1.0 {
            rays.keep_caves_dark();
        }
        if let Some(horizon) = rays.context.horizon.as_ref().filter(|_| rays.dry != 0) {
            far::follow(rays, horizon);
        }
        rays.finish(set, band, reuse);
    }
}
