//! The colour of one lane of a strip, as plain numbers.

use std::hint::select_unpredictable as pick;

use super::strip::Lanes;
use crate::screen::cell::Ink;
use crate::screen::palette::{DARKEST_GREY, FIRST_GREY, GREY_STEP};

/// The bytes that a grey saves: `5;244` against `2;128;128;128`.
const GREY_SAVING: f32 = 7.0;
/// Adding this constant leaves no bits for a fraction, so the sum's low bits are the rounded number.
const ROUNDER: f32 = 12_582_912.0;

/// Red, green and blue, from 0 to 255. glam's types are vectors already, and would keep the lanes from being.
#[derive(Clone, Copy)]
pub struct LaneColor(pub f32, pub f32, pub f32);

impl LaneColor {
    #[inline(always)]
    pub fn of(ink: Ink) -> Self {
        let channel = |shift: u32| (ink.bits().wrapping_shr(shift) & 0xff) as i32 as f32;
        Self(channel(0), channel(8), channel(16))
    }

    #[inline(always)]
    pub fn read(lanes: &[Lanes<f32>; 3], lane: usize) -> Self {
        Self(lanes[0][lane], lanes[1][lane], lanes[2][lane])
    }

    #[inline(always)]
    pub fn write(self, lanes: &mut [Lanes<f32>; 3], lane: usize) {
        Self(lanes[0][lane], lanes[1][lane], lanes[2][lane]) = self;
    }

    #[inline(always)]
    pub fn squared_error(self, other: Self) -> f32 {
        let (r, g, b) = (self.0 - other.0, self.1 - other.1, self.2 - other.2);
        r * r + g * g + b * b
    }

    /// Moves towards each of two colours by its share of the way.
    #[inline(always)]
    pub fn moved(self, [(p, to_p), (q, to_q)]: [(Self, f32); 2]) -> Self {
        let channel = |own: f32, p: f32, q: f32| own + (p - own) * to_p + (q - own) * to_q;
        Self(channel(self.0, p.0, q.0), channel(self.1, p.1, q.1), channel(self.2, p.2, q.2))
    }

    /// The ink for this colour, or for a near one that is shorter to write. A byte is worth `tolerance` of squared error.
    #[inline(always)]
    pub fn shortest_ink(self, tolerance: f32) -> Ink {
        let byte = |value: f32| (value + ROUNDER).to_bits() & 0xff;
        let shortened = |value: f32| {
            let excess = value - 99.0;
            byte(pick((excess > 0.0) & (excess * excess < tolerance), 99.0, value))
        };
        let direct = shortened(self.0) | shortened(self.1) << 8 | shortened(self.2) << 16;

        let (darkest, last_step) = (f32::from(DARKEST_GREY), f32::from(u8::MAX - FIRST_GREY));
        let steps = ((self.0 + self.1 + self.2) * (1.0 / 3.0) - darkest) * f32::from(GREY_STEP).recip();
        let steps = (least(pick(steps > 0.0, steps, 0.0), last_step) + ROUNDER) - ROUNDER;
        let level = darkest + steps * f32::from(GREY_STEP);
        let grey = byte(level).wrapping_mul(0x01_0101) | byte(steps + f32::from(FIRST_GREY)) << 24;
        Ink::from_bits(pick(self.squared_error(Self(level, level, level)) < GREY_SAVING * tolerance, grey, direct))
    }
}

/// Unlike `min`, this is one instruction.
#[inline(always)]
pub fn least(a: f32, b: f32) -> f32 {
    pick(a < b, a, b)
}
