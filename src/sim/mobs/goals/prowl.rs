//! What a hostile does with no target.

use super::GoalResult;
use super::find_target::{CALMING_LIGHT, SIGHT_RANGE};
use super::idle::{WANDERING_RANGE, wander};
use crate::content::Habit;
use crate::sim::mobs::context::MobContext;
use crate::sim::mobs::places;

/// A guardian gives up a target that is further than this from its home, in blocks.
const LAIR_RADIUS: f64 = 20.0;
/// A raider who is this near the bell looks round the village.
const MARCH_END: f64 = 8.0;

/// A guardian stays in its lair. Left alone, it goes back to its place and heals.
pub fn keep_to_lair(context: &mut MobContext) -> GoalResult {
    if !context.has(Habit::Boss) {
        return GoalResult::Pass;
    }
    let home = context.home();
    context.target.take_if(|target| target.body.position.distance(home.center()) > LAIR_RADIUS);
    if context.target.is_some() || context.mob.is_exposed() {
        return GoalResult::Pass;
    }
    if context.mob.timers.alert == 0 && context.is_due_every(1) {
        context.mob.heal(1);
    }
    if context.body.position.distance(home.floor_center()) > 2.0 && context.is_due_every(2) {
        context.seek(home, 0.7);
    }
    GoalResult::Busy
}

/// A raider makes for the bell, and then for the nearest defender.
pub fn march(context: &mut MobContext) -> GoalResult {
    let Some(bell) = context.mob.village else { return GoalResult::Pass };
    if !context.mob.is_on_its_way() && context.is_due_every(1) {
        let defender = context.nearest_player(WANDERING_RANGE, |player| player.is_vulnerable());
        match defender {
            Some(player) => context.seek(player.body.feet(), 1.0),
            None if context.body.position.distance(bell.center()) > MARCH_END => {
                context.seek(places::floor_below(context.world(), bell, 8).unwrap_or(bell), 1.0);
            }
            None => wander(context, Some(bell.center())),
        }
    }
    GoalResult::Busy
}

/// A hostile wanders, and in the dark drifts towards the nearest player. A wild one that is out of everyone's way
/// despawns before long.
pub fn prowl(context: &mut MobContext) -> GoalResult {
    if context.mob.timers.idle > 0 || context.mob.is_on_its_way() || context.has(Habit::Rooted) {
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
