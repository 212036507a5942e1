//! Finds the resolution at which images hold the frame rate.

use std::time::Duration;

use crate::screen::{Picture, Size};

const MIN_PIXELS: f32 = 8_000.0;
const INITIAL_PIXELS: f32 = 60_000.0;
const MAX_PIXELS: f32 = 1_000_000.0;
/// About as many pixels as a cell has on a screen of ordinary density.
const MAX_PIXELS_PER_CELL: f32 = 128.0;
/// The share of its time budget that a frame should use. Nothing changes while it stays between `LOW_LOAD` and `HIGH_LOAD`.
const TARGET_LOAD: f32 = 0.6;
const LOW_LOAD: f32 = 0.4;
const HIGH_LOAD: f32 = 0.85;
/// The median of this many frames decides, so that a hiccup does not.
const SAMPLES: usize = 15;

pub(super) struct Resolution {
    pixels: f32,
    loads: Vec<f32>,
}

impl Default for Resolution {
    fn default() -> Resolution {
        Resolution { pixels: INITIAL_PIXELS, loads: Vec::new() }
    }
}

impl Resolution {
    /// A picture with square pixels that has the window's shape.
    pub fn picture(&self, size: Size) -> Picture {
        let shape = f32::from(size.columns) * size.cell_aspect / f32::from(size.rows);
        let height = (self.pixels.min(max_pixels(size)) / shape).sqrt().round().max(1.0);
        let width = (height * shape).round().max(1.0);
        Picture::new(width as usize, height as usize, shape * height / width)
    }

    /// Notes what a frame cost, here or at the terminal, and how long it may take. Says whether the resolution changed.
    pub fn record(&mut self, cost: Duration, budget: Duration, size: Size) -> bool {
        self.loads.push(cost.div_duration_f32(budget));
        if self.loads.len() < SAMPLES {
            return false;
        }
        let load = *self.loads.select_nth_unstable_by(SAMPLES / 2, f32::total_cmp).1;
        self.loads.clear();
        let before = self.pixels.min(max_pixels(size));
        if !(LOW_LOAD..HIGH_LOAD).contains(&load) {
            self.pixels = (before * (TARGET_LOAD / load).clamp(0.4, 1.6)).clamp(MIN_PIXELS, MAX_PIXELS);
        }
        self.pixels.min(max_pixels(size)) != before
    }
}

fn max_pixels(size: Size) -> f32 {
    f32::from(size.columns) * f32::from(size.rows) * MAX_PIXELS_PER_CELL
}
