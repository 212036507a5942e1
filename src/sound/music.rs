//! Music that is made up as the game goes: a minute or so of slow piano, and then some minutes of silence.
//!
//! A piece is four phrases over the same four chords. Each bar has a spread chord in the left hand. The tune is absent
//! from the first phrase, stated in the second, varied in the third and recalled in the fourth.

use std::ops::Range;

use super::random::SoundRng;
use super::{Cue, Sound, SoundSource};
use crate::timing::TICKS_PER_SECOND;

/// The seconds of play before the first piece, and between pieces.
const FIRST_REST: Range<u32> = 30..70;
const REST: Range<u32> = 180..360;
/// The ticks in a beat.
const BEAT: Range<u32> = 30..40;
const BEATS_PER_BAR: u32 = 8;
const BARS_PER_PHRASE: usize = 4;
/// The steps of the scale that a spread chord takes from its root: the root, the fifth, the ninth and the tenth.
const SPREAD: [i32; 4] = [0, 4, 8, 9];
/// For each bar, the chord's root as a step of the scale.
const PROGRESSIONS: [[i32; BARS_PER_PHRASE]; 5] =
    [[0, 3, 0, 3], [0, -2, 3, 4], [3, 0, 4, -2], [0, 4, -2, 3], [-2, 3, 0, 4]];
/// The beats of a bar on which the tune has notes.
const RHYTHMS: [&[u32]; 6] = [&[0, 3, 4], &[2, 4], &[0, 6], &[1, 2, 4], &[4], &[0, 2, 3, 6]];
/// The tune's lowest and highest step of the scale.
const LOWEST_TUNE_STEP: i32 = 12;
const HIGHEST_TUNE_STEP: i32 = 21;
/// An echo stands in for a room: it comes this many ticks later from the other side, with this share of the gain.
const ECHO_TICKS: u32 = 14;
const ECHO_GAIN: f32 = 0.22;

/// Where the player is, as far as music cares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mood {
    #[default]
    Day,
    /// It is night, or the player is underground.
    Dark,
    OtherDimension,
}

impl Mood {
    /// The semitones of each step above the key note: major, natural minor and harmonic minor.
    fn scale(self) -> [i32; 7] {
        match self {
            Self::Day => [0, 2, 4, 5, 7, 9, 11],
            Self::Dark => [0, 2, 3, 5, 7, 8, 10],
            Self::OtherDimension => [0, 2, 3, 5, 7, 8, 11],
        }
    }

    /// The MIDI number of the lowest key note that a piece may have.
    fn lowest_key(self) -> i32 {
        if self == Self::Day { 48 } else { 45 }
    }
}

pub struct MusicComposer {
    rng: SoundRng,
    /// The ticks that have been played.
    now: u32,
    next_piece: u32,
    /// The notes that are still to come, each with its tick.
    score: Vec<(u32, Cue)>,
}

/// What stays the same throughout a piece.
struct Tonality {
    scale: [i32; 7],
    key: i32,
}

/// The notes of one bar of the tune, as beats and steps of the scale.
type TuneBar = Vec<(u32, i32)>;

impl MusicComposer {
    pub fn new(seed: u64) -> Self {
        let mut composer = Self { rng: SoundRng::new(seed), now: 0, next_piece: 0, score: Vec::new() };
        composer.next_piece = composer.within(FIRST_REST) * TICKS_PER_SECOND;
        composer
    }

    /// The notes that begin in the next tick.
    pub fn tick(&mut self, mood: Mood) -> Vec<Cue> {
        self.now += 1;
        if self.now == self.next_piece {
            self.next_piece = self.compose(mood) + self.within(REST) * TICKS_PER_SECOND;
        }
        self.score.extract_if(.., |&mut (tick, _)| tick <= self.now).map(|(_, note)| note).collect()
    }

    fn within(&mut self, range: Range<u32>) -> u32 {
        range.start + self.rng.below(range.end - range.start)
    }

    /// Writes a piece that starts now, and returns the tick of its last chord.
    fn compose(&mut self, mood: Mood) -> u32 {
        let tonality = Tonality { scale: mood.scale(), key: mood.lowest_key() + self.rng.below(6) as i32 };
        let beat = self.within(BEAT);
        let chords = self.rng.pick(&PROGRESSIONS);
        let (theme, variation) = (self.tune_over(chords), self.tune_over(chords));
        let mut start = self.now;
        for tune in [None, Some(&theme), Some(&variation), Some(&theme)] {
            for (bar, root) in chords.into_iter().enumerate() {
                for (index, step) in (0..).zip(SPREAD) {
                    if index < 2 || self.rng.chance(0.7) {
                        self.write(start + index * beat, &tonality, root + step, if index == 0 { 0.7 } else { 0.45 });
                    }
                }
                for &(on_beat, step) in tune.map_or(&[][..], |tune| &tune[bar]) {
                    self.write(start + on_beat * beat, &tonality, step, 0.85);
                }
                start += BEATS_PER_BAR * beat;
            }
        }
        for (index, step) in (0..).zip([0, 4, 9, 14]) {
            self.write(start + index * beat / 4, &tonality, step, 0.55);
        }
        start
    }

    /// The tune moves by small steps, and each bar begins and ends on a note of its chord.
    fn tune_over(&mut self, chords: [i32; BARS_PER_PHRASE]) -> [TuneBar; BARS_PER_PHRASE] {
        let mut step = 14 + self.rng.below(4) as i32;
        chords.map(|root| {
            let rhythm = self.rng.pick(&RHYTHMS);
            let mut notes = TuneBar::new();
            for (index, &beat) in rhythm.iter().enumerate() {
                step = (step + self.rng.pick(&[-2, -1, 1, 2])).clamp(LOWEST_TUNE_STEP, HIGHEST_TUNE_STEP);
                while (index == 0 || index == rhythm.len() - 1) && ![0, 2, 4].contains(&(step - root).rem_euclid(7)) {
                    step += 1;
                }
                notes.push((beat, step));
            }
            notes
        })
    }

    /// Adds a note and its echo, played a little unevenly. Low notes are on the left, as on a piano.
    fn write(&mut self, tick: u32, tonality: &Tonality, step: i32, gain: f32) {
        let key = tonality.key + 12 * step.div_euclid(7) + tonality.scale[step.rem_euclid(7) as usize];
        let (tick, gain) = (tick + self.rng.below(3), gain * (1.0 + 0.15 * self.rng.signed()));
        let pan = (key - 64) as f32 / 50.0;
        let note = |pan, gain| Cue::new(Sound::Piano(key as u8), SoundSource::Head { pan }).with_gain(gain);
        self.score.push((tick, note(pan, gain)));
        self.score.push((tick + ECHO_TICKS, note(-0.7 * pan.signum(), gain * ECHO_GAIN)));
    }
}
