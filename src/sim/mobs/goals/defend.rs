//! A guard chooses a hostile near its home as its target, and a tame pet one that is after its owner.

use glam::DVec3;

use super::GoalResult;
use super::find_target::SIGHT_RANGE;
use super::follow_owner::owner;
use crate::content::{Habit, MobBehaviour};
use crate::sim::mobs::context::MobContext;
use crate::sim::mobs::index::Neighbor;

/// A guard defends this far from its home, and a pet this far from its owner, in blocks.
const GUARDED_RADIUS: f64 = 40.0;
const OWNER_RADIUS: f64 = 9.0;

pub fn defend_home(context: &mut MobContext) -> GoalResult {
    let home = context.home().center();
    choose_foe(context, &|other| {
        other.is_enemy && other.species.is_hostile() && other.position.distance(home) <= GUARDED_RADIUS
    });
    GoalResult::Pass
}

pub fn defend_owner(context: &mut MobContext) -> GoalResult {
    if let Some(owner) = owner(context).filter(|_| !context.mob.species.attacks.is_empty() && !context.mob.is_young()) {
        let center: DVec3 = owner.body.position;
        choose_foe(context, &|other| other.is_hunting && other.position.distance(center) <= OWNER_RADIUS);
    }
    GoalResult::Pass
}

/// What flies cannot be reached, and what explodes is better left alone.
fn choose_foe(context: &mut MobContext, wanted: &dyn Fn(&Neighbor) -> bool) {
    if context.mob.windup == 0 && context.is_due_every(1) {
        let is_fair = |other: &Neighbor| {
            !other.species.has(Habit::Flies)
                && !matches!(other.species.behaviour, MobBehaviour::Bomber | MobBehaviour::Crystal)
        };
        // What is under the ground is not seen, and must not hide what is in the street.
        let foe = context.nearest_mob(SIGHT_RANGE, |other| {
            is_fair(other) && wanted(other) && context.sees(other.position + DVec3::Y * 0.5)
        });
        context.mob.fight.foe = foe.map(|foe| foe.id);
    }
    context.target = context.mob.fight.foe.and_then(|foe| context.mob_as_target(foe, SIGHT_RANGE));
}
