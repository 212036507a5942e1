//! Reusing the last picture while the camera moves.
//!
//! Far land hardly changes from one frame to the next, costs most to cast, and shimmers when it is cast afresh. So the
//! last picture is moved to where the camera now sees it. Only every few slices are followed to their end, and what they
//! find is blended in. The other slices stop once they are past what is near.

use std::ops::Range;

use glam::{Vec3A, Vec4};
use multiversion::multiversion;
use wide::f32x8;

use super::math::{Float, LANES, floors, round};
use super::pixel_depth::PixelDepth;
use super::sampler::Samples;
use crate::render::camera::Projection;

/// Whatever is nearer than this is cast on every frame, in blocks.
const MIN_DISTANCE: f32 = 10.0;
/// So is whatever the eye's own movement may shift by more than this many pixels in a frame.
const MAX_PARALLAX: f32 = 0.8;
/// One slice in this many is followed to its end. A small picture can afford every second slice.
const STRIDE: i32 = 4;
const SMALL_PICTURE: usize = 12_000;
/// The weight of a fresh sample against what is known of its pixel.
const FRESH_WEIGHT: f32 = 0.45;
/// The last picture is of no use after a longer move, in blocks, or a wider turn, as a cosine.
const MAX_MOVE: f64 = 4.0;
const MAX_TURN: f32 = 0.9;
/// The colour of a pixel of which the last picture knows nothing.
const UNKNOWN: Vec4 = Vec4::new(0.0, 0.0, 0.0, -1.0);

/// The last picture, and how the camera has moved since.
pub struct Reuse<'a> {
    last: &'a Samples,
    projection: Projection,
    /// The camera's axes and the eye's movement, all in the last picture's view space, with x and y in pixels.
    right: Vec3A,
    up: Vec3A,
    forward: Vec3A,
    movement: Vec3A,
    /// The eye's movement, as the pixels by which it may shift something one block away.
    parallax: f32,
    /// Nothing nearer than this is reused, and nothing with a nearness above `max_nearness`.
    distance: f32,
    max_nearness: f32,
    stride: i32,
    phase: i32,
}

/// What the last picture offers to one slice.
pub struct Earlier<'a> {
    /// The rays must go this far themselves.
    pub distance: f32,
    colors: &'a [Vec4],
}

impl Earlier<'_> {
    /// The colour and the nearness of a pixel of the band, if they are known.
    #[inline(always)]
    pub fn sample(&self, index: i32) -> Option<Vec4> {
        self.colors.get(index as usize).copied().filter(|sample| sample.w >= 0.0)
    }
}

impl<'a> Reuse<'a> {
    /// `last` was seen through `old`, and `frame` counts the pictures. `None` if the two views have too little in common.
    pub fn new(last: &'a Samples, old: &Projection, new: &Projection, frame: u32) -> Option<Self> {
        let movement = new.camera.eye - old.camera.eye;
        let is_alike = (old.width, old.height, old.pixel) == (new.width, new.height, new.pixel)
            && movement.length() < MAX_MOVE
            && old.forward.dot(new.forward) > MAX_TURN;
        let in_pixels = |offset: Vec3A| old.view_space(offset) / Vec3A::new(old.pixel.x, -old.pixel.y, 1.0);
        let parallax = movement.length() as f32 / new.pixel_size();
        let distance = (parallax / MAX_PARALLAX).max(MIN_DISTANCE);
        let stride = if new.width * new.height < SMALL_PICTURE { STRIDE / 2 } else { STRIDE };
        is_alike.then(|| Self {
            last,
            projection: *new,
            right: in_pixels(new.right),
            up: in_pixels(new.up),
            forward: in_pixels(new.forward),
            movement: in_pixels(movement.as_vec3a()),
            parallax,
            distance,
            max_nearness: distance.recip(),
            stride,
            // Reversing the bits puts each frame's slices midway between those of the frame before.
            phase: (frame.reverse_bits() >> (u32::BITS - stride.ilog2())) as i32,
        })
    }

