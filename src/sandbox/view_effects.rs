//! What one player sees that is no part of the simulation: the hand's swing and the flash of damage.

use crate::render::{Hand, Hurt};
use crate::sim::{Intent, Player, PlayerAction};

const SWING_TICKS: f64 = 16.0;
const FLASH_TICKS: f64 = 30.0;

/// Times are in the world's ticks.
#[derive(Default)]
pub(super) struct ViewEffects {
    swung_at: Option<u64>,
    /// When the player was last hurt, and the yaw that the damage came from.
    pub hurt_at: Option<(u64, Option<f64>)>,
}

impl ViewEffects {
    pub fn note(&mut self, intent: &Intent, now: u64) {
        if intent.actions.iter().any(|action| matches!(action, PlayerAction::Dig | PlayerAction::Place)) {
            self.swung_at = Some(now);
        }
    }

    pub fn hand(&self, player: &Player, now: f64) -> Hand {
        let swings = self.swung_at.map_or(now, |then| now - then as f64) / SWING_TICKS;
        let swing = if player.dig.is_some() || self.swung_at.is_some() && swings < 1.0 { swings.fract() } else { 0.0 };
        Hand { item: player.wielded(), swing: swing.max(0.0) as f32 }
    }

    pub fn hurt(&self, now: f64) -> Option<Hurt> {
        let (then, yaw) = self.hurt_at?;
        let strength = (1.0 - (now - then as f64) / FLASH_TICKS).min(1.0);
        (strength > 0.0).then_some(Hurt { strength: strength as f32, yaw })
    }
}
