//! Steps, digging and placing. Each material has one sound of being touched, which the rest are made from.

use strum::VariantArray;

use crate::content::SoundMaterial;
use crate::sound::Caption;
use crate::sound::synth::{Layer, SoundPatch, bubbles, grains, noise, ring, tap, thump, tinkle};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
pub enum BlockSound {
    Step,
    /// One blow of digging.
    Hit,
    Break,
    Place,
}

impl BlockSound {
    pub(super) fn patch(self, material: SoundMaterial) -> SoundPatch {
        let touched = |pitch: f32, length: f32| {
            touch(material).into_iter().map(move |layer| layer.bent([pitch; 3]).stretched(length))
        };
        // The ear is keenest where the bright materials have their power, so they are this many decibels quieter.
        let trim = match material {
            SoundMaterial::Grass | SoundMaterial::Glass | SoundMaterial::Crystal | SoundMaterial::Sand => -3.0,
            _ => 0.0,
        };
        match self {
            // The heel, and then the toe.
            Self::Step => {
                let toe = touched(1.0, 0.7).map(|layer| layer.after(0.055).gain(layer.gain * 0.4));
                SoundPatch::new(-28.0 + trim, touched(1.0, 1.0).chain(toe).collect())
            }
            Self::Hit => SoundPatch::new(-25.0 + trim, touched(0.85, 0.8).collect()),
            Self::Place => {
                SoundPatch::new(-20.0 + trim, touched(0.8, 1.2).chain([thump(130.0, 0.025).gain(0.6)]).collect())
            }
            Self::Break => SoundPatch::new(-19.0 + trim, touched(0.75, 1.5).chain([debris(material)]).collect()),
        }
    }

    pub(super) fn caption(self) -> Caption {
        match self {
            Self::Step => Caption::new("footsteps", ""),
            Self::Hit => Caption::new("digging", ""),
            Self::Break => Caption::new("block", "breaks"),
            Self::Place => Caption::new("block", "placed"),
        }
    }
}

fn touch(material: SoundMaterial) -> Vec<Layer> {
    let crunch =
        |rate, hertz, length: f32| grains(rate, length).band([hertz; 3], 0.9).attack(0.012).decay(length * 0.4);
    match material {
        SoundMaterial::Stone => {
            vec![tap(1900.0, 2.0, 0.012), tap(480.0, 3.0, 0.018), crunch(500.0, 3200.0, 0.08).gain(0.3)]
        }
        SoundMaterial::Wood => vec![ring(205.0, 0.03), ring(470.0, 0.022).gain(0.8), tap(900.0, 3.0, 0.014).gain(0.7)],
        SoundMaterial::Dirt => vec![tap(260.0, 1.0, 0.03), crunch(450.0, 750.0, 0.13).gain(0.6)],
        SoundMaterial::Grass => vec![crunch(1500.0, 3000.0, 0.17).attack(0.025), tap(240.0, 1.0, 0.025).gain(0.4)],
        SoundMaterial::Gravel => {
            vec![crunch(260.0, 1300.0, 0.2), crunch(160.0, 2800.0, 0.16).gain(0.5), tap(300.0, 1.0, 0.02).gain(0.4)]
        }
        SoundMaterial::Sand => vec![
            noise(0.2).band([1500.0, 2300.0, 1900.0], 0.6).attack(0.04).decay(0.06),
            tap(200.0, 1.0, 0.03).gain(0.25),
        ],
        SoundMaterial::Snow => {
            vec![grains(900.0, 0.2).band([700.0, 1050.0, 1350.0], 3.0).attack(0.04).tremolo(55.0, 0.5)]
        }
        SoundMaterial::Glass => {
            vec![tap(3600.0, 4.0, 0.008), ring(2650.0, 0.025).gain(0.7), ring(4870.0, 0.018).gain(0.5)]
        }
        SoundMaterial::Metal => {
            vec![
                ring(523.0, 0.07),
                ring(1290.0, 0.06).gain(0.8),
                ring(2210.0, 0.04).gain(0.5),
                tap(2500.0, 1.5, 0.008).gain(0.6),
            ]
        }
        SoundMaterial::Wool => vec![noise(0.15).band([240.0, 190.0, 160.0], 0.8).attack(0.02).decay(0.04)],
        SoundMaterial::Slime => {
            vec![noise(0.18).band([350.0, 900.0, 500.0], 6.0).attack(0.02), bubbles(60.0, 420.0, 0.18).gain(0.7)]
        }
        SoundMaterial::Crystal => vec![
            ring(1568.0, 0.1),
            ring(2349.0, 0.08).gain(0.7),
            ring(3951.0, 0.05).gain(0.5),
            tap(3000.0, 2.0, 0.006).gain(0.4),
        ],
    }
}

/// The pieces of a broken block, as they fall.
fn debris(material: SoundMaterial) -> Layer {
    let rubble =
        |rate, hertz: f32| grains(rate, 0.38).band([hertz * 1.2, hertz, hertz * 0.8], 1.2).decay(0.13).after(0.02);
    match material {
        SoundMaterial::Stone => rubble(170.0, 1100.0),
        SoundMaterial::Wood => rubble(110.0, 800.0),
        SoundMaterial::Dirt => rubble(300.0, 480.0),
        SoundMaterial::Grass => rubble(900.0, 2800.0),
        SoundMaterial::Gravel => rubble(240.0, 1500.0),
        SoundMaterial::Sand => rubble(3000.0, 2000.0),
        SoundMaterial::Snow => rubble(700.0, 900.0),
        SoundMaterial::Wool => rubble(1500.0, 300.0).gain(0.6),
        SoundMaterial::Metal => tinkle(35.0, 1100.0, 0.4).decay(0.15),
        SoundMaterial::Glass => tinkle(110.0, 4200.0, 0.6).decay(0.17).gain(2.0),
        SoundMaterial::Crystal => tinkle(45.0, 2800.0, 0.7).decay(0.25),
        SoundMaterial::Slime => bubbles(50.0, 320.0, 0.35),
    }
}
