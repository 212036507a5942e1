//! The effects of potions, food and attacks.

use anyhow::{Result, ensure};
use serde::Deserialize;
use strum::{Display, EnumString};

use super::names::label;

/// An effect is shown, parsed and saved by Minecraft's name for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Display, EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Effect {
    InstantHealth,
    InstantDamage,
    Regeneration,
    Speed,
    Slowness,
    Haste,
    Strength,
    Weakness,
    JumpBoost,
    Resistance,
    FireResistance,
    WaterBreathing,
    NightVision,
    SlowFalling,
    Levitation,
    Poison,
    Wither,
    Hunger,
}

impl Effect {
    /// The points that each level of strength adds to an attack, and that each level of weakness takes off.
    pub const ATTACK_POINTS: u8 = 3;

    pub fn is_harmful(self) -> bool {
        use Effect::*;
        matches!(self, InstantDamage | Slowness | Weakness | Levitation | Poison | Wither | Hunger)
    }

    pub fn is_instant(self) -> bool {
        matches!(self, Self::InstantHealth | Self::InstantDamage)
    }

    /// The name as players read it, with any level above the first: `Speed II`.
    pub fn label(self, level: u8) -> String {
        let name = label(&self.to_string());
        if level > 1 { format!("{name} {}", roman(level)) } else { name }
    }
}

/// An effect as something gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dose {
    pub effect: Effect,
    /// The strength, from 1 to [`Self::MAX_LEVEL`].
    #[serde(default = "first_level")]
    pub level: u8,
    #[serde(default)]
    pub seconds: u16,
}

fn first_level() -> u8 {
    1
}

impl Dose {
    pub const MAX_LEVEL: u8 = 5;
    const MAX_AT_ONCE: usize = 8;

    /// The points of health that the dose gives or takes, if its effect is instant.
    pub fn instant_points(self) -> u8 {
        6 * self.level
    }

    /// Checks the doses that a definition lists.
    pub(super) fn checked(doses: Vec<Self>) -> Result<Vec<Self>> {
        ensure!(doses.len() <= Self::MAX_AT_ONCE, "the limit is {} effects", Self::MAX_AT_ONCE);
        for dose in &doses {
            ensure!((1..=Self::MAX_LEVEL).contains(&dose.level), "`level` is from 1 to {}", Self::MAX_LEVEL);
            ensure!(dose.seconds > 0 || dose.effect.is_instant(), "{} needs `seconds`", dose.effect);
        }
        Ok(doses)
    }

    /// `Speed II for 1:30`.
    pub fn label(self) -> String {
        match self.effect.is_instant() {
            true => self.effect.label(self.level),
            false => format!("{} for {}:{:02}", self.effect.label(self.level), self.seconds / 60, self.seconds % 60),
        }
    }
}

/// A level as Minecraft writes it.
pub fn roman(level: u8) -> String {
    let numerals = ["0", "I", "II", "III", "IV", "V"];
    numerals.get(usize::from(level)).map_or_else(|| level.to_string(), |&numeral| numeral.to_owned())
}
