//! Reusing the last picture while the camera moves.
//!
//! Far land hardly changes from one frame to the next, costs most to cast, and shimmers when it is cast afresh. So the
//! last picture is moved to where the camera now sees it, and the slices take turns. A few are followed to their end,
//! some through what is near, and the rest only through what the eye's own movement shifts too much to predict.

use std::hint::select_unpredictable;

use glam::{Vec3A, Vec4};
use multiversion::multiversion;

use super::math::{Float, prefetch, round};
use super::pixel_depth::PixelDepth;
use super::sampler::Samples;
use super::slices::Band;
use crate::render::camera::Projection;

/// Whatever the eye's movement may shift by more than this many pixels in a frame is cast on every frame.
const MAX_PARALLAX: f32 = 1.7;
/// Whatever is nearer than this many blocks is near, and so is whatever is within this many times the distance of
/// `MAX_PARALLAX`.
const NEAR: f32 = 10.0;
const NEAR_FACTOR: f32 = 3.0;
/// A picture with fewer pixels than this is small.
const SMALL_PICTURE: usize = 8_000;
/// A turn is slow up to the first of these speeds, and fast from the second. Both are in pixels a frame.
const TURN_SPEEDS: [f32; 2] = [0.1, 2.2];
/// The weight of a fresh sample of something near, against what is known of its pixel.
const NEAR_WEIGHT: f32 = 0.75;
/// A weight grows by this much for each pixel of parallax between the fresh sample and the known one.
const DOUBT: f32 = 2.0;
/// The last picture is of no use after a longer move, in blocks, or a wider turn, as a cosine.
const MAX_MOVE: f64 = 4.0;
const MAX_TURN: f32 = 0.9;
/// The nearness of a pixel of which the last picture knows nothing.
const UNKNOWN: f32 = f32::MAX;
/// Where the eye's movement shifts neighbouring pixels this far against each other, one may hide the other, in pixels.
const MAX_SLIP: f32 = 0.25;
/// This many pixels of a row are worked on together.
const BATCH: usize = 40;
/// The last picture has left the processor's cache since it was drawn, so it is fetched this many rows ahead.
const PREFETCH_ROWS: usize = 3;

/// How often slices take their turns, and how much their samples of far land count.
#[derive(Clone, Copy, PartialEq)]
struct Cadence {
    /// A slice is followed to its end on one frame in `far`, and through what is near on one in `near`.
    far: u8,
    near: u8,
    far_weight: f32,
}

impl Cadence {
    /// A small picture is cheap, and each of its pixels matters.
    const SMALL: Self = Self { far: 2, near: 1, far_weight: 0.35 };
    /// Without a turn far land stays on its pixels, so reusing it does not blur it.
    const STRAIGHT: Self = Self { far: 6, near: 2, far_weight: 0.35 };
    const TURN: Self = Self { far: 4, near: 2, far_weight: 0.45 };
    const FAST_TURN: Self = Self { far: 6, near: 3, far_weight: 0.45 };
}

static TEMP_FAST: std::sync::LazyLock<Cadence> = std::sync::LazyLock::new(|| {
    let v = |n: &str, d: f32| std::env::var(n).map_or(d, |s| s.parse().unwrap());
    Cadence { far: v("X_FAR", 6.0) as u8, near: v("X_NEAR", 3.0) as u8, far_weight: v("X_W", 0.45) }
});
static TEMP: std::sync::LazyLock<(f32, f32, f32, f32, f32)> = std::sync::LazyLock::new(|| {
    let v = |n: &str, d: f32| std::env::var(n).map_or(d, |s| s.parse().unwrap());
    (v("X_BX", 1.0), v("X_BY", 1.0), v("X_SX", 1.0), v("X_SY", 1.0), v("X_NW", 0.75))
});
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
    /// The nearness beyond which nothing is reused, and the nearness of what is near.
    max_nearness: f32,
    near_nearness: f32,
    cadence: Cadence,
    temp: (f32, f32, f32, f32, f32),
    /// See [`Samples::ages`].
    pub ages: Vec<u8>,
}

/// What the last picture offers to one slice.
pub struct Earlier<'a> {
    /// The rays must go this far themselves.
    pub distance: f32,
    max_nearness: f32,
    colors: &'a [Vec4],
}

impl Earlier<'_> {
    /// The colour and the nearness of a pixel of the band, if they are known and far enough off.
    #[inline(always)]
    pub fn sample(&self, index: i32) -> Option<Vec4> {
        self.colors.get(index as usize).copied().filter(|sample| sample.w <= self.max_nearness)
    }
}

