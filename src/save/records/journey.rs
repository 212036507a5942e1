//! The part of a player's record that holds what they have earned, and what they are in the middle of.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::combat::CombatRecord;
use super::mob::MobRecord;
use super::named;
use crate::content::{Content, Dose};
use crate::sim::{ActiveEffect, Experience, Player};

#[derive(Default, Serialize, Deserialize)]
pub struct JourneyRecord {
    experience: u32,
    /// Each effect's name, level and ticks left.
    effects: Vec<(String, u8, u32)>,
    combat: CombatRecord,
    mount: Option<MobRecord>,
}

impl JourneyRecord {
    pub fn of(player: &Player) -> Self {
        Self {
            experience: player.experience.0,
            effects: player.effects.0.iter().map(|one| (one.effect.to_string(), one.level, one.ticks)).collect(),
            combat: CombatRecord::of(&player.combat),
            mount: player.mount.as_deref().map(MobRecord::of),
        }
    }

    pub fn restore(self, player: &mut Player, content: &'static Content) -> Result<()> {
        player.experience = Experience(self.experience);
        for (name, level, ticks) in self.effects {
            let effect = named(&name)?;
            let is_possible = (1..=Dose::MAX_LEVEL).contains(&level) && ticks > 0 && !player.effects.has(effect);
            ensure!(is_possible, "it has an impossible effect");
            player.effects.0.push(ActiveEffect { effect, level, ticks });
        }
        player.combat = self.combat.restore()?;
        player.mount = self.mount.map(|mob| mob.restore(content).map(Box::new)).transpose()?;
        Ok(())
    }
}
