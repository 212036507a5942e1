//! What passes between a player and mobs: blows given and taken, and what the place key does to a mob.

mod attacking;
mod handling;
mod harm;

use super::{Player, PlayerContext};
use crate::content::Ability;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CombatState {
    /// The ticks until the shield can be raised again.
    pub shield_cooldown: u32,
}

impl Player {
    /// Whether the player's shield is up. Sneaking raises one that is carried.
    pub fn is_blocking(&self) -> bool {
        self.sneaking && self.busy == 0 && self.combat.shield_cooldown == 0 && self.inventory.has(Ability::Shield)
    }
}

impl PlayerContext<'_> {
    /// Runs after the player has moved.
    pub(super) fn tick_combat(&mut self) {
        let combat = &mut self.player_mut().combat;
        combat.shield_cooldown = combat.shield_cooldown.saturating_sub(1);
    }
}
