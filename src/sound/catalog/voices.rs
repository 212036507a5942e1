//! The voices of mobs. Each has one call, which is made short and sharp for pain, and long and falling for death.

use strum::VariantArray;

use crate::content::MobVoice;
use crate::sound::synth::{Layer, SoundPatch, Wave, bubbles, grains, layer, noise, ring, tap, throat, thump};

const MAX_HURT_SECONDS: f32 = 0.28;
const MIN_DEATH_SECONDS: f32 = 0.55;
const MAX_DEATH_SECONDS: f32 = 1.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
pub enum MobCall {
    Idle,
    Hurt,
    Death,
}

impl MobCall {
    pub(super) fn patch(self, voice: MobVoice) -> SoundPatch {
        let layers = call(voice);

        let length = layers.iter().map(Layer::end).fold(0.0, f32::max);
        let level = match voice {
            MobVoice::Roar => -14.0,
            MobVoice::Buzz | MobVoice::Hum | MobVoice::Squeak | MobVoice::Skitter | MobVoice::Hiss => -26.0,
            _ => -21.0,
        };
        let changed = |bend, new_length: f32| {
            layers.iter().map(|layer| layer.bent(bend).stretched(new_length / length)).collect::<Vec<_>>()
        };
        match self {
            Self::Idle => SoundPatch::new(level, layers),
            Self::Hurt => SoundPatch::new(level + 2.0, changed([1.45, 1.4, 1.15], length.min(MAX_HURT_SECONDS))),
            Self::Death => SoundPatch::new(
                level + 2.0,
                changed([1.35, 1.0, 0.6], length.clamp(MIN_DEATH_SECONDS, MAX_DEATH_SECONDS)),
            ),
        }
    }

    /// What a caption says after the mob's name.
    pub(in crate::sound) fn verb(self, voice: MobVoice) -> &'static str {
        match (self, voice) {
            (Self::Hurt, _) => "is hurt",
            (Self::Death, _) => "dies",
            (_, MobVoice::Bark) => "barks",
            (_, MobVoice::Bleat) => "bleats",
            (_, MobVoice::Breathe) => "breathes",
            (_, MobVoice::Buzz) => "buzzes",
            (_, MobVoice::Cackle) => "cackles",
            (_, MobVoice::Clank) => "clanks",
            (_, MobVoice::Cluck) => "clucks",
            (_, MobVoice::Groan) => "groans",
            (_, MobVoice::Growl) => "growls",
            (_, MobVoice::Grunt) => "grunts",
            (_, MobVoice::Hiss) => "hisses",
            (_, MobVoice::Hum) => "hums",
            (_, MobVoice::Meow) => "meows",
            (_, MobVoice::Moo) => "moos",
            (_, MobVoice::Mumble) => "mumbles",
            (_, MobVoice::Neigh) => "neighs",
            (_, MobVoice::Oink) => "oinks",
            (_, MobVoice::Rattle) => "rattles",
            (_, MobVoice::Roar) => "roars",
            (_, MobVoice::Screech) => "screeches",
            (_, MobVoice::Silent) => "stirs",
            (_, MobVoice::Skitter) => "skitters",
            (_, MobVoice::Squeak) => "squeaks",
            (_, MobVoice::Squelch) => "squelches",
            (_, MobVoice::Wail) => "wails",
            (_, MobVoice::Warble) => "warbles",
        }
    }
}

