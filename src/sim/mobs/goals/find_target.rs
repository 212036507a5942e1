//! A hostile chooses the nearest player in survival as its target, once it has noticed one or been hurt. A neutral mob
//! chooses only the player who provoked it. Either turns on a mob that has struck it, if that is nearer.

use glam::DVec3;

use super::{GoalResult, alert_ticks};
use crate::content::{Habit, MobBehaviour, Species};
use crate::sim::mobs::context::{AttackTarget, MobContext};
use crate::sim::mobs::{Mob, SECOND};
use crate::sim::{Difficulty, Dimension, Entity, Player};

/// The ticks for which a hostile hunts someone whom it no longer sees.
pub const MEMORY: u16 = 10 * SECOND;
/// A hostile notices a player in plain view from this far, or from as far as it shoots. It notices one who sneaks from
/// half as far.
pub const SIGHT_RANGE: f64 = 16.0;
/// A hostile follows a player who is within this many times its range of sight.
const FOLLOW_FACTOR: f64 = 1.5;
/// A mob that is calm by day is calm in this much daylight.
pub const CALMING_LIGHT: f32 = 9.0;
/// Mobs that rally do so from this far.
const RALLY_RANGE: f64 = 10.0;

pub fn find_target(context: &mut MobContext) -> GoalResult {
    let species = context.mob.species;
    if species.attacks.is_empty() || context.mob.is_friend() || context.difficulty() == Difficulty::Peaceful {
        return GoalResult::Pass;
    }
    context.target = match (find_player(context), find_foe(context)) {
        (Some(player), Some(foe)) => Some(if foe.distance < player.distance { foe } else { player }),
        (player, foe) => player.or(foe),
    };
    GoalResult::Pass
}

fn find_player(context: &mut MobContext) -> Option<AttackTarget> {
    let mob = &*context.mob;
    let is_neutral = !mob.species.is_hostile() || mob.species.has(Habit::Neutral);
    if is_neutral && mob.timers.alert == 0 {
        return None;
    }
    let sight = mob.species.attacks.iter().map(|attack| *attack.range.end()).fold(SIGHT_RANGE, f64::max);
    let is_prey =
        |player: &Player| !player.is_creative() && (!is_neutral || mob.fight.grudge.as_ref() == Some(&player.name));
    let player = context.nearest_player(sight * FOLLOW_FACTOR, is_prey)?;
    let is_stealthy = player.is_sneaking && mob.timers.alert == 0;
    let is_seen = player.distance <= if is_stealthy { sight / 2.0 } else { sight } && context.sees(player.eye);
    // An animal's anger passes even while it sees whom it is angry with.
    if is_seen && mob.species.is_hostile() && !is_calmed(context) {
        context.mob.timers.alert = MEMORY;
    }
    (context.mob.timers.alert > 0).then(|| player.as_target(is_seen))
}

/// The mob that has struck this one. For a raider, any villager, guard or pet in view will do.
fn find_foe(context: &mut MobContext) -> Option<AttackTarget> {
    if context.mob.fight.foe.is_none() && context.mob.is_raider() && context.is_due_every(1) {
        context.mob.fight.foe = context.nearest_mob(SIGHT_RANGE, |other| other.is_friend).map(|other| other.id);
    }
    let foe = context.mob_as_target(context.mob.fight.foe?, SIGHT_RANGE);
    let foe = foe.filter(|foe| foe.is_seen && context.mob.species.behaviour != MobBehaviour::Bomber);
    if foe.is_none() {
        context.mob.fight.foe = None;
    }
    foe
}

fn is_calmed(context: &MobContext) -> bool {
    context.has(Habit::CalmByDay) && context.sunlight(context.body.feet()) >= CALMING_LIGHT
}

/// Has a mob hunt or flee the player of this name.
pub fn provoke(mob: &mut Mob, player: &str) {
    mob.timers.alert = alert_ticks(mob.species);
    mob.fight.grudge = Some(player.to_owned());
}

/// Provokes the mobs around `center` that are of a `wanted` species and not tame.
pub fn provoke_kin(dimension: &mut Dimension, center: DVec3, wanted: &dyn Fn(&Species) -> bool, player: &str) {
    let Dimension { mob_index, entities, .. } = dimension;
    for other in mob_index.near(center, RALLY_RANGE).filter(|other| wanted(other.species) && !other.is_friend) {
        if let Some(mob) = entities.get_mut(&other.id).and_then(Entity::mob_mut) {
            provoke(mob, player);
        }
    }
}
