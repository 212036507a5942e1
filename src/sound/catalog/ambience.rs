//! The sounds that go on for as long as their cause is near.

use strum::VariantArray;

use crate::sound::Caption;
use crate::sound::synth::{SoundPatch, Wave, bubbles, grains, layer, noise};

/// The length of a loop, in seconds. A quarter of a second goes into joining its ends, and every tone, vibrato and tremolo
/// has a whole number of periods in the rest.
const LENGTH: f32 = 5.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
pub enum Ambience {
    Rain,
    RainOnRoof,
    /// A snowfall or a storm, or the air rushing past in a glide or a long fall.
    Wind,
    /// Water that flows.
    Stream,
    /// The edge of still water.
    Shore,
    UnderWater,
    Fire,
    Lava,
    Portal,
    /// Primed TNT.
    Fuse,
    Minecart,
}

impl Ambience {
    /// Blocks make an ambient sound within this many blocks.
    pub(in crate::sound) const RANGE: i32 = 10;

    pub(super) fn patch(self) -> SoundPatch {
        let rush = |hertz, sharpness| noise(LENGTH).band([hertz; 3], sharpness);
        let patter = |rate, hertz| grains(rate, LENGTH).band([hertz; 3], 1.0);
        let drone = |hertz| layer(Wave::Saw, [hertz; 3], LENGTH).band([hertz * 3.0; 3], 2.0);
        let (level, layers) = match self {
            Self::Rain => (
                -29.0,
                vec![rush(1300.0, 0.5), patter(140.0, 2800.0).gain(0.8), bubbles(25.0, 1900.0, LENGTH).gain(0.3)],
            ),
            Self::RainOnRoof => (-33.0, vec![rush(330.0, 0.6), patter(110.0, 520.0)]),
            Self::Wind => {
                (-29.0, vec![rush(320.0, 1.2).tremolo(0.2, 0.4), rush(720.0, 6.0).tremolo(0.4, 0.7).gain(0.5)])
            }
            Self::Stream => {
                (-27.0, vec![bubbles(110.0, 850.0, LENGTH), rush(1300.0, 0.6).tremolo(1.4, 0.15).gain(0.6)])
            }
            Self::Shore => (-36.0, vec![rush(650.0, 0.7).tremolo(0.4, 0.75), bubbles(7.0, 560.0, LENGTH).gain(0.5)]),
            Self::UnderWater => {
                (-28.0, vec![rush(130.0, 0.9).tremolo(0.4, 0.3), bubbles(3.0, 380.0, LENGTH).gain(0.7)])
            }
            Self::Fire => (
                -29.0,
                vec![
                    patter(16.0, 2600.0),
                    patter(90.0, 1400.0).gain(0.4),
                    rush(190.0, 0.7).tremolo(2.2, 0.25).gain(0.6),
                ],
            ),
            Self::Lava => {
                (-26.0, vec![rush(110.0, 1.0).gain(0.6), bubbles(5.0, 210.0, LENGTH), patter(5.0, 1800.0).gain(0.3)])
            }
            Self::Portal => (
                -28.0,
                vec![
                    drone(74.0).vibrato(0.4, 0.04),
                    drone(111.0).vibrato(0.6, 0.03).gain(0.7),
                    rush(900.0, 7.0).tremolo(0.8, 0.8).gain(0.5),
                ],
            ),
            Self::Fuse => (-24.0, vec![rush(5200.0, 1.0), patter(200.0, 3400.0).gain(0.7)]),
            Self::Minecart => (
                -26.0,
                vec![rush(170.0, 1.5), patter(40.0, 900.0).tremolo(4.0, 0.9).gain(0.7), rush(2100.0, 12.0).gain(0.15)],
            ),
        };
        SoundPatch { is_loop: true, ..SoundPatch::new(level, layers) }
    }

    pub(super) fn caption(self) -> Option<Caption> {
        Some(match self {
            Self::Rain | Self::RainOnRoof => Caption::new("rain", "falls"),
            Self::Wind => Caption::new("wind", "blows"),
            Self::Stream => Caption::new("water", "flows"),
            Self::Shore => Caption::new("water", "laps"),
            Self::Fire => Caption::new("fire", "crackles"),
            Self::Lava => Caption::new("lava", "bubbles"),
            Self::Portal => Caption::new("portal", "hums"),
            Self::Fuse => Caption::danger("tnt", "fizzes"),
            Self::Minecart => Caption::new("minecart", "rolls"),
            Self::UnderWater => return None,
        })
    }
}