fn call(voice: MobVoice) -> Vec<Layer> {
    let breath = |hertz: f32, length: f32| noise(length).band([hertz; 3], 1.5).attack(length * 0.2);
    match voice {
        MobVoice::Bark => vec![
            throat([300.0, 440.0, 240.0], [500.0, 850.0, 450.0], [1100.0, 1500.0, 1000.0], 0.14)
                .rough(0.08)
                .repeated(2, 0.26),
            breath(1200.0, 0.12).gain(0.35),
        ],
        MobVoice::Bleat => vec![
            throat([290.0, 310.0, 275.0], [550.0, 780.0, 700.0], [1700.0, 1850.0, 1700.0], 0.75)
                .vibrato(9.0, 0.045)
                .tremolo(9.0, 0.55),
        ],
        MobVoice::Breathe => vec![
            noise(1.2).band([420.0, 800.0, 380.0], 5.0).attack(0.45),
            grains(45.0, 1.2).band([2400.0; 3], 1.0).attack(0.2).gain(0.3),
        ],
        MobVoice::Buzz => vec![
            layer(Wave::Saw, [215.0, 240.0, 220.0], 1.1).low([1800.0; 3]).attack(0.3).vibrato(6.0, 0.02).rough(0.015),
        ],
        MobVoice::Cackle => vec![
            throat([520.0, 470.0, 400.0], [620.0; 3], [2100.0; 3], 0.1).repeated(5, 0.135),
            breath(2400.0, 0.7).tremolo(7.4, 0.9).gain(0.2),
        ],
        MobVoice::Clank => vec![
            ring(187.0, 0.09).repeated(2, 0.3),
            ring(521.0, 0.08).gain(0.8),
            ring(1130.0, 0.05).gain(0.5),
            layer(Wave::Saw, [38.0, 52.0, 42.0], 0.45).band([900.0; 3], 8.0).attack(0.1).gain(0.4),
        ],
        MobVoice::Cluck => vec![
            throat([480.0, 400.0, 330.0], [700.0; 3], [1400.0; 3], 0.06).repeated(3, 0.13).gain(0.7),
            throat([450.0, 720.0, 620.0], [800.0, 1000.0, 800.0], [1700.0; 3], 0.2).rough(0.05).after(0.44),
        ],
        MobVoice::Groan => vec![
            throat([84.0, 98.0, 70.0], [380.0, 560.0, 400.0], [850.0, 1050.0, 800.0], 1.25)
                .rough(0.12)
                .tremolo(27.0, 0.3),
            breath(700.0, 1.25).gain(0.25),
        ],
        MobVoice::Growl => {
            vec![throat([62.0, 74.0, 58.0], [420.0, 620.0, 450.0], [1300.0; 3], 0.9).rough(0.2).tremolo(21.0, 0.7)]
        }
        MobVoice::Grunt => vec![
            throat([95.0, 120.0, 75.0], [380.0; 3], [1000.0; 3], 0.2).rough(0.18).repeated(2, 0.3),
            breath(1500.0, 0.18).gain(0.3),
        ],
        MobVoice::Hiss => vec![noise(0.5).band([3800.0, 4600.0, 3600.0], 1.5).attack(0.04)],
        MobVoice::Hum => vec![
            layer(Wave::Sine, [440.0; 3], 1.4).attack(0.5),
            layer(Wave::Sine, [663.0; 3], 1.4).attack(0.5).tremolo(5.0, 0.6).gain(0.6),
        ],
        MobVoice::Meow => {
            vec![throat([520.0, 740.0, 480.0], [500.0, 1150.0, 600.0], [2500.0, 1900.0, 1100.0], 0.7).rough(0.006)]
        }
        MobVoice::Moo => {
            vec![throat([105.0, 138.0, 98.0], [230.0, 480.0, 330.0], [650.0, 900.0, 720.0], 1.2).attack(0.3)]
        }
        MobVoice::Mumble => vec![throat([135.0, 172.0, 128.0], [270.0, 420.0, 260.0], [1150.0, 1400.0, 1050.0], 0.42)],
        MobVoice::Neigh => vec![
            throat([720.0, 880.0, 360.0], [900.0, 950.0, 600.0], [2000.0, 1900.0, 1400.0], 1.0)
                .vibrato(11.0, 0.09)
                .tremolo(11.0, 0.5),
            breath(600.0, 0.3).tremolo(30.0, 0.8).after(0.95).gain(0.4),
        ],
        MobVoice::Oink => vec![
            throat([130.0, 210.0, 140.0], [420.0, 560.0, 350.0], [900.0, 1500.0, 2000.0], 0.17)
                .rough(0.15)
                .tremolo(42.0, 0.6)
                .repeated(2, 0.25),
        ],
        MobVoice::Rattle => vec![
            tap(1250.0, 9.0, 0.009).repeated(7, 0.062),
            tap(2300.0, 8.0, 0.006).after(0.03).repeated(6, 0.07).gain(0.6),
        ],
        MobVoice::Roar => vec![
            throat([70.0, 125.0, 55.0], [400.0, 800.0, 380.0], [900.0, 1400.0, 800.0], 2.0)
                .rough(0.25)
                .tremolo(31.0, 0.4),
            noise(2.0).band([400.0, 1100.0, 350.0], 1.2).attack(0.4).gain(0.6),
        ],
        MobVoice::Screech => vec![
            throat([900.0, 1350.0, 800.0], [1400.0; 3], [2900.0; 3], 0.7).rough(0.07).tremolo(38.0, 0.4),
            breath(3000.0, 0.7).gain(0.3),
        ],
        // Only a blow on its body is heard.
        MobVoice::Silent => vec![thump(150.0, 0.03), tap(500.0, 1.5, 0.02)],
        MobVoice::Skitter => {
            vec![breath(3200.0, 0.55).tremolo(24.0, 0.95), tap(1900.0, 5.0, 0.004).repeated(8, 0.055).gain(0.6)]
        }
        MobVoice::Squeak => {
            vec![layer(Wave::Sine, [2300.0, 3300.0, 2700.0], 0.07).attack(0.015).rough(0.03).repeated(3, 0.12)]
        }
        MobVoice::Squelch => {
            vec![noise(0.26).band([280.0, 950.0, 380.0], 7.0).attack(0.03), bubbles(55.0, 340.0, 0.32).gain(0.8)]
        }
        MobVoice::Wail => vec![
            throat([560.0, 820.0, 520.0], [600.0, 850.0, 550.0], [1100.0; 3], 1.7)
                .vibrato(5.5, 0.03)
                .rough(0.005)
                .attack(0.45),
        ],
        MobVoice::Warble => vec![
            throat([90.0, 210.0, 120.0], [300.0, 700.0, 350.0], [1900.0, 800.0, 1600.0], 0.6)
                .vibrato(14.0, 0.25)
                .attack(0.3),
            layer(Wave::Sine, [500.0, 260.0, 620.0], 0.6).vibrato(19.0, 0.1).attack(0.3).gain(0.4),
        ],
    }
}
