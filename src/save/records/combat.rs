//! The record of what a player is in the middle of in a fight.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::sim::CombatState;

#[derive(Default, Serialize, Deserialize)]
pub struct CombatRecord {
    shield_cooldown: u32,
}

impl CombatRecord {
    pub fn of(&CombatState { shield_cooldown }: &CombatState) -> Self {
        Self { shield_cooldown }
    }

    pub fn restore(self) -> Result<CombatState> {
        Ok(CombatState { shield_cooldown: self.shield_cooldown })
    }
}
