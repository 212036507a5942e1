//! An animal that has been hurt runs from the nearest player. A skittish one also runs when its kin are hurt.

use super::GoalResult;
use super::idle::NOTICE_RANGE;
use crate::content::Habit;
use crate::sim::mobs::SECOND;
use crate::sim::mobs::context::MobContext;
use crate::space::BlockPos;

/// The ticks for which an animal flees. It is short, since running after one is hard by keyboard.
pub const FRIGHT: u16 = 3 * SECOND / 2;

pub fn flee(context: &mut MobContext) -> GoalResult {
    if context.mob.species.has(Habit::Skittish) && context.nearest_kin(NOTICE_RANGE / 2.0, |kin| kin.is_hurt).is_some()
    {
        context.mob.timers.alert = FRIGHT;
    }
    if context.mob.timers.alert == 0 {
        return GoalResult::Pass;
    }
    if !context.mob.navigation.is_busy() || context.mob.navigation.pace < 1.0 {
        let position = context.body.position;
        let threat = context.nearest_player(NOTICE_RANGE, |_| true).map_or(position, |player| player.body.position);
        let away = ((position - threat).normalize_or_zero() + context.rng().scatter() * 0.4).with_y(0.0);
        context.mob.navigation.roam(BlockPos::containing(position + away.normalize_or_zero() * 4.0), 1.0);
    }
    GoalResult::Busy
}
