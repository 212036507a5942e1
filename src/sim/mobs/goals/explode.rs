//! A hostile comes up to its target, hisses and explodes. Its windup is its fuse.

use super::{GoalResult, attack};
use crate::sim::mobs::context::MobContext;
use crate::sim::mobs::threat::ferocity;
use crate::sim::mobs::{THINKING_TICKS, Victim};
use crate::sim::{EventKind, explosion};

/// The mob lights its fuse within its attack's range, and the fuse goes out beyond the attack's radius.
pub fn explode(context: &mut MobContext) -> GoalResult {
    let (Some(target), Some(blast)) = (context.target, context.mob.species.attacks.first()) else {
        context.mob.windup = 0;
        return GoalResult::Pass;
    };
    let is_lit = context.mob.windup > 0;
    if !target.is_seen || target.distance > if is_lit { blast.radius } else { *blast.range.end() } {
        context.mob.windup = context.mob.windup.saturating_sub(2 * THINKING_TICKS);
        if !is_lit {
            context.seek(target.body.feet(), 1.0);
        }
        return GoalResult::Busy;
    }
    if let (Victim::Player(player), false) = (target.victim, is_lit) {
        context.emit(EventKind::Hissed(player));
    }
    context.watch(target.eye);
    if !attack::wind_up(context.mob, blast) {
        return GoalResult::Busy;
    }
    let power = f64::from(blast.damage) * ferocity(context.difficulty(), context.mob.species).sqrt();
    explosion::explode(&mut context.sim, context.body.center(), power);
    GoalResult::Despawn
}
