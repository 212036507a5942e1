//! How a sound is described: as layers, each a wave through a filter and an envelope.

/// A frequency in hertz at the start, the middle and the end of a layer.
pub type Curve = [f32; 3];

#[derive(Clone, Copy)]
pub enum Wave {
    Sine,
    Saw,
    Square,
    Noise,
    /// Tiny bursts of noise at random, this many a second: a crunch, a crackle or a patter.
    Grains(f32),
    /// Short tones at random about the layer's pitch, this many a second. With a `rise` they are bubbles, and without
    /// they tinkle. Each dies away in `decay` seconds.
    Pings {
        rate: f32,
        decay: f32,
        rise: f32,
    },
}

#[derive(Clone, Copy)]
pub enum Filter {
    None,
    Low(Curve),
    High(Curve),
    /// A band, with its sharpness as a Q factor.
    Band(Curve, f32),
    /// The two lowest resonances of a mouth.
    Vowel(Curve, Curve),
}

/// A low-frequency oscillator, which swings by `depth` at `rate` times a second.
#[derive(Clone, Copy)]
pub struct Lfo {
    pub rate: f32,
    pub depth: f32,
}

/// Times are in seconds.
#[derive(Clone, Copy)]
pub struct Layer {
    pub wave: Wave,
    pub pitch: Curve,
    pub filter: Filter,
    /// The loudness beside the other layers. Each layer is first brought to the same loudness.
    pub gain: f32,
    pub start: f32,
    pub length: f32,
    pub attack: f32,
    /// The time in which the layer falls to about a third.
    pub decay: f32,
    pub vibrato: Lfo,
    pub tremolo: Lfo,
    /// How far the pitch strays at random, as a share of itself.
    pub roughness: f32,
    /// How many times the layer is played, and about how far apart.
    pub repeats: u8,
    pub interval: f32,
}

pub struct SoundPatch {
    pub layers: Vec<Layer>,
    /// The loudness of the loudest moment, in decibels below full scale.
    pub level: f32,
    /// Whether the clip's end leads into its start. Its layers then have no envelope.
    pub is_loop: bool,
}

impl SoundPatch {
    pub fn new(level: f32, layers: Vec<Layer>) -> Self {
        Self { layers, level, is_loop: false }
    }
}

const STEADY: Lfo = Lfo { rate: 0.0, depth: 0.0 };

pub fn layer(wave: Wave, pitch: Curve, length: f32) -> Layer {
    Layer {
        wave,
        pitch,
        filter: Filter::None,
        gain: 1.0,
        start: 0.0,
        length,
        attack: 0.002,
        decay: f32::INFINITY,
        vibrato: STEADY,
        tremolo: STEADY,
        roughness: 0.0,
        repeats: 1,
        interval: 0.0,
    }
}

pub fn noise(length: f32) -> Layer {
    layer(Wave::Noise, [1.0; 3], length)
}

pub fn grains(rate: f32, length: f32) -> Layer {
    layer(Wave::Grains(rate), [1.0; 3], length)
}

pub fn bubbles(rate: f32, hertz: f32, length: f32) -> Layer {
    layer(Wave::Pings { rate, decay: 9.0 / hertz, rise: 0.12 }, [hertz; 3], length)
}

pub fn tinkle(rate: f32, hertz: f32, length: f32) -> Layer {
    layer(Wave::Pings { rate, decay: 0.03, rise: 0.0 }, [hertz; 3], length)
}

/// One resonance of something that is struck or plucked.
pub fn ring(hertz: f32, decay: f32) -> Layer {
    layer(Wave::Sine, [hertz; 3], decay * 5.0).decay(decay)
}

/// A low blow, whose pitch drops.
pub fn thump(hertz: f32, decay: f32) -> Layer {
    layer(Wave::Sine, [hertz * 1.5, hertz * 0.8, hertz * 0.7], decay * 5.0).decay(decay)
}

/// A burst of noise about a frequency.
pub fn tap(hertz: f32, sharpness: f32, decay: f32) -> Layer {
    noise(decay * 5.0).band([hertz; 3], sharpness).decay(decay).attack(0.001)
}

/// A throat's buzz through a mouth.
pub fn throat(pitch: Curve, first: Curve, second: Curve, length: f32) -> Layer {
    Layer { filter: Filter::Vowel(first, second), ..layer(Wave::Saw, pitch, length).attack(length * 0.15).rough(0.02) }
}

impl Layer {
    pub fn gain(self, gain: f32) -> Self {
        Self { gain, ..self }
    }

    pub fn after(self, start: f32) -> Self {
        Self { start, ..self }
    }

    pub fn attack(self, attack: f32) -> Self {
        Self { attack, ..self }
    }

    pub fn decay(self, decay: f32) -> Self {
        Self { decay, ..self }
    }

    pub fn low(self, cutoff: Curve) -> Self {
        Self { filter: Filter::Low(cutoff), ..self }
    }

    pub fn high(self, cutoff: f32) -> Self {
        Self { filter: Filter::High([cutoff; 3]), ..self }
    }

    pub fn band(self, center: Curve, sharpness: f32) -> Self {
        Self { filter: Filter::Band(center, sharpness), ..self }
    }

    pub fn vibrato(self, rate: f32, depth: f32) -> Self {
        Self { vibrato: Lfo { rate, depth }, ..self }
    }

    pub fn tremolo(self, rate: f32, depth: f32) -> Self {
        Self { tremolo: Lfo { rate, depth }, ..self }
    }

    pub fn rough(self, roughness: f32) -> Self {
        Self { roughness, ..self }
    }

    pub fn repeated(self, repeats: u8, interval: f32) -> Self {
        Self { repeats, interval, ..self }
    }

    /// When the last repeat ends.
    pub fn end(&self) -> f32 {
        self.start + self.length + f32::from(self.repeats - 1) * self.interval
    }

    /// The layer with all its times multiplied.
    pub fn stretched(self, factor: f32) -> Self {
        Self {
            start: self.start * factor,
            length: self.length * factor,
            attack: self.attack * factor,
            decay: self.decay * factor,
            interval: self.interval * factor,
            ..self
        }
    }

    /// The layer with its frequencies multiplied, by one factor for each point of their curves. A mouth stays as it is.
    pub fn bent(self, factors: Curve) -> Self {
        let bend = |curve: Curve| [0, 1, 2].map(|point| curve[point] * factors[point]);
        let filter = match self.filter {
            Filter::Low(cutoff) => Filter::Low(bend(cutoff)),
            Filter::High(cutoff) => Filter::High(bend(cutoff)),
            Filter::Band(center, sharpness) => Filter::Band(bend(center), sharpness),
            Filter::None | Filter::Vowel(..) => self.filter,
        };
        Self { pitch: bend(self.pitch), filter, ..self }
    }
}
