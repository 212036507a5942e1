//! What comes back with time: a fleece, an egg, and a friend's health.

use super::GoalResult;
use crate::content::ItemStack;
use crate::sim::mobs::THINKING_TICKS;
use crate::sim::mobs::context::MobContext;

/// The seconds between eggs.
const LAYING: std::ops::RangeInclusive<u16> = 180..=420;
/// The seconds in which a friend that is left in peace regains a point of health.
const RECOVERY: u16 = 3;

pub fn grow(context: &mut MobContext) -> GoalResult {
    let was_growing = context.mob.regrowth > 0;
    context.mob.regrowth = context.mob.regrowth.saturating_sub(THINKING_TICKS);
    if let Some(egg) = context.mob.species.lays.filter(|_| context.mob.regrowth == 0 && !context.mob.is_young()) {
        if was_growing {
            context.sim.drop_item(context.body.center(), ItemStack::new(egg, 1));
        }
        context.mob.regrowth = context.roll_seconds(LAYING);
    }
    GoalResult::Pass
}

pub fn recover(context: &mut MobContext) -> GoalResult {
    if context.mob.is_friend() && context.mob.timers.alert == 0 && context.is_due_every(RECOVERY) {
        context.mob.heal(1);
    }
    GoalResult::Pass
}
