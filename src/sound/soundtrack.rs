//! What the local player's speakers are to play: all that is heard, and music, as loud as the settings say.

use super::{Cue, Heard, Instrument, MixUpdate, MusicComposer, Sound, SoundSource};
use crate::config::Settings;

/// The note block's note and the piano's key that are played when the volume or the music is set, so that it can be
/// judged.
const SAMPLE_NOTE: u8 = 18;
const SAMPLE_KEY: u8 = 72;

pub struct Soundtrack {
    output: Box<dyn FnMut(MixUpdate)>,
    composer: MusicComposer,
    /// The last update without its cues, or `None` while all is stopped.
    sent: Option<MixUpdate>,
    /// The volume and the music of the settings when they were last seen.
    levels: Option<(u32, u32)>,
}

impl Soundtrack {
    /// `seed` chooses the music. `output` is called only when something changes.
    pub fn new(seed: u64, output: Box<dyn FnMut(MixUpdate)>) -> Self {
        Self { output, composer: MusicComposer::new(seed), sent: None, levels: None }
    }

    /// Plays one tick.
    pub fn play(&mut self, heard: Heard, settings: &Settings) {
        let Heard { ear, mut cues, ambience, is_under_water, has_travelled, mood } = heard;
        cues.extend(self.sample_of_new_level(settings));
        if volume_of(settings) == 0.0 {
            return self.stop();
        }
        if settings.music > 0 {
            let gain = gain_of(settings.music);
            cues.extend(self.composer.tick(mood).into_iter().map(|note| note.with_gain(note.gain * gain)));
        }
        let state = MixUpdate {
            ear,
            volume: volume_of(settings),
            is_muffled: is_under_water,
            ambience,
            ..MixUpdate::default()
        };
        if has_travelled || !cues.is_empty() || self.sent.as_ref() != Some(&state) {
            (self.output)(MixUpdate { cues, stops_all: has_travelled, ..state.clone() });
            self.sent = Some(state);
        }
    }

    /// Ends all sound, since the game stands still.
    pub fn pause(&mut self, settings: &Settings) {
        self.stop();
        if let Some(sample) = self.sample_of_new_level(settings).filter(|_| volume_of(settings) > 0.0) {
            let volume = volume_of(settings);
            (self.output)(MixUpdate { stops_all: true, volume, cues: vec![sample], ..MixUpdate::default() });
        }
    }

    fn stop(&mut self) {
        if let Some(last) = self.sent.take() {
            (self.output)(MixUpdate { stops_all: true, ambience: Vec::new(), ..last });
        }
    }

    fn sample_of_new_level(&mut self, settings: &Settings) -> Option<Cue> {
        let (volume, music) = self.levels.replace((settings.volume, settings.music))?;
        if music != settings.music && settings.music > 0 {
            return Some(Cue::new(Sound::Piano(SAMPLE_KEY), SoundSource::MIDDLE).with_gain(gain_of(settings.music)));
        }
        (volume != settings.volume).then(|| Cue::new(Sound::Note(Instrument::Harp, SAMPLE_NOTE), SoundSource::MIDDLE))
    }
}

fn volume_of(settings: &Settings) -> f32 {
    if settings.mute { 0.0 } else { gain_of(settings.volume) }
}

/// The gain is the square of the setting, so that its steps sound about even.
fn gain_of(percent: u32) -> f32 {
    (percent as f32 / 100.0).powi(2)
}
