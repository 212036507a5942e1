//! The choices that a world is played by.

use strum::{Display, EnumString, VariantArray, VariantNames};

use super::GameMode;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Difficulty {
    Peaceful,
    Easy,
    #[default]
    Normal,
    Hard,
}

/// A switch among the [`Options`]. It is shown, parsed and saved by Minecraft's name for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray, VariantNames)]
#[strum(ascii_case_insensitive)]
pub enum GameRule {
    #[strum(serialize = "keepInventory")]
    KeepInventory,
    #[strum(serialize = "doMobSpawning")]
    MobSpawning,
    #[strum(serialize = "doDaylightCycle")]
    DaylightCycle,
    #[strum(serialize = "doWeatherCycle")]
    WeatherCycle,
    #[strum(serialize = "doFireTick")]
    FireTick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// The mode that a new player starts in.
    pub mode: GameMode,
    pub difficulty: Difficulty,
    /// A player who dies keeps what they carry.
    pub keep_inventory: bool,
    /// Mobs appear by themselves.
    pub mob_spawning: bool,
    /// The time of day moves on, and sleep skips the night.
    pub daylight_cycle: bool,
    /// The weather changes by itself, and sleep ends the rain.
    pub weather_cycle: bool,
    /// Fire spreads, and consumes what is of wood.
    pub fire_spreads: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            mode: GameMode::default(),
            difficulty: Difficulty::default(),
            keep_inventory: false,
            mob_spawning: false,
            daylight_cycle: true,
            weather_cycle: true,
            fire_spreads: false,
        }
    }
}

impl Options {
    pub fn rule(&self, rule: GameRule) -> bool {
        match rule {
            GameRule::KeepInventory => self.keep_inventory,
            GameRule::MobSpawning => self.mob_spawning,
            GameRule::DaylightCycle => self.daylight_cycle,
            GameRule::WeatherCycle => self.weather_cycle,
            GameRule::FireTick => self.fire_spreads,
        }
    }

    pub fn set_rule(&mut self, rule: GameRule, value: bool) {
        match rule {
            GameRule::KeepInventory => self.keep_inventory = value,
            GameRule::MobSpawning => self.mob_spawning = value,
            GameRule::DaylightCycle => self.daylight_cycle = value,
            GameRule::WeatherCycle => self.weather_cycle = value,
            GameRule::FireTick => self.fire_spreads = value,
        }
    }
}
