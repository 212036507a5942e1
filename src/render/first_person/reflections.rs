//! Land mirrored in water, taken from the pixels above the water.
//!
//! A ray and its reflection lie in one slice. So the search goes up the slice, to the first pixel whose mirror image is
//! as low as the ray. A lower pixel of water mirrors a higher pixel of land, so one search serves a whole run of water.

use glam::Vec3A;

use super::math::{floor, round, saturate};
use super::sampler::Samples;
use crate::render::camera::Projection;

/// Pixels of a slice that are at most this many rows apart belong to one run of water.
const RUN_GAP: usize = 3;
/// A pixel whose mirror image is more than this many rows too low overhangs the water, and the ray passes under it.
const OVERHANG_ROWS: f32 = 3.0;
/// Reflections fade out over this share of the picture's height, at its top, where their source leaves the picture.
const FADING: f32 = 0.1;
/// The crest of a ripple shifts a reflection sideways by this angle, in radians.
const WOBBLE: f32 = 0.011;

/// A pixel that shows the sky reflected in water.
#[derive(Clone, Copy)]
pub struct MirrorPixel {
    pub sky: Vec3A,
    /// The pixel's index in its band.
    pub index: u32,
    /// The reflection's share of the pixel.
    pub share: f32,
    /// The horizontal distance of the water, and its ripple from -1 to 1.
    pub distance: f32,
    pub ripple: f32,
}

/// The search along one run of water.
#[derive(Default)]
struct MirrorSearch {
    /// The row of the last pixel of water, and the row that the search has come up to.
    water_row: usize,
    row: usize,
    /// How many pixels the slice is to the right of the middle, for each block ahead at depth 1.
    aside: f32,
    /// The slope of a ray in the slice, as a share of the slope in the middle of the same row.
    flattening: f32,
}

/// Replaces the sky with land in the `mirrors` of the band that starts at `first_row`, wherever the picture has the land.
pub fn reflect(
    projection: &Projection,
    Samples { colors, depths, .. }: &mut Samples,
    first_row: usize,
    mirrors: &[MirrorPixel],
) {
    let width = projection.width;
    let middle = width as f32 / 2.0 - 0.5;
    let inverse_width = (width as f32).recip();
    let last_x = width as i32 - 1;
    // For each row, its part ahead and its slope in the middle.
    let rows: Vec<_> =
        (0..projection.height).map(|y| projection.aim(y)).map(|(ahead, rise)| (ahead, rise / ahead)).collect();
    let (wobble, fading) = (WOBBLE / projection.pixel.x, (FADING * projection.height as f32).recip());
    let mut search = MirrorSearch { water_row: usize::MAX / 2, ..MirrorSearch::default() };
    for mirror in mirrors.iter().rev() {
        let row_in_band = floor((mirror.index as f32 + 0.5) * inverse_width) as usize;
        let (row, x) = (first_row + row_in_band, mirror.index as usize - row_in_band * width);
        let (ahead, slope) = rows[row];
        if ahead <= 0.0 {
            continue;
        }
        if row.wrapping_sub(search.water_row).wrapping_sub(1) >= RUN_GAP {
            let aside = (x as f32 - middle) / ahead;
            let flattening = (1.0 + (aside * projection.pixel.x).powi(2)).sqrt().recip();
            search = MirrorSearch { water_row: row, row, aside, flattening };
        }
        search.water_row = row;
        let slope = slope * search.flattening;
        let twice_the_drop = 2.0 * slope * mirror.distance;
        while let Some(above) = search.row.checked_sub(1) {
            let (ahead, source_slope) = rows[above];
            let source_x = middle + search.aside * ahead;
            let line = &colors[above * width..][..width];
            let column = round(source_x).clamp(0, last_x) as usize;
            let nearness = line[column].w;
            let too_low = slope - (twice_the_drop * nearness - source_slope * search.flattening);
            if too_low < 0.0 || nearness * mirror.distance > 1.0 {
                search.row = above;
                continue;
            }
            // Sky and clouds are mirrored already. They have no depth at their own distance.
            let depth = depths[above * width + column];
            let is_land = depth.solid.min(depth.translucent) * ahead * nearness < 1.5 * search.flattening;
            if is_land && too_low * ahead * ahead < OVERHANG_ROWS * projection.pixel.y {
                let source = line[round(source_x + mirror.ripple * wobble).clamp(0, last_x) as usize];
                let share = mirror.share * saturate(above as f32 * fading);
                let pixel = &mut colors[row * width + x];
                // The pixel was cut off at white, and so the sky that is taken out of it must be too.
                let change = Vec3A::from_vec4(source) - mirror.sky.min(Vec3A::from_vec4(*pixel) / mirror.share);
                *pixel += (change * share).extend(0.0);
            }
            break;
        }
    }
}
