//! A hostile with no target wanders, and in the dark drifts towards the nearest player. A wild one that is out of
//! everyone's way despawns before long.

use super::GoalResult;
use super::find_target::{CALMING_LIGHT, SIGHT_RANGE};
use super::idle::{WANDERING_RANGE, wander};
use crate::sim::mobs::context::MobContext;

pub fn prowl(context: &mut MobContext) -> GoalResult {
    if context.mob.timers.idle > 0 || context.mob.navigation.is_busy() {
        return GoalResult::Busy;
    }
    context.mob.timers.idle = context.roll_seconds(4..=10);
    let is_day = context.sunlight(context.body.feet()) >= CALMING_LIGHT;
    let player = context.nearest_player(WANDERING_RANGE, |_| true);
    let is_astray = player.is_none_or(|player| is_day && player.distance > SIGHT_RANGE);
    if is_astray && !context.mob.persistent && context.rng().chance(0.2) {
        return GoalResult::Despawn;
    }
    if let Some(player) = player {
        let chance = if context.sky().day == 1 { 0.2 } else { 0.6 };
        let is_drawn = !is_day && !player.is_creative && context.rng().chance(chance);
        wander(context, is_drawn.then_some(player.body.position));
    }
    GoalResult::Busy
}
