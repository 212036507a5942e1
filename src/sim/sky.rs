//! The time of day and the weather.

use std::f32::consts::TAU;

use strum::{Display, EnumString, VariantNames};

use super::{GameRng, Options, TICKS_PER_SECOND};

const MINUTE: u32 = 60 * TICKS_PER_SECOND;
pub const DAY_TICKS: u32 = 20 * MINUTE;
const HOUR: u32 = DAY_TICKS / 24;
/// Players tell the time as in Minecraft, where a day is 24,000 steps of the clock.
const CLOCK_STEPS: u32 = 24_000;
const CLOCK_STEP: u32 = DAY_TICKS / CLOCK_STEPS;
/// Rain takes this many ticks to set in or to clear.
const RAIN_EASING: u32 = 10 * TICKS_PER_SECOND;
/// One rain in this many is a thunderstorm.
const RAINS_PER_STORM: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum TimeOfDay {
    Day,
    Noon,
    Night,
    Midnight,
}

impl TimeOfDay {
    /// The value of [`Sky::time`] at this time of day.
    pub const fn ticks(self) -> u32 {
        match self {
            Self::Day => 2 * HOUR,
            Self::Noon => 6 * HOUR,
            Self::Night => 14 * HOUR,
            Self::Midnight => 18 * HOUR,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Weather {
    Clear,
    Rain,
    /// Rain with dark clouds and lightning. The rules treat it as rain.
    Thunder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sky {
    /// The number of the day, counted from 1.
    pub day: u32,
    /// The ticks since sunrise, below [`DAY_TICKS`]. The sun sets at half of that.
    pub time: u32,
    pub weather: Weather,
    /// The ticks until the weather changes.
    pub spell: u32,
    /// How far the rain has set in, in ticks.
    pub wetness: u32,
}

impl Default for Sky {
    /// The first day and night are dry.
    fn default() -> Self {
        Self { day: 1, time: TimeOfDay::Day.ticks(), weather: Weather::Clear, spell: 26 * MINUTE, wetness: 0 }
    }
}

impl Sky {
    /// The time of day as 0 at sunrise, 0.25 at noon and 0.5 at sunset.
    pub fn day_fraction(&self) -> f32 {
        self.time as f32 / DAY_TICKS as f32
    }

    /// The time of day as players tell it: 0 at sunrise, 6000 at noon and 18000 at midnight.
    pub fn clock(&self) -> u32 {
        self.time / CLOCK_STEP
    }

    /// Sets the time of day, and leaves the number of the day as it is.
    pub fn set_clock(&mut self, clock: u32) {
        self.time = clock % CLOCK_STEPS * CLOCK_STEP;
    }

    /// Sets the day and its time from Minecraft's count of steps since the first sunrise.
    pub fn set_ticks_of_minecraft(&mut self, steps: i64) {
        self.day = u32::try_from(steps.max(0) / i64::from(CLOCK_STEPS) + 1).unwrap_or(u32::MAX);
        self.set_clock(steps.rem_euclid(CLOCK_STEPS.into()) as u32);
    }

    /// Puts the clock forward, and the day with it.
    pub fn wind_clock(&mut self, steps: u32) {
        let clock = self.clock().saturating_add(steps);
        self.day = self.day.saturating_add(clock / CLOCK_STEPS);
        self.set_clock(clock);
    }

    /// How hard it rains, from 0 to 1.
    pub fn rain(&self) -> f32 {
        self.wetness as f32 / RAIN_EASING as f32
    }

    /// The strength of a thunderstorm, from 0 to 1. It sets in with the rain, and dies down before the rain does.
    pub fn storm(&self) -> f32 {
        let ticks = if self.weather == Weather::Thunder { self.wetness.min(self.spell) } else { 0 };
        ticks as f32 / RAIN_EASING as f32
    }

    /// The strength of daylight, from 0 at night to 1 by day. Twilight lasts well past sunset.
    pub fn daylight(&self) -> f32 {
        ((self.day_fraction() * TAU).sin() * 2.0 + 0.75).clamp(0.0, 1.0)
    }

    /// Night lasts from sunset until an hour before sunrise.
    pub fn is_night(&self) -> bool {
        (12 * HOUR..23 * HOUR).contains(&self.time)
    }

    /// The ticks until [`Self::is_night`] changes.
    pub fn ticks_until_dusk_or_dawn(&self) -> u32 {
        (if self.is_night() { 23 * HOUR } else { 12 * HOUR } + DAY_TICKS - self.time) % DAY_TICKS
    }

    /// Sets the weather, which takes full effect at once.
    pub fn set_weather(&mut self, weather: Weather, rng: &mut GameRng) {
        self.start_weather(weather, rng);
        self.wetness = if weather == Weather::Clear { 0 } else { RAIN_EASING };
    }

    /// Lets a night's sleep pass: the morning comes and the rain ends, each only if its cycle is on.
    pub(super) fn pass_night(&mut self, options: Options, rng: &mut GameRng) {
        if options.daylight_cycle {
            self.day = self.day.saturating_add(1);
            self.time = 0;
        }
        if options.weather_cycle && self.weather != Weather::Clear {
            self.set_weather(Weather::Clear, rng);
        }
    }

    pub(super) fn tick(&mut self, options: Options, rng: &mut GameRng) {
        if options.daylight_cycle {
            self.time = (self.time + 1) % DAY_TICKS;
            if self.time == 0 {
                self.day = self.day.saturating_add(1);
            }
        }
        if options.weather_cycle {
            self.spell = self.spell.saturating_sub(1);
            if self.spell == 0 {
                self.start_weather(if self.weather == Weather::Clear { Weather::Rain } else { Weather::Clear }, rng);
                // The random length of the rain decides this too, which saves a roll.
                if self.weather == Weather::Rain && self.spell.is_multiple_of(RAINS_PER_STORM) {
                    self.weather = Weather::Thunder;
                }
            }
        }
        self.wetness = match self.weather {
            Weather::Rain | Weather::Thunder => self.wetness.saturating_add(1).min(RAIN_EASING),
            Weather::Clear => self.wetness.saturating_sub(1),
        };
    }

    fn start_weather(&mut self, weather: Weather, rng: &mut GameRng) {
        self.weather = weather;
        self.spell = rng.within(match weather {
            Weather::Clear => 15 * MINUTE..=45 * MINUTE,
            Weather::Rain | Weather::Thunder => 2 * MINUTE..=5 * MINUTE,
        });
    }
}
