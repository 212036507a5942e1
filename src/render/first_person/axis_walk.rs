//! A slice's walk along one horizontal axis, by cells or by whole chunks.

use std::hint::select_unpredictable;

use super::math::{Float, floor};
use crate::space::Face;

/// The walk along x or z. Distances are whole numbers of [`FRACTION`], which add and compare fastest.
pub struct AxisWalk {
    /// The first cell of the chunk that the walk is in.
    pub corner: i32,
    /// The current cell within the chunk, from 0 to 15.
    pub cell: i32,
    pub step: i32,
    /// The distance at which the walk leaves its cell, and the distance from one cell's exit to the next.
    pub exit: i64,
    pub spacing: i64,
    /// The inverse of `spacing`.
    rate: f32,
    /// The side by which cells are entered.
    pub face: Face,
}

pub const FRACTION: f32 = 1.0 / (1u64 << 32) as f32;

impl AxisWalk {
    #[inline(always)]
    pub fn new(axis: usize, eye: f32, direction: f32) -> Self {
        let is_positive = direction > 0.0;
        let cell = (eye as i32).min(15);
        let rate = direction.abs().clamped(1e-7, 1.0) * FRACTION;
        let ahead = if is_positive { cell as f32 + 1.0 - eye } else { eye - cell as f32 };
        let step = if is_positive { 1 } else { -1 };
        let face = Face::along(axis, !is_positive);
        Self { corner: 0, cell, step, exit: (ahead / rate) as i64, spacing: rate.recip() as i64, rate, face }
    }

    /// How many more cells of this chunk there are.
    #[inline(always)]
    pub fn remaining(&self) -> i32 {
        if self.step > 0 { self.cell ^ 15 } else { self.cell }
    }

    #[inline(always)]
    pub fn exit_after(&self, cells: i32) -> i64 {
        self.exit.wrapping_add(self.spacing.wrapping_mul(cells.into()))
    }

    /// How many cells the walk leaves before `distance`, up to 16.
    #[inline(always)]
    pub fn cells_before(&self, distance: i64) -> i32 {
        floor((distance.wrapping_sub(self.exit) as f32 * self.rate + 1.0).clamped(0.5, 16.5))
    }

    /// Goes on to `distance`, but by at most `cells`. If it `leaves` along this axis, it goes by one cell more.
    #[inline(always)]
    pub fn skip(&mut self, distance: i64, cells: i32, leaves: bool) {
        let cells = select_unpredictable(leaves, cells.wrapping_add(1), self.cells_before(distance).min(cells));
        let cell = self.cell.wrapping_add(self.step.wrapping_mul(cells));
        self.exit = self.exit_after(cells);
        self.corner = self.corner.wrapping_add(cell & !15);
        self.cell = cell & 15;
    }
}
