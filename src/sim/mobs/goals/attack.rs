//! What the goals that attack share: the windup, the cooldown, and how difficulty scales them.

use crate::sim::Difficulty;
use crate::sim::mobs::THINKING_TICKS;
use crate::sim::mobs::context::MobContext;

/// The factor for a mob's damage, and the inverse of the factor for the time between its attacks.
pub fn ferocity(context: &MobContext) -> f64 {
    match context.difficulty() {
        Difficulty::Peaceful | Difficulty::Easy => 0.65,
        Difficulty::Normal => 1.0,
        Difficulty::Hard => 1.4,
    }
}

pub fn damage(context: &MobContext) -> u8 {
    (f64::from(context.mob.species.damage) * ferocity(context)).round() as u8
}

/// Goes on readying an attack. Returns whether the attack is due.
pub fn wind_up(context: &mut MobContext) -> bool {
    let mob = &mut *context.mob;
    mob.windup = mob.windup.saturating_add(THINKING_TICKS);
    let is_due = mob.windup >= mob.brain().windup_ticks;
    if is_due {
        mob.windup = 0;
    }
    is_due
}

/// `ticks` is the cooldown on normal difficulty.
pub fn start_cooldown(context: &mut MobContext, ticks: u16) {
    context.mob.timers.attack_cooldown = (f64::from(ticks) / ferocity(context)) as u16;
}
