//! Running away: an animal from a player, a villager from hostiles, and a bomber from a cat.

use glam::DVec3;

use super::GoalResult;
use super::idle::NOTICE_RANGE;
use crate::content::Habit;
use crate::sim::mobs::SECOND;
use crate::sim::mobs::context::MobContext;

/// The ticks for which an animal flees. It is short, since running after one is hard by keyboard.
pub const FRIGHT: u16 = 3 * SECOND / 2;
/// A villager runs from a hostile in view within this many blocks, and a bomber from what scares it.
const DREAD_RANGE: f64 = 7.0;

/// An animal that has been hurt runs from the nearest player. A skittish one also runs when its kin are hurt.
pub fn flee(context: &mut MobContext) -> GoalResult {
    if context.has(Habit::Skittish) && context.nearest_kin(NOTICE_RANGE / 2.0, |kin| kin.is_hurt).is_some() {
        context.mob.timers.alert = FRIGHT;
    }
    if context.mob.timers.alert == 0 || !context.mob.species.attacks.is_empty() {
        return GoalResult::Pass;
    }
    let threat =
        context.nearest_player(NOTICE_RANGE, |_| true).map_or(context.body.position, |player| player.body.position);
    run_from(context, threat)
}

pub fn flee_enemies(context: &mut MobContext) -> GoalResult {
    let enemy = context.nearest_mob(DREAD_RANGE, |other| other.is_enemy && other.species.is_hostile());
    match enemy.filter(|enemy| !context.mob.routine.is_asleep && context.sees(enemy.position + DVec3::Y * 0.7)) {
        Some(enemy) => run_from(context, enemy.position),
        None => flee(context),
    }
}

pub fn shun_pets(context: &mut MobContext) -> GoalResult {
    let Some(pet) = context.nearest_mob(DREAD_RANGE, |other| other.species.has(Habit::ScaresBombers)) else {
        return GoalResult::Pass;
    };
    context.mob.windup = 0;
    if context.mob.navigation.request.is_some_and(|request| request.is_keen) || context.mob.navigation.steps.len() > 5 {
        context.mob.halt();
    }
    run_from(context, pet.position)
}

fn run_from(context: &mut MobContext, threat: DVec3) -> GoalResult {
    if !context.mob.is_on_its_way() || context.mob.navigation.pace < 1.0 {
        let position = context.body.position;
        let away = ((position - threat).normalize_or_zero() + context.rng().scatter() * 0.4).with_y(0.0);
        context.roam(position + away.normalize_or_zero() * 4.0, 1.0);
    }
    GoalResult::Busy
}
