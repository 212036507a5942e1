//! Arithmetic for each pixel, on one number or on several at once.

use std::ops::{Add, Div, Mul, Sub};

use glam::{Vec3A, Vec4};
use wide::{f32x8, i32x8};

use crate::screen::Rgb;

/// How many numbers an `f32x8` holds.
pub const LANES: usize = 8;
/// Adding this constant leaves no bits for a fraction, so the sum's low bits are the rounded number.
const ROUNDER: f32 = 12_582_912.0;

/// Rounds to the nearest integer. The magnitude must be below four million.
#[inline(always)]
pub fn round(value: f32) -> i32 {
    (value + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i32
}

/// Like [`round`], for four numbers from -128 to 127.
#[inline(always)]
pub fn round_small(values: Vec4) -> [i8; 4] {
    let [a, b, c, d] = (values + ROUNDER).to_array();
    [a.to_bits() as i8, b.to_bits() as i8, c.to_bits() as i8, d.to_bits() as i8]
}

/// Rounds down, except that a whole number may give itself or the number below.
#[inline(always)]
pub fn floor(value: f32) -> i32 {
    round(value - 0.5)
}

/// Like [`floor`] for each lane. Returns the result both as integers and as floats.
#[inline(always)]
pub fn floors(values: f32x8) -> (i32x8, f32x8) {
    let rounded = values - 0.5 + ROUNDER;
    (rounded.to_bits().cast_signed() - ROUNDER.to_bits() as i32, rounded - ROUNDER)
}

/// A number that is either `f32` or `f32x8`.
pub trait Float:
    Copy
    + From<f32>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Add<f32, Output = Self>
    + Mul<f32, Output = Self>
{
    /// The larger of `self` and `low`. Unlike `max`, this is one instruction. NaN gives the limit.
    fn at_least(self, low: f32) -> Self;

    fn at_most(self, high: f32) -> Self;

    #[inline(always)]
    fn clamped(self, low: f32, high: f32) -> Self {
        self.at_least(low).at_most(high)
    }

    /// Returns `1 - self`.
    #[inline(always)]
    fn one_minus(self) -> Self {
        Self::from(1.0) - self
    }
}

impl Float for f32 {
    #[inline(always)]
    fn at_least(self, low: f32) -> f32 {
        if self > low { self } else { low }
    }

    #[inline(always)]
    fn at_most(self, high: f32) -> f32 {
        if self < high { self } else { high }
    }
}

impl Float for f32x8 {
    #[inline(always)]
    fn at_least(self, low: f32) -> f32x8 {
        self.fast_max(low.into())
    }

    #[inline(always)]
    fn at_most(self, high: f32) -> f32x8 {
        self.fast_min(high.into())
    }
}

#[inline(always)]
pub fn saturate<T: Float>(value: T) -> T {
    value.clamped(0.0, 1.0)
}

/// A curve that is 0 at `from` and 1 at `to`, and flat at both.
#[inline(always)]
pub fn smoothstep<T: Float>(from: f32, to: f32, value: T) -> T {
    let part = saturate((value + -from) * (1.0 / (to - from)));
    part * part * (part * -2.0 + 3.0)
}

/// A mask's choice between two values for each lane. `wide`'s own selection is not inlined in the dev profile.
pub trait MaskSelect {
    fn pick(self, set: Self, clear: Self) -> Self;
}

impl MaskSelect for f32x8 {
    #[inline(always)]
    fn pick(self, set: f32x8, clear: f32x8) -> f32x8 {
        clear ^ ((set ^ clear) & self)
    }
}

/// One group of lanes of an array.
#[inline(always)]
pub fn lanes<T: Copy, const N: usize>(values: &[T; N], group: usize) -> [T; LANES] {
    values.as_chunks().0[group % (N / LANES)]
}

#[inline(always)]
pub fn set_lanes<T: Copy, const N: usize>(values: &mut [T; N], group: usize, lanes: [T; LANES]) {
    values.as_chunks_mut().0[group % (N / LANES)] = lanes;
}

/// Starts to fetch what will soon be read, on processors that can be asked to.
#[inline(always)]
pub fn prefetch<T>(_place: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and whatever the address, the instruction changes nothing that a program
    // can see.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_place.cast());
    }
}

/// An approximation of `log2` that is exact at powers of two, and linear between them.
#[inline(always)]
pub fn rough_log2(value: f32) -> f32 {
    value.to_bits() as i32 as f32 * (1.0 / 8_388_608.0) - 127.0
}

/// An approximation of a sine, with a period of 1.
#[inline(always)]
pub fn wave(phase: f32x8) -> f32x8 {
    let part = 2.0 * (phase - floors(phase).1) - 1.0;
    4.0 * part * (1.0 - part.abs())
}

/// A pseudo-random number from 0 up to 1, unrelated for any two pairs of arguments.
#[inline(always)]
pub fn hash_noise(a: i32, b: i32) -> f32 {
    let mixed = (a as u32).wrapping_mul(0x9e37_79b9) ^ (b as u32).wrapping_add(0x51ed).wrapping_mul(0x85eb_ca6b);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    ((mixed ^ mixed >> 13).wrapping_mul(0x297a_2d39) >> 8) as f32 / 16_777_216.0
}

/// Converts `0xrrggbb` to sRGB from 0 to 1, in which all colours are worked on.
pub const fn color(hex: u32) -> Vec3A {
    let [_, r, g, b] = hex.to_be_bytes();
    from_rgb(Rgb::new(r, g, b))
}

#[inline(always)]
pub const fn from_rgb(rgb: Rgb) -> Vec3A {
    Vec3A::new(rgb.r as f32 / 255.0, rgb.g as f32 / 255.0, rgb.b as f32 / 255.0)
}

#[inline(always)]
pub fn to_rgb(color: Vec3A) -> Rgb {
    let rounded = color.max(Vec3A::ZERO).min(Vec3A::ONE) * 255.0 + ROUNDER;
    Rgb::new(rounded.x.to_bits() as u8, rounded.y.to_bits() as u8, rounded.z.to_bits() as u8)
}

#[inline]
pub fn blend(pixel: &mut Rgb, color: Vec3A, share: f32) {
    *pixel = to_rgb(from_rgb(*pixel).lerp(color, share));
}

/// Where a line, given by the inverse of its direction, enters and leaves a box, and across which axis the line enters.
#[inline(always)]
pub fn ray_box(origin: Vec3A, inverse: Vec3A, min: Vec3A, max: Vec3A) -> Option<(f32, f32, usize)> {
    let (a, b) = ((min - origin) * inverse, (max - origin) * inverse);
    let near = a.min(b);
    let (enter, leave) = (near.max_element(), a.max(b).min_element());
    let axis = near.cmpge(Vec3A::splat(enter)).bitmask().trailing_zeros().min(2) as usize;
    (enter <= leave && leave > 0.0).then_some((enter, leave, axis))
}
