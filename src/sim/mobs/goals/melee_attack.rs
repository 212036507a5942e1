//! A hostile comes up to its target and strikes. One that leaps pounces from a few blocks off.

use std::ops::Range;

use glam::DVec3;

use super::{GoalResult, attack};
use crate::content::Habit;
use crate::sim::mobs::SECOND;
use crate::sim::mobs::context::{AttackTarget, MobContext};

/// The mob readies a blow within this distance, and the blow lands within [`BLOW_REACH`].
const WINDUP_RANGE: f64 = 1.9;
const BLOW_REACH: f64 = 2.4;
const POUNCE_RANGE: Range<f64> = 3.8..5.0;
/// The forward and upward speeds of a pounce, in blocks a second.
const POUNCE_SPEED: f64 = 8.5;
const POUNCE_LIFT: f64 = 6.0;

pub fn melee_attack(context: &mut MobContext) -> GoalResult {
    let Some(AttackTarget { player, is_seen }) = context.target else { return GoalResult::Pass };
    let is_ready = context.mob.timers.attack_cooldown == 0;
    let is_close = is_seen && player.distance <= WINDUP_RANGE;
    let is_level = (player.body.position.y - context.body.position.y).abs() < 1.0;
    let can_pounce = context.mob.species.has(Habit::Leaps) && context.body.on_ground && is_level && is_seen;
    let starts_pounce = is_ready && can_pounce && POUNCE_RANGE.contains(&player.distance);
    if context.mob.windup == 0 && !is_close && !starts_pounce {
        context.mob.navigation.seek(player.body.feet(), 1.0);
        return GoalResult::Busy;
    }
    context.watch(player.eye);
    if is_ready && attack::wind_up(context) {
        attack::start_cooldown(context, SECOND);
        if is_seen && player.distance <= BLOW_REACH {
            context.strike(player.id, attack::damage(context));
        } else if can_pounce {
            context.body.velocity = context.mob.facing.forward() * POUNCE_SPEED + DVec3::Y * POUNCE_LIFT;
            context.body.on_ground = false;
            attack::start_cooldown(context, SECOND / 3);
        }
    }
    GoalResult::Busy
}
