//! Hurting a player.

use crate::sim::player::vitals::INVULNERABLE_TICKS;
use crate::sim::{Damage, DamageCause, EventKind, PlayerContext};

impl PlayerContext<'_> {
    /// Only a player in survival can be hurt.
    pub fn hurt(&mut self, damage: Damage) {
        let player = self.player();
        // A blow does not soften the fall that follows it. The longer protection after respawning does.
        let ignored_protection = if damage.cause == DamageCause::Fall { INVULNERABLE_TICKS } else { 0 };
        let is_protected = player.vitals.invulnerable_ticks > ignored_protection;
        if !player.is_vulnerable() || player.is_dead() || is_protected || damage.amount == 0 {
            return;
        }
        let mut amount = f64::from(damage.amount);
        if damage.cause.is_blow() {
            amount *= 1.0 - 0.04 * f64::from(player.inventory.armor_points());
            self.wear_armor();
        }
        // A part of a point is lost as often as its size says, so that every point of armour counts.
        let amount = amount as u8 + u8::from(self.sim.rng.chance(amount.fract()));
        let player = self.player_mut();
        player.vitals.health = player.vitals.health.saturating_sub(amount);
        player.vitals.invulnerable_ticks = INVULNERABLE_TICKS;
        player.vitals.regen_timer = 0;
        player.sleeping = false;
        if let Some(from) = damage.from {
            player.body.knock_back(from, 5.0);
        }
        self.emit(EventKind::Hurt(self.id, Damage { amount, ..damage }));
        if self.player().vitals.health == 0 {
            self.die(damage.cause);
        }
    }
}
