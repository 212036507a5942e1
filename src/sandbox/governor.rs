//! Sheds the dearest effects when a seat's frames take too long, and takes them up again when there is time to spare.

use std::time::Duration;

use crate::config::EffectsLevel;

/// Frames are judged in batches of this many, by their median, so that a few slow frames change nothing.
const BATCH: usize = 30;
/// Drawing is too slow if it takes more than this share of a frame's time, since the frame must be encoded too.
const SLOW_SHARE: f64 = 0.6;
/// Below this share there is time to spare.
const SPARE_SHARE: f64 = 0.25;
/// The level rises after this many batches in a row with time to spare.
const SPARE_BATCHES: u32 = 10;

pub struct EffectsGovernor {
    level: EffectsLevel,
    /// The share of its time that each frame of this batch took.
    shares: Vec<f64>,
    spare_batches: u32,
}

impl Default for EffectsGovernor {
    fn default() -> Self {
        Self { level: EffectsLevel::High, shares: Vec::new(), spare_batches: 0 }
    }
}

impl EffectsGovernor {
    pub fn level(&self) -> EffectsLevel {
        self.level
    }

    /// Notes that a frame `took` this long to draw, where there is `budget` for the whole of each frame.
    pub fn note_frame(&mut self, took: Duration, budget: Duration) {
        self.shares.push(took.div_duration_f64(budget));
        if self.shares.len() < BATCH {
            return;
        }
        let median = *self.shares.select_nth_unstable_by(BATCH / 2, f64::total_cmp).1;
        self.shares.clear();
        self.spare_batches = if median < SPARE_SHARE { self.spare_batches + 1 } else { 0 };
        if median > SLOW_SHARE {
            self.level = if self.level == EffectsLevel::High { EffectsLevel::Medium } else { EffectsLevel::Low };
        } else if self.spare_batches == SPARE_BATCHES {
            self.level = if self.level == EffectsLevel::Low { EffectsLevel::Medium } else { EffectsLevel::High };
            self.spare_batches = 0;
        }
    }
}
