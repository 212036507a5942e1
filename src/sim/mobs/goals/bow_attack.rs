//! A hostile shoots at its target, and keeps its distance between shots.

use glam::DVec3;

use super::{GoalResult, attack};
use crate::sim::mobs::SECOND;
use crate::sim::mobs::context::{AttackTarget, MobContext};
use crate::space::BlockPos;

/// The mob draws its bow within this distance, and holds it drawn within [`HOLDING_RANGE`].
const DRAWING_RANGE: f64 = 12.0;
const HOLDING_RANGE: f64 = 14.0;
/// The mob backs away from a player who is nearer than this.
const RETREAT_RANGE: f64 = 5.0;
/// How far an arrow strays on normal difficulty, for each block of distance.
const INACCURACY: f64 = 0.09;

pub fn bow_attack(context: &mut MobContext) -> GoalResult {
    let Some(AttackTarget { player, is_seen }) = context.target else { return GoalResult::Pass };
    let position = context.body.position;
    let is_ready = context.mob.timers.attack_cooldown == 0;
    let range = if context.mob.windup > 0 { HOLDING_RANGE } else { DRAWING_RANGE };
    if !is_seen || player.distance > range {
        context.mob.windup = 0;
        context.mob.navigation.seek(player.body.feet(), 1.0);
    } else if !is_ready && player.distance < RETREAT_RANGE {
        if !context.mob.navigation.is_busy() {
            let away = (position - player.body.position).with_y(0.0).normalize_or(DVec3::X);
            context.mob.navigation.roam(BlockPos::containing(position + away * 3.0), 0.75);
        }
    } else {
        context.watch(player.eye);
        if is_ready && attack::wind_up(context) {
            attack::start_cooldown(context, 3 * SECOND);
            let stray = context.rng().scatter() * player.distance * INACCURACY / attack::ferocity(context);
            context.shoot(player.body.center().lerp(player.eye, 0.4) + stray, attack::damage(context));
        }
    }
    GoalResult::Busy
}
