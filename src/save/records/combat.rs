//! The record of what a player is in the middle of in a fight, and of what they have learned.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::text;
use crate::sim::CombatState;

#[derive(Default, Serialize, Deserialize)]
pub struct CombatRecord {
    shield_cooldown: u32,
    lessons: Vec<(String, u8)>,
}

impl CombatRecord {
    pub fn of(CombatState { shield_cooldown, lessons }: &CombatState) -> Self {
        Self { shield_cooldown: *shield_cooldown, lessons: lessons.clone() }
    }

    pub fn restore(self) -> Result<CombatState> {
        ensure!(self.lessons.len() <= CombatState::MAX_LESSONS, "it has too many lessons");
        let lessons = self.lessons.into_iter().map(|(subject, count)| Ok((text(subject)?, count)));
        Ok(CombatState { shield_cooldown: self.shield_cooldown, lessons: lessons.collect::<Result<_>>()? })
    }
}
