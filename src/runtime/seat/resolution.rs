//! Finds the resolution at which images hold the frame rate.

use std::time::Duration;

use crate::screen::{Picture, Size};

const FEWEST: f32 = 8_000.0;
const FIRST: f32 = 60_000.0;
const MOST: f32 = 1_000_000.0;
/// About what a cell has on a screen of ordinary density.
const MAX_PER_CELL: f32 = 128.0;
/// The share of its allowance that a frame should use. Nothing changes while it stays between `LIGHT` and `HEAVY`.
const AIM: f32 = 0.6;
const LIGHT: f32 = 0.4;
const HEAVY: f32 = 0.85;
/// The median of this many frames decides, so that a hiccup does not.
const SAMPLES: usize = 15;

pub(super) struct Resolution {
    pixels: f32,
    loads: Vec<f32>,
}

impl Default for Resolution {
    fn default() -> Resolution {
        Resolution { pixels: FIRST, loads: Vec::new() }
    }
}

impl Resolution {
    /// A picture with square pixels that has the window's shape.
    pub fn picture(&self, size: Size) -> Picture {
        let shape = f32::from(size.columns) * size.cell_aspect / f32::from(size.rows);
        let height = (self.pixels.min(most(size)) / shape).sqrt().round().max(1.0);
        let width = (height * shape).round().max(1.0);
        Picture::new(width as usize, height as usize, shape * height / width)
    }

    /// Notes what a frame cost, here or at the terminal, and how long it may take. Says whether the resolution changed.
    pub fn record(&mut self, cost: Duration, bucket: Duration, size: Size) -> bool {
        self.loads.push(cost.div_duration_f32(bucket));
        if self.loads.len() < SAMPLES {
            return false;
        }
        let load = *self.loads.select_nth_unstable_by(SAMPLES / 2, f32::total_cmp).1;
        self.loads.clear();
        let before = self.pixels.min(most(size));
        if !(LIGHT..HEAVY).contains(&load) {
            self.pixels = (before * (AIM / load).clamp(0.4, 1.6)).clamp(FEWEST, MOST);
        }
        self.pixels.min(most(size)) != before
    }
}

fn most(size: Size) -> f32 {
    f32::from(size.columns) * f32::from(size.rows) * MAX_PER_CELL
}