    /// What a slice may take from the `colors` of its band. `None` for a slice that is to be followed to its end.
    #[inline(always)]
    pub fn for_slice<'b>(&self, slice: i32, colors: &'b [Vec4]) -> Option<Earlier<'b>> {
        (slice & self.stride.wrapping_sub(1) != self.phase).then_some(Earlier { distance: self.distance, colors })
    }

    /// The weight of a `fresh` sample against the `known` one. It is higher where the two may be of different things.
    #[inline(always)]
    pub fn weight(&self, fresh: Vec4, known: Vec4) -> f32 {
        let doubt = (fresh.w - known.w).abs() * self.parallax * STRIDE as f32;
        if (known.w < 0.0) | (fresh.w > self.max_nearness) { 1.0 } else { (FRESH_WEIGHT + doubt).at_most(1.0) }
    }

    /// Fills a band with what the last picture shows of it, apart from what is near.
    pub fn reproject(&self, rows: Range<usize>, colors: &mut [Vec4], depths: &mut [PixelDepth]) {
        let width = self.projection.width;
        for ((y, colors), depths) in rows.zip(colors.chunks_mut(width)).zip(depths.chunks_mut(width)) {
            reproject_row(self, y, colors, depths);
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn reproject_row(reuse: &Reuse, y: usize, colors: &mut [Vec4], depths: &mut [PixelDepth]) {
    let projection = &reuse.projection;
    let (width, height) = (projection.width as i32, projection.height as i32);
    let (middle_x, middle_y) = (width as f32 / 2.0 - 0.5, height as f32 / 2.0 - 0.5);
    let (last, last_depths) = (&reuse.last.colors[..], &reuse.last.depths[..]);
    let row = reuse.forward + reuse.up * projection.above(y);
    let ahead = projection.aim(y).0;
    let mut across = (f32x8::from([0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]) - middle_x) * projection.pixel.x;
    for (colors, depths) in colors.chunks_mut(LANES).zip(depths.chunks_mut(LANES)) {
        // Where each pixel was if it is infinitely far, and how far from there for each unit of nearness.
        let scale = f32x8::ONE / (across * reuse.right.z + row.z).at_least(1e-3);
        let (far_x, far_y) = ((across * reuse.right.x + row.x) * scale, (across * reuse.right.y + row.y) * scale);
        let reach = (across * across + ahead * ahead).sqrt() * scale;
        let shift_x = (reuse.movement.x - far_x * reuse.movement.z) * reach;
        let shift_y = (reuse.movement.y - far_y * reuse.movement.z) * reach;
        let (far_x, far_y) = (far_x + middle_x, far_y + middle_y);
        across += LANES as f32 * projection.pixel.x;

        let nearest = |x: f32x8, y: f32x8| {
            let (column, row) =
                (floors(x.clamped(0.0, 2.0 * middle_x) + 0.5), floors(y.clamped(0.0, 2.0 * middle_y) + 0.5));
            (column.1, row.1, (row.0 * width + column.0).to_array())
        };
        let mut nearness = [0.0; LANES];
        for (nearness, index) in nearness.iter_mut().zip(nearest(far_x, far_y).2) {
            *nearness = last.get(index as usize).map_or(0.0, |sample| sample.w);
        }
        let nearness = f32x8::from(nearness).at_most(reuse.max_nearness);
        let (x, y) = (far_x + shift_x * nearness, far_y + shift_y * nearness);
        let (column, row, indices) = nearest(x, y);
        let (right, down) = (x - column, y - row);
        let is_inside = right.abs().fast_max(down.abs()).simd_le(0.501).to_bitmask();
        // A parabola through three pixels of a row, and another through three of a column. They blur less than lines.
        let weights = [right * (right - 1.0), right * (right + 1.0), down * (down - 1.0), down * (down + 1.0)];
        let weights = [weights[0] * 0.5, weights[1] * 0.5, weights[2] * 0.5, weights[3] * 0.5];

        for (lane, (color, depth)) in (0..LANES).zip(colors.iter_mut().zip(depths)) {
            if is_inside >> lane & 1 == 0 {
                *color = UNKNOWN;
                continue;
            }
            let (index, column) = (indices[lane] as usize, round(column.as_array()[lane]));
            let centre = last[index];
            let around = [
                index.wrapping_sub((column > 0).into()),
                index.wrapping_add((column.wrapping_add(1) < width).into()),
                index.wrapping_sub(width as usize),
                index.wrapping_add(width as usize),
            ];
            let tap = |index: usize| last.get(index).copied().unwrap_or(centre);
            let mut taps = [tap(around[0]), tap(around[1]), tap(around[2]), tap(around[3])];
            let bounds = |taps: &[Vec4; 4]| {
                (
                    centre.min(taps[0]).min(taps[1]).min(taps[2].min(taps[3])),
                    centre.max(taps[0]).max(taps[1]).max(taps[2].max(taps[3])),
                )
            };
            let (mut low, mut high) = bounds(&taps);
            if low.w > reuse.max_nearness {
                *color = UNKNOWN;
                continue;
            }
            if centre.w > reuse.max_nearness {
                // Beside the outline of something near, the furthest neighbour stands for what is behind it.
                let furthest = taps.iter().position(|tap| tap.w == low.w).unwrap_or(0);
                (*color, *depth) = (taps[furthest], last_depths[around[furthest]].scaled(scale.as_array()[lane]));
                continue;
            }
            if high.w > reuse.max_nearness {
                for tap in taps.iter_mut().filter(|tap| tap.w > reuse.max_nearness) {
                    *tap = centre;
                }
                (low, high) = bounds(&taps);
            }
            let part = |side: usize| (taps[side] - centre) * weights[side].as_array()[lane];
            *color = (centre + (part(0) + part(1)) + (part(2) + part(3))).max(low).min(high).with_w(centre.w);
            *depth = last_depths[index].scaled(scale.as_array()[lane]);
        }
    }
}