impl<'a> Reuse<'a> {
    /// `last` was seen through `old`. `None` if the two views have too little in common.
    pub fn new(last: &'a Samples, old: &Projection, new: &Projection) -> Option<Self> {
        let movement = new.camera.eye - old.camera.eye;
        let is_alike = (old.width, old.height, old.pixel) == (new.width, new.height, new.pixel)
            && new.width.min(new.height) >= 3
            && movement.length() < MAX_MOVE
            && old.forward.dot(new.forward) > MAX_TURN;
        let in_pixels = |offset: Vec3A| old.view_space(offset) / Vec3A::new(old.pixel.x, -old.pixel.y, 1.0);
        let parallax = movement.length() as f32 / new.pixel_size();
        let max_nearness = (MAX_PARALLAX / parallax).min(1e6);
        let near_nearness = (max_nearness / NEAR_FACTOR).min(NEAR.recip());
        let (right, forward) = (in_pixels(new.right), in_pixels(new.forward));
        let cadence = match forward.x.abs() {
            _ if new.width * new.height < SMALL_PICTURE => Cadence::SMALL,
            speed if speed < TURN_SPEEDS[0] => Cadence::STRAIGHT,
            speed if speed < TURN_SPEEDS[1] => Cadence::TURN,
            _ => *TEMP_FAST,
        };
        // The ages move with the land. Otherwise a turn at the right speed would cast the same land again and again.
        let age_of = |x: usize| {
            let ray = forward + right * new.across(x);
            let known = last.ages.get(round(ray.x / ray.z.at_least(1e-3) + (new.width as f32 - 1.0) / 2.0) as usize);
            (known.map_or(x, |&age| usize::from(age) + 1) % usize::from(cadence.far)) as u8
        };
        is_alike.then(|| Self {
            last,
            projection: *new,
            right,
            up: in_pixels(new.up),
            forward,
            movement: in_pixels(movement.as_vec3a()),
            parallax,
            max_nearness,
            near_nearness,
            cadence,
            temp: *TEMP,
            ages: (0..new.width).map(age_of).collect(),
        })
    }

    /// Whether the camera turns so fast that single pixels cannot be made out.
    pub fn is_fast_turn(&self) -> bool {
        self.cadence == *TEMP_FAST
    }

    /// What a slice may take from the `colors` of its band. `None` for a slice that is to be followed to its end.
    #[inline(always)]
    pub fn for_slice<'b>(&self, slice: i32, colors: &'b [Vec4]) -> Option<Earlier<'b>> {
        let max_nearness = match self.age_of(slice) {
            0 => return None,
            age if age.is_multiple_of(self.cadence.near) => self.near_nearness,
            _ => self.max_nearness,
        };
        Some(Earlier { distance: max_nearness.recip() - 1e-3, max_nearness, colors })
    }

    /// The weight of a `fresh` sample against the `known` one. It is higher where the two may be of different things.
    #[inline(always)]
    pub fn weight(&self, fresh: Vec4, known: Vec4) -> f32 {
        let usual = if fresh.w < self.near_nearness { self.cadence.far_weight } else { self.temp.4 };
        let doubt = (fresh.w - known.w).abs() * self.parallax * DOUBT;
        if known.w.at_least(fresh.w) > self.max_nearness { 1.0 } else { (usual + doubt).at_most(1.0) }
    }

    /// Fills a band with what the last picture shows of it.
    pub fn reproject(&self, band: &mut Band) {
        let width = self.projection.width;
        band.uncovered.clear();
        band.uncovered.resize(width, 0);
        for (y, first) in band.rows.clone().zip((0..).step_by(width)) {
            let (colors, depths) = (&mut band.colors[first..][..width], &mut band.depths[first..][..width]);
            reproject_row(self, y, colors, depths, &mut band.uncovered, 1 << (y - band.rows.start));
        }
    }

    /// Whether a slice needs no rays but those of uncovered pixels: it is not the slice's turn, and the eye has not moved.
    #[inline(always)]
    pub fn is_resting(&self, slice: i32) -> bool {
        self.parallax == 0.0 && !self.age_of(slice).is_multiple_of(self.cadence.near)
    }

    #[inline(always)]
    fn age_of(&self, slice: i32) -> u8 {
        self.ages[slice.rem_euclid(self.ages.len() as i32) as usize]
    }
}

/// Sets `row_bit` in `uncovered` for each pixel that was outside the last picture.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn reproject_row(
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
    // A parabola through three pixels of a row, and another through three of a column. They blur less than lines.
    for at in 0..BATCH {
        let (x, y) = (xs[at], ys[at]);
        let (column, row, index) = nearest(x, y);
        let is_inside = (x - column).abs().at_least((y - row).abs()) < 1.4;
        let (right, down) = ((x - column).clamped(-1.0, 1.0), (y - row).clamped(-1.0, 1.0));
        let (bend_x, bend_y) = (right * right * reuse.temp.0, down * down * reuse.temp.1);
        let (right, down) = (right * reuse.temp.2, down * reuse.temp.3);
        indices[at] = select_unpredictable(is_inside, index, 0);
        (weights[0][at], weights[1][at]) = (0.5 * (bend_x - right), 0.5 * (bend_x + right));
        (weights[2][at], weights[3][at]) = (0.5 * (bend_y - down), 0.5 * (bend_y + down));
        weights[4][at] = 1.0 - bend_x - bend_y;
    }
    sources
}
