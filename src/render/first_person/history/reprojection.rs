//! Moving the last picture to where the camera now sees it.

use std::hint::select_unpredictable;

use glam::Vec4;
use multiversion::multiversion;

use super::Reuse;
use crate::render::first_person::math::{Float, prefetch, round};
use crate::render::first_person::pixel_depth::PixelDepth;

/// The nearness of a pixel of which the last picture knows nothing.
const UNKNOWN: f32 = f32::MAX;
/// Where the eye's movement shifts neighbouring pixels this far against each other, one may hide the other, in pixels.
const MAX_SLIP: f32 = 0.25;
/// This many pixels of a row are worked on together.
const BATCH: usize = 40;
/// The last picture has left the processor's cache since it was drawn, so it is fetched this many rows ahead.
const PREFETCH_ROWS: usize = 3;

/// Sets `row_bit` in `uncovered` for each pixel that was outside the last picture.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
pub fn reproject_row(
    reuse: &Reuse,
    y: usize,
    colors: &mut [Vec4],
    depths: &mut [PixelDepth],
    uncovered: &mut [u64],
    row_bit: u64,
) {
    let width = reuse.projection.width;
    let (last, last_depths) = (&reuse.last.colors[..], &reuse.last.depths[..]);
    for (batch, (colors, depths)) in colors.chunks_mut(BATCH).zip(depths.chunks_mut(BATCH)).enumerate() {
        let first = batch.wrapping_mul(BATCH);
        let Sources { indices, weights, scales, slips } = find_sources(reuse, first, y);
        for at in 0..colors.len().min(depths.len()).min(BATCH) {
            let index = indices[at] as usize;
            let Some(around) = last.get(index.wrapping_sub(width)..index.wrapping_add(width).wrapping_add(1)) else {
                colors[at] = Vec4::W * UNKNOWN;
                uncovered[first + at] |= row_bit;
                continue;
            };
            let &[above, .., below] = around else { continue };
            let &[left, centre, right] = &last[index.wrapping_sub(1)..index.wrapping_add(2)] else { continue };
            let ahead = index.wrapping_add(width.wrapping_mul(PREFETCH_ROWS));
            prefetch(last.as_ptr().wrapping_add(ahead));
            prefetch(last_depths.as_ptr().wrapping_add(ahead));
            let color = (left * weights[0][at] + right * weights[1][at])
                + (above * weights[2][at] + below * weights[3][at])
                + centre * weights[4][at];
            // A parabola overshoots at an edge, and frame by frame that would grow into stripes.
            let low = left.min(right).min(above.min(below)).min(centre);
            let high = left.max(right).max(above.max(below)).max(centre);
            let nearness = select_unpredictable((high - low).w * slips[at] > MAX_SLIP, UNKNOWN, centre.w);
            colors[at] = color.max(low).min(high).with_w(nearness);
            depths[at] = last_depths[index].scaled(scales[at]);
        }
    }
}

/// Where a batch of pixels was in the last picture.
struct Sources {
    /// The nearest pixel that has four neighbours, or 0 outside the picture.
    indices: [u32; BATCH],
    /// The weights of the pixels to its left and right, above and below it, and its own.
    weights: [[f32; BATCH]; 5],
    /// The factor for its depth.
    scales: [f32; BATCH],
    /// How far the eye's movement shifts it for each unit of nearness, in pixels.
    slips: [f32; BATCH],
}

/// The sources of row `y`, from the column `first` on. The loops have no branch, so that the compiler vectorises them.
#[inline(always)]
fn find_sources(reuse: &Reuse, first: usize, y: usize) -> Sources {
    let projection = &reuse.projection;
    let (last_x, last_y) = (projection.width as f32 - 1.0, projection.height as f32 - 1.0);
    let ([right_x, right_y, right_z], [move_x, move_y, move_z]) = (reuse.right.to_array(), reuse.movement.to_array());
    let [row_x, row_y, row_z] = (reuse.forward + reuse.up * projection.above(y)).to_array();
    let (first, ahead) = (projection.across(first), projection.aim(y).0);
    // The nearest pixel that has four neighbours, as its column, its row and its index.
    let nearest = |x: f32, y: f32| {
        let (column, row) = (round(x.clamped(1.0, last_x - 1.0)), round(y.clamped(1.0, last_y - 1.0)));
        (column as f32, row as f32, row.wrapping_mul(projection.width as i32).wrapping_add(column) as u32)
    };
    let zeros = [0.0; BATCH];
    let mut sources = Sources { indices: [0; BATCH], weights: [zeros; 5], scales: zeros, slips: zeros };
    let Sources { indices, weights, scales, slips } = &mut sources;

    // Where each pixel was if it is infinitely far.
    let (mut xs, mut ys) = (zeros, zeros);
    let across = |at: usize| first + at as i32 as f32 * projection.pixel.x;
    for at in 0..BATCH {
        scales[at] = 1.0 / (across(at) * right_z + row_z).at_least(1e-3);
        xs[at] = (across(at) * right_x + row_x) * scales[at] + last_x / 2.0;
        ys[at] = (across(at) * right_y + row_y) * scales[at] + last_y / 2.0;
    }
    // The eye's movement has shifted it from there, by as much as it is near.
    if reuse.parallax > 0.0 {
        let mut nearness = zeros;
        for at in 0..BATCH {
            indices[at] = nearest(xs[at], ys[at]).2;
        }
        for at in 0..BATCH {
            nearness[at] = reuse.last.colors[indices[at] as usize].w;
        }
        for at in 0..BATCH {
            let reach = (across(at) * across(at) + ahead * ahead).sqrt() * scales[at];
            let shift_x = (move_x - (xs[at] - last_x / 2.0) * move_z) * reach;
            let shift_y = (move_y - (ys[at] - last_y / 2.0) * move_z) * reach;
            xs[at] += shift_x * nearness[at].at_most(reuse.max_nearness);
            ys[at] += shift_y * nearness[at].at_most(reuse.max_nearness);
            slips[at] = shift_x.abs().at_least(shift_y.abs());
        }
    }
    let gain = reuse.cadence.gain;
    // A parabola through three pixels of a row, and another through three of a column. They blur less than lines.
    for at in 0..BATCH {
        let (x, y) = (xs[at], ys[at]);
        let (column, row, index) = nearest(x, y);
        let is_inside = (x - column).abs().at_least((y - row).abs()) < 1.4;
        let (right, down) = ((x - column).clamped(-1.0, 1.0), (y - row).clamped(-1.0, 1.0));
        let (bend_x, bend_y) = (right * right * gain, down * down * gain);
        let (right, down) = (right * gain, down * gain);
        indices[at] = select_unpredictable(is_inside, index, 0);
        (weights[0][at], weights[1][at]) = (0.5 * (bend_x - right), 0.5 * (bend_x + right));
        (weights[2][at], weights[3][at]) = (0.5 * (bend_y - down), 0.5 * (bend_y + down));
        weights[4][at] = 1.0 - bend_x - bend_y;
    }
    sources
}
