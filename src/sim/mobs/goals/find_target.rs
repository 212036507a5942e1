//! A hostile chooses the nearest player in survival as its target, once it has noticed one or been hurt.

use super::GoalResult;
use crate::content::Habit;
use crate::sim::BlockHit;
use crate::sim::mobs::SECOND;
use crate::sim::mobs::context::{AttackTarget, MobContext, NearbyPlayer};

/// The ticks for which a hostile hunts someone whom it no longer sees.
pub const MEMORY: u16 = 10 * SECOND;
/// A hostile notices a player in plain view from this far, and one who sneaks from half as far.
pub const SIGHT_RANGE: f64 = 16.0;
/// A hostile follows a player who is within this distance.
const FOLLOW_RANGE: f64 = 24.0;
/// A mob that is calm by day is calm in this much daylight.
pub const CALMING_LIGHT: f32 = 9.0;

pub fn find_target(context: &mut MobContext) -> GoalResult {
    let player = context.nearest_player(FOLLOW_RANGE, |player| !player.is_creative());
    let is_seen = player.is_some_and(|player| notices(context, player));
    if is_seen && !is_calmed(context) {
        context.mob.timers.alert = MEMORY;
    }
    match player {
        Some(player) if context.mob.timers.alert > 0 => context.target = Some(AttackTarget { player, is_seen }),
        _ => context.mob.windup = 0,
    }
    GoalResult::Pass
}

fn is_calmed(context: &MobContext) -> bool {
    context.mob.species.has(Habit::CalmByDay) && context.sunlight(context.body.feet()) >= CALMING_LIGHT
}

fn notices(context: &MobContext, player: NearbyPlayer) -> bool {
    let is_stealthy = player.is_sneaking && context.mob.timers.alert == 0;
    let range = if is_stealthy { SIGHT_RANGE / 2.0 } else { SIGHT_RANGE };
    player.distance <= range && BlockHit::between(context.world(), context.eye(), player.eye).is_none()
}
