//! The instruments of note blocks, and the piano of the music.

use strum::{EnumString, VariantArray};

use crate::sound::synth::{Layer, SoundPatch, Wave, layer, noise, ring, tap, thump};

const NOTE_LEVEL: f32 = -19.0;
const PIANO_LEVEL: f32 = -23.0;
/// A partial above this many hertz is left out.
const HIGHEST_PARTIAL: f32 = 16_000.0;

/// The snake-case name is the value of a note block's `instrument`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Instrument {
    Harp,
    Basedrum,
    Snare,
    Hat,
    Bass,
    Flute,
    Bell,
    Guitar,
    Chime,
    Xylophone,
    IronXylophone,
    CowBell,
    Didgeridoo,
    Bit,
    Banjo,
    Pling,
    Trumpet,
    TrumpetExposed,
    TrumpetWeathered,
    TrumpetOxidized,
}

/// The pitch of a MIDI number, in equal temperament.
fn hertz_of(key: u8) -> f32 {
    440.0 * ((f32::from(key) - 69.0) / 12.0).exp2()
}

impl Instrument {
    /// The MIDI number of note 0, which is an F sharp. A drum has no true pitch, but rises with its note all the same.
    fn lowest_key(self) -> u8 {
        match self {
            Self::Bass | Self::Didgeridoo => 30,
            Self::Guitar | Self::TrumpetWeathered | Self::TrumpetOxidized => 42,
            Self::Flute | Self::CowBell => 66,
            Self::Bell | Self::Chime | Self::Xylophone => 78,
            _ => 54,
        }
    }

    pub(super) fn patch(self, note: u8) -> SoundPatch {
        let hertz = hertz_of(self.lowest_key() + note);
        let held = |wave, length| layer(wave, [hertz; 3], length);
        let brass = |brightness: f32| {
            vec![held(Wave::Saw, 0.45).low([2.6, brightness, 2.8].map(|ratio| ratio * hertz)).attack(0.025)]
        };
        let layers = match self {
            Self::Harp => partials(hertz, 0.28, &[(1.0, 1.0), (2.0, 0.4), (3.0, 0.18), (4.0, 0.08), (5.0, 0.04)]),
            Self::Bass => partials(
                hertz,
                0.22,
                &[(1.0, 1.0), (2.0, 0.8), (3.0, 0.5), (4.0, 0.3), (5.0, 0.15), (7.0, 0.12), (9.0, 0.08)],
            ),
            Self::Guitar => vec![held(Wave::Saw, 1.0).low([14.0, 3.5, 2.0].map(|ratio| ratio * hertz)).decay(0.25)],
            Self::Banjo => vec![held(Wave::Saw, 0.6).band([7.0, 3.0, 2.0].map(|ratio| ratio * hertz), 0.8).decay(0.11)],
            Self::Pling => partials(hertz, 0.35, &[(1.0, 1.0), (2.0, 0.7), (4.0, 0.45), (6.0, 0.15), (8.0, 0.12)]),
            Self::Bell => partials(hertz, 0.35, &[(1.0, 1.0), (2.76, 0.3), (5.4, 0.1)]),
            Self::Chime => partials(hertz, 0.55, &[(1.0, 1.0), (2.0, 0.3), (3.01, 0.25), (4.17, 0.2), (5.43, 0.1)]),
            Self::Xylophone => partials(hertz, 0.06, &[(1.0, 1.0), (3.0, 0.35), (6.1, 0.1)]),
            Self::IronXylophone => partials(hertz, 0.25, &[(1.0, 1.0), (4.0, 0.35), (10.0, 0.06)]),
            Self::CowBell => partials(hertz, 0.09, &[(1.0, 1.0), (1.48, 0.45), (2.0, 0.3), (3.0, 0.3), (4.44, 0.2)]),
            Self::Flute => vec![
                held(Wave::Sine, 0.5).attack(0.04).tremolo(5.0, 0.1),
                held(Wave::Saw, 0.5).low([hertz * 2.0; 3]).attack(0.05).gain(0.3),
                noise(0.3).band([hertz * 3.0; 3], 2.0).attack(0.02).decay(0.08).gain(0.08),
            ],
            Self::Didgeridoo => vec![
                held(Wave::Saw, 0.6).band([260.0, 520.0, 320.0], 2.0).attack(0.03),
                held(Wave::Sine, 0.6).attack(0.03).gain(0.8),
            ],
            Self::Bit => vec![held(Wave::Square, 0.32).low([9000.0; 3]).decay(0.3)],
            Self::Trumpet => brass(8.0),
            Self::TrumpetExposed => brass(4.5),
            Self::TrumpetWeathered => brass(7.0),
            Self::TrumpetOxidized => brass(3.8),
            Self::Basedrum => vec![thump(hertz / 4.0, 0.05), tap(hertz * 2.0, 1.0, 0.006).gain(0.3)],
            Self::Snare => vec![tap(hertz * 8.0, 0.5, 0.04), thump(hertz / 2.0, 0.02).gain(0.5)],
            Self::Hat => vec![noise(0.07).high(hertz * 12.0).decay(0.012), tap(hertz * 8.0, 6.0, 0.006).gain(0.6)],
        };
        SoundPatch::new(if self == Self::Hat { NOTE_LEVEL - 6.0 } else { NOTE_LEVEL }, layers)
    }
}

/// A soft piano. A second string, a little out of tune, makes it shimmer.
pub(super) fn piano(key: u8) -> SoundPatch {
    let hertz = hertz_of(key);
    let decay = 0.7 * (hertz_of(60) / hertz).powf(0.3);
    let strings = partials(hertz, decay, &[(1.0, 1.0), (1.0015, 0.35), (2.001, 0.32), (3.004, 0.1), (4.01, 0.04)]);
    SoundPatch::new(PIANO_LEVEL, strings.into_iter().map(|string| string.attack(0.008)).collect())
}

/// A struck or plucked tone, from the ratio of each partial to `hertz` and its gain. Higher ones die sooner.
fn partials(hertz: f32, decay: f32, partials: &[(f32, f32)]) -> Vec<Layer> {
    let audible = partials.iter().filter(|(ratio, _)| hertz * ratio < HIGHEST_PARTIAL);
    audible.map(|&(ratio, gain)| ring(hertz * ratio, decay / ratio.sqrt()).gain(gain)).collect()
}
