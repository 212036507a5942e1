//! What an animal does with nothing better to do. [`rest`] lets one of the goals after it start every few seconds.

use glam::DVec3;

use super::GoalResult;
use crate::content::{Habit, Tag};
use crate::sim::mobs::THINKING_TICKS;
use crate::sim::mobs::context::MobContext;
use crate::space::{BlockPos, Look};

/// An animal notices food, a mate, its herd or a player to look at from this far.
pub const NOTICE_RANGE: f64 = 10.0;
/// An animal comes no nearer than this to a player.
pub const PERSONAL_SPACE: f64 = 2.5;
/// A mob that is further than this from every player does not wander, so that a still view stays still.
pub const WANDERING_RANGE: f64 = 32.0;
/// The share of its speed at which a mob wanders.
const STROLL_PACE: f64 = 0.45;
const GRAZING_PITCH: f64 = -65.0;

/// Goes on with the last pastime until its time is up. A young animal grows faster while it grazes.
pub fn rest(context: &mut MobContext) -> GoalResult {
    if is_grazing(context) {
        context.mob.timers.youth = context.mob.timers.youth.saturating_sub(2 * THINKING_TICKS);
    }
    if context.mob.timers.idle > 0 || context.mob.navigation.is_busy() {
        return GoalResult::Busy;
    }
    context.mob.timers.idle = context.roll_seconds(4..=12);
    if context.nearest_player(WANDERING_RANGE, |_| true).is_some() { GoalResult::Pass } else { GoalResult::Busy }
}

pub fn graze(context: &mut MobContext) -> GoalResult {
    let has_pasture =
        context.mob.species.has(Habit::Grazes) && context.world().get(context.body.feet().below()).has(Tag::Soil);
    if has_pasture && !is_grazing(context) && context.rng().chance(0.6) {
        context.mob.facing = Look::new(context.mob.facing.yaw, GRAZING_PITCH);
        return GoalResult::Busy;
    }
    GoalResult::Pass
}

pub fn watch_player(context: &mut MobContext) -> GoalResult {
    if let Some(player) = context.nearest_player(WANDERING_RANGE, |_| true)
        && player.distance < 2.0 * PERSONAL_SPACE
        && context.rng().chance(0.5)
    {
        context.watch(player.eye);
        return GoalResult::Busy;
    }
    GoalResult::Pass
}

/// A curious animal walks up to a player. It stops short of where a blow that is meant for a block would land on it.
pub fn approach_player(context: &mut MobContext) -> GoalResult {
    if context.mob.species.has(Habit::Curious)
        && let Some(player) = context.nearest_player(WANDERING_RANGE, |_| true)
        && player.distance < NOTICE_RANGE
        && context.rng().chance(0.5)
    {
        let beside = player.body.position + (context.body.position - player.body.position).normalize_or_zero() * 4.5;
        context.mob.navigation.roam(BlockPos::containing(beside), STROLL_PACE);
        return GoalResult::Busy;
    }
    GoalResult::Pass
}

/// The young, and animals that herd, drift towards an adult of their kind.
pub fn stroll(context: &mut MobContext) -> GoalResult {
    let seeks_company = context.mob.is_young() || context.mob.species.has(Habit::Herds);
    let company = context.nearest_kin(1.5 * NOTICE_RANGE, |kin| seeks_company && !kin.is_young);
    wander(context, company.map(|kin| kin.position));
    GoalResult::Busy
}

/// Strolls to somewhere a few blocks off, and up to as far again in the direction of `lure`.
pub fn wander(context: &mut MobContext, lure: Option<DVec3>) {
    let from = context.body.position;
    let pull = lure.map_or(DVec3::ZERO, |lure| (lure - from).clamp_length_max(5.0));
    let destination = from + (context.rng().scatter() * 5.0 + pull).with_y(0.0);
    context.mob.navigation.roam(BlockPos::containing(destination), STROLL_PACE);
}

fn is_grazing(context: &MobContext) -> bool {
    context.mob.facing.pitch == GRAZING_PITCH
}
