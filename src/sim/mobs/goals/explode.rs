//! A hostile comes up to its target, hisses and explodes. Its windup is its fuse.

use super::{GoalResult, attack};
use crate::sim::EventKind;
use crate::sim::mobs::THINKING_TICKS;
use crate::sim::mobs::context::{AttackTarget, MobContext};

/// The mob lights its fuse within this distance, and the fuse goes out beyond [`FUSE_RANGE`].
const LIGHTING_RANGE: f64 = 2.6;
const FUSE_RANGE: f64 = 5.0;

pub fn explode(context: &mut MobContext) -> GoalResult {
    let Some(AttackTarget { player, is_seen }) = context.target else { return GoalResult::Pass };
    let is_lit = context.mob.windup > 0;
    let range = if is_lit { FUSE_RANGE } else { LIGHTING_RANGE };
    if !is_seen || player.distance > range {
        context.mob.windup = context.mob.windup.saturating_sub(2 * THINKING_TICKS);
        if !is_lit {
            context.mob.navigation.seek(player.body.feet(), 1.0);
        }
        return GoalResult::Busy;
    }
    if !is_lit {
        context.emit(EventKind::Hissed(player.id));
    }
    context.watch(player.eye);
    if !attack::wind_up(context) {
        return GoalResult::Busy;
    }
    context.explode(f64::from(context.mob.species.damage) * attack::ferocity(context).sqrt());
    GoalResult::Despawn
}
