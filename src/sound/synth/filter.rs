//! A state-variable filter, which stays stable while its frequency moves.

use std::f32::consts::{FRAC_1_SQRT_2, PI};

use super::{Filter, MAX_STEP, RATE, along};

/// The Q factor of a mouth's resonances, and the loudness of the second beside the first.
const VOWEL_SHARPNESS: f32 = 5.0;
const SECOND_FORMANT: f32 = 0.8;

#[derive(Clone, Copy, Default)]
struct FilterStage {
    damping: f32,
    coefficients: [f32; 3],
    state: [f32; 2],
}

/// What is below, about and above a stage's frequency.
struct StageOutput {
    low: f32,
    band: f32,
    high: f32,
}

impl FilterStage {
    fn tune(&mut self, hertz: f32, sharpness: f32) {
        let warped = (PI * (hertz / RATE).min(MAX_STEP)).tan();
        self.damping = 1.0 / sharpness;
        let first = 1.0 / (1.0 + warped * (warped + self.damping));
        self.coefficients = [first, warped * first, warped * warped * first];
    }

    fn pass(&mut self, input: f32) -> StageOutput {
        let ([a, b, c], [first, second]) = (self.coefficients, self.state);
        let band = a * first + b * (input - second);
        let low = second + b * first + c * (input - second);
        self.state = [2.0 * band - first, 2.0 * low - second];
        StageOutput { low, band, high: input - self.damping * band - low }
    }
}

pub struct RunningFilter {
    filter: Filter,
    stages: [FilterStage; 2],
}

impl RunningFilter {
    pub fn new(filter: Filter) -> Self {
        Self { filter, stages: [FilterStage::default(); 2] }
    }

    /// `progress` is the share of the layer that has passed.
    pub fn tune(&mut self, progress: f32) {
        let [first, second] = &mut self.stages;
        match self.filter {
            Filter::None => {}
            Filter::Low(cutoff) | Filter::High(cutoff) => first.tune(along(cutoff, progress), FRAC_1_SQRT_2),
            Filter::Band(center, sharpness) => {
                first.tune(along(center, progress), sharpness);
                second.tune(along(center, progress) * 3.0, FRAC_1_SQRT_2);
            }
            Filter::Vowel(lower, upper) => {
                first.tune(along(lower, progress), VOWEL_SHARPNESS);
                second.tune(along(upper, progress), VOWEL_SHARPNESS);
            }
        }
    }

    pub fn pass(&mut self, input: f32) -> f32 {
        let [first, second] = &mut self.stages;
        match self.filter {
            Filter::None => input,
            Filter::Low(_) => first.pass(input).low,
            Filter::High(_) => first.pass(input).high,
            // A band alone falls off so slowly that all noise through it hisses.
            Filter::Band(..) => second.pass(first.pass(input).band).low,
            Filter::Vowel(..) => first.pass(input).band + SECOND_FORMANT * second.pass(input).band,
        }
    }
}
