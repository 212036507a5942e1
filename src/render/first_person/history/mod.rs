//! Reusing the last picture while the camera moves.
//!
//! Far land hardly changes from one frame to the next, costs most to cast, and shimmers when it is cast afresh. So the
//! last picture is moved to where the camera now sees it, and the slices take turns. A few are followed to their end,
//! some through what is near, and the rest only through what the eye's own movement shifts too much to predict.

mod reprojection;

use glam::{Vec3A, Vec4};

use self::reprojection::reproject_row;
use super::math::{Float, round};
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

/// How often slices take their turns, and how much their samples of far land count.
#[derive(Clone, Copy, PartialEq)]
struct Cadence {
    /// A slice is followed to its end on one frame in `far`, and through what is near on one in `near`.
    far: u8,
    near: u8,
    far_weight: f32,
    /// The factor for the differences between neighbours, which understate how fine detail changes between them. Above 1
    /// a moved picture stays sharper, but a slow movement is overstated on every frame, and the picture runs ahead.
    gain: f32,
}

impl Cadence {
    /// A small picture is cheap, and each of its pixels matters.
    const SMALL: Self = Self { far: 2, near: 1, far_weight: 0.35, gain: 1.0 };
    /// Without a turn far land stays on its pixels, so reusing it does not blur it.
    const STRAIGHT: Self = Self { far: 6, near: 2, far_weight: 0.35, gain: 1.0 };
    const TURN: Self = Self { far: 4, near: 2, far_weight: 0.45, gain: 1.0 };
    const FAST_TURN: Self = Self { far: 6, near: 3, far_weight: 0.45, gain: 1.2 };
}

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
            _ => Cadence::FAST_TURN,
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
            ages: (0..new.width).map(age_of).collect(),
        })
    }

    /// Whether the camera turns so fast that single pixels cannot be made out.
    pub fn is_fast_turn(&self) -> bool {
        self.cadence == Cadence::FAST_TURN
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
        let usual = if fresh.w < self.near_nearness { self.cadence.far_weight } else { NEAR_WEIGHT };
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
