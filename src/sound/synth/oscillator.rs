//! The waves, one sample at a time.

use std::f32::consts::TAU;

use super::{MAX_STEP, RATE, Wave};
use crate::sound::random::SoundRng;

/// What is left of a grain after a sample. It lasts about a millisecond.
const GRAIN_DECAY: f32 = 0.975;
/// The most pings that ring at once.
const PINGS: usize = 6;
/// The share of the way to its envelope that a ping's loudness goes in a sample, so that it starts without a click.
const PING_ATTACK: f32 = 0.05;

#[derive(Clone, Copy, Default)]
struct Ping {
    phase: f32,
    step: f32,
    envelope: f32,
    loudness: f32,
}

pub struct Oscillator {
    wave: Wave,
    /// The part of the period that has passed.
    phase: f32,
    grain: f32,
    pings: [Ping; PINGS],
    /// The samples until the next grain or ping.
    wait: f32,
}

impl Oscillator {
    pub fn new(wave: Wave) -> Self {
        Self { wave, phase: 0.0, grain: 0.0, pings: [Ping::default(); PINGS], wait: 0.0 }
    }

    /// `step` is the pitch, in periods a sample.
    pub fn next(&mut self, step: f32, rng: &mut SoundRng) -> f32 {
        let phase = self.phase;
        self.phase = wrapped(phase + step);
        match self.wave {
            Wave::Sine => sine(phase),
            Wave::Saw => saw(phase, step),
            Wave::Square => saw(phase, step) - saw(wrapped(phase + 0.5), step),
            Wave::Noise => rng.signed(),
            Wave::Grains(rate) => {
                if self.is_due(rate, rng) {
                    self.grain = self.grain.max(0.15 + 0.85 * rng.fraction().powi(2));
                }
                // The floor keeps the number from becoming subnormal, which is slow.
                self.grain = (self.grain * GRAIN_DECAY).max(1e-6);
                self.grain * rng.signed()
            }
            Wave::Pings { rate, decay, rise } => {
                if self.is_due(rate, rng) {
                    self.start_ping(step, rng);
                }
                self.ring(1.0 / (decay * RATE), rise)
            }
        }
    }

    /// Whether something that happens at random, `rate` times a second, happens in this sample.
    fn is_due(&mut self, rate: f32, rng: &mut SoundRng) -> bool {
        self.wait -= 1.0;
        let is_due = self.wait < 0.0;
        if is_due {
            self.wait = -(1.0 - rng.fraction()).ln() * RATE / rate;
        }
        is_due
    }

    /// A ping is up to an octave from the pitch.
    fn start_ping(&mut self, step: f32, rng: &mut SoundRng) {
        if let Some(ping) = self.pings.iter_mut().min_by(|one, other| one.envelope.total_cmp(&other.envelope)) {
            ping.step = step * rng.signed().exp2();
            ping.envelope = 0.3 + 0.7 * rng.fraction();
        }
    }

    /// `fading` is the share of its loudness that a ping loses in a sample.
    fn ring(&mut self, fading: f32, rise: f32) -> f32 {
        let mut sum = 0.0;
        for ping in self.pings.iter_mut().filter(|ping| ping.envelope > 1e-3) {
            ping.envelope *= 1.0 - fading;
            ping.loudness += (ping.envelope - ping.loudness) * PING_ATTACK;
            ping.step = (ping.step * (1.0 + rise * fading)).min(MAX_STEP);
            ping.phase = wrapped(ping.phase + ping.step);
            sum += sine(ping.phase) * ping.loudness;
        }
        sum
    }
}

fn wrapped(phase: f32) -> f32 {
    if phase < 1.0 { phase } else { phase - 1.0 }
}

/// The sine of a part of a turn from 0 to 1, to within 0.0002.
fn sine(phase: f32) -> f32 {
    let centered = 0.5 - phase;
    let angle = (0.25 - (centered.abs() - 0.25).abs()).copysign(centered) * TAU;
    let square = angle * angle;
    angle * (1.0 - square / 6.0 * (1.0 - square / 20.0 * (1.0 - square / 42.0)))
}

/// A sawtooth whose edge is rounded over two samples (PolyBLEP), so that it has few false low tones. It falls, so that
/// it is in phase with the sine.
fn saw(phase: f32, step: f32) -> f32 {
    let rounding = if phase < step {
        -(1.0 - phase / step).powi(2)
    } else if phase > 1.0 - step {
        (1.0 + (phase - 1.0) / step).powi(2)
    } else {
        0.0
    };
    1.0 - 2.0 * phase + rounding
}
