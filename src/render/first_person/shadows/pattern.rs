//! Which points of a face the direct light reaches.

use crate::render::first_person::math::{Float, floor};

/// A square grid of up to 8 by 8 points, from edge to edge of a face. Each has a bit, set where it is lit, and each row
/// has a byte.
#[derive(Clone, Copy, Default)]
pub struct ShadowPattern {
    lit: u64,
    /// The number of spaces between the points along a side.
    spaces: f32,
}

impl ShadowPattern {
    /// The pattern of a face that no shadow's edge crosses.
    pub const EVEN: Self = Self { lit: 0, spaces: 0.0 };

    /// `lit` is as [`sample`] returns it for `side`.
    #[inline(always)]
    pub fn new(lit: u64, side: u32) -> Self {
        Self { lit, spaces: side as f32 - 1.0 }
    }

    #[inline(always)]
    pub fn is_even(self) -> bool {
        self.lit == 0
    }

    /// How lit a point of the face is, from 0 to 1.
    #[inline(always)]
    pub fn light_at(self, u: f32, v: f32) -> f32 {
        let (x, y) = (u.clamped(0.001, 0.999) * self.spaces, v.clamped(0.001, 0.999) * self.spaces);
        let (column, row) = (floor(x), floor(y));
        let around = self.lit.wrapping_shr((row << 3 | column) as u32) as u32;
        let (right, down) = (x - column as f32, y - row as f32);
        let along = |pair: u32| [0.0, 1.0 - right, right, 1.0][pair as usize & 3];
        along(around) * (1.0 - down) + along(around >> 8) * down
    }
}

/// The bits of a grid with `side` points along a side. All 64 are the same if the face is lit evenly, which a few of the
/// points decide. `is_lit` takes a point from 0 to 1 along each axis.
pub fn sample(side: u32, mut is_lit: impl FnMut(f32, f32) -> bool) -> u64 {
    let (last, spacing) = (side - 1, (side as f32 - 1.0).recip());
    let mut bit = |x: u32, y: u32| u64::from(is_lit(x as f32 * spacing, y as f32 * spacing)) << (y * 8 + x);
    let is_probe = |along: u32| along == 0 || along == last || side == 8 && along == 4;
    let (mut lit, mut probes) = (0, 0);
    for y in (0..side).filter(|&y| is_probe(y)) {
        for x in (0..side).filter(|&x| is_probe(x)) {
            lit |= bit(x, y);
            probes |= 1 << (y * 8 + x);
        }
    }
    if lit == 0 || lit == probes {
        return if lit == 0 { 0 } else { u64::MAX };
    }
    for y in 0..side {
        for x in (0..side).filter(|&x| !(is_probe(x) && is_probe(y))) {
            lit |= bit(x, y);
        }
    }
    lit
}
