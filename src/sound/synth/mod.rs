//! Synthesis: a patch to the samples of a clip.

mod filter;
mod layer;
mod oscillator;

use std::f32::consts::{FRAC_PI_2, TAU};

use self::filter::RunningFilter;
pub use self::layer::*;
use self::oscillator::Oscillator;
use super::SAMPLE_RATE;
use super::random::SoundRng;

const RATE: f32 = SAMPLE_RATE as f32;
/// The highest frequency, in periods a sample. It is a little under the Nyquist limit.
const MAX_STEP: f32 = 0.45;
/// The pitch, the filter and the envelope are worked out once in this many samples.
const CONTROL_SAMPLES: usize = 32;
/// The share of a layer over which it fades out.
const RELEASE: f32 = 0.3;
/// The ear adds up a sound over about this many samples.
const LOUDNESS_WINDOW: usize = SAMPLE_RATE as usize / 20;
/// A clip is made quieter than its level if it would else peak above this.
const MAX_PEAK: f32 = 0.95;
/// A loop's end and its start overlap by this many samples.
const LOOP_OVERLAP: usize = SAMPLE_RATE as usize / 4;
/// A clip's last samples are faded to nothing.
const TAIL_SAMPLES: usize = 256;
/// The pole of the DC blocker, which cuts below about 20 Hz.
const DC_BLOCKER_POLE: f32 = 0.9974;

/// `seed` chooses among clips that sound alike.
pub fn render(patch: &SoundPatch, seed: u64) -> Vec<f32> {
    let mut rng = SoundRng::new(seed);
    let mut clip = Vec::new();
    for layer in &patch.layers {
        for repeat in 0..layer.repeats {
            let (lateness, strength) =
                if repeat == 0 { (0.0, 1.0) } else { (0.2 * rng.signed(), 0.8 + 0.2 * rng.signed()) };
            let start = ((layer.start + (f32::from(repeat) + lateness) * layer.interval) * RATE) as usize;
            let samples = render_layer(layer, patch.is_loop, &mut rng);
            let gain = layer.gain * strength / loudness(&samples);
            clip.resize(clip.len().max(start + samples.len()), 0.0);
            for (sum, sample) in clip[start..].iter_mut().zip(samples) {
                *sum += sample * gain;
            }
        }
    }
    remove_dc_offset(&mut clip);
    if patch.is_loop {
        join_ends(&mut clip);
    } else {
        for (sample, index) in clip.iter_mut().rev().zip(0..TAIL_SAMPLES) {
            *sample *= index as f32 / TAIL_SAMPLES as f32;
        }
    }
    let peak = clip.iter().fold(f32::EPSILON, |peak, sample| peak.max(sample.abs()));
    let gain = (10f32.powf(patch.level / 20.0) / loudness(&clip)).min(MAX_PEAK / peak);
    for sample in &mut clip {
        *sample *= gain;
    }
    clip
}

fn render_layer(layer: &Layer, is_loop: bool, rng: &mut SoundRng) -> Vec<f32> {
    let mut samples = vec![0.0; (layer.length * RATE) as usize];
    let (mut oscillator, mut filter) = (Oscillator::new(layer.wave), RunningFilter::new(layer.filter));
    let (mut gain, mut stray) = (0.0, 0.0);
    for (index, part) in samples.chunks_mut(CONTROL_SAMPLES).enumerate() {
        let time = (index * CONTROL_SAMPLES + part.len()) as f32 / RATE;
        let progress = (time / layer.length).min(1.0);
        let swing = |lfo: Lfo| if lfo.depth > 0.0 { lfo.depth * (TAU * lfo.rate * time).sin() } else { 0.0 };
        stray += (3.0 * rng.signed() - stray) * 0.15;
        let step = along(layer.pitch, progress) * (1.0 + swing(layer.vibrato) + stray * layer.roughness) / RATE;
        filter.tune(progress);
        let target = if is_loop { 1.0 } else { envelope(layer, time, progress) } * (1.0 + swing(layer.tremolo));
        let slope = (target - gain) / part.len() as f32;
        for sample in part {
            *sample = filter.pass(oscillator.next(step.min(MAX_STEP), rng)) * gain;
            gain += slope;
        }
    }
    samples
}

fn envelope(layer: &Layer, time: f32, progress: f32) -> f32 {
    let smooth = |share: f32| if share < 1.0 { share * share * (3.0 - 2.0 * share) } else { 1.0 };
    smooth(time / layer.attack)
        * (-(time - layer.attack).max(0.0) / layer.decay).exp()
        * smooth((1.0 - progress) / RELEASE)
}

/// The frequency at `progress` from 0 to 1, on a parabola in pitch through the curve's points.
fn along([start, middle, end]: Curve, progress: f32) -> f32 {
    if start == middle && middle == end {
        return middle;
    }
    let (from, to, centered) = ((start / middle).ln(), (end / middle).ln(), 2.0 * progress - 1.0);
    middle * ((to - from) / 2.0 * centered + (to + from) / 2.0 * centered * centered).exp()
}

/// The root mean square of the loudest stretch. It is never 0.
fn loudness(samples: &[f32]) -> f32 {
    let energies: Vec<f32> =
        samples.chunks(LOUDNESS_WINDOW / 2).map(|half| half.iter().map(|sample| sample * sample).sum()).collect();
    let with_next = |index: usize| energies[index] + energies.get(index + 1).unwrap_or(&0.0);
    ((0..energies.len()).map(with_next).fold(f32::EPSILON, f32::max) / LOUDNESS_WINDOW as f32).sqrt()
}

fn remove_dc_offset(samples: &mut [f32]) {
    let (mut last_in, mut last_out) = (0.0, 0.0);
    for sample in samples {
        last_out = *sample - last_in + DC_BLOCKER_POLE * last_out;
        last_in = std::mem::replace(sample, last_out);
    }
}

/// Fades the clip's end into its start, at an even power.
fn join_ends(clip: &mut Vec<f32>) {
    let tail = clip.split_off(clip.len() - LOOP_OVERLAP);
    for (index, (head, tail)) in clip.iter_mut().zip(tail).enumerate() {
        let (rising, falling) = (index as f32 / LOOP_OVERLAP as f32 * FRAC_PI_2).sin_cos();
        *head = *head * rising + tail * falling;
    }
}
