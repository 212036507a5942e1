//! A tame pet keeps up with its owner, unless it has been told to sit.

use super::GoalResult;
use crate::sim::mobs::context::{MobContext, NearbyPlayer};
use crate::sim::mobs::places;

/// A pet sets off after an owner who is this many blocks away, and stops at [`HEEL`].
const STRAYING: f64 = 6.0;
const HEEL: f64 = 3.0;
/// A pet that is this far behind appears beside its owner.
const LOST: f64 = 16.0;

/// The mob's owner, if they are in its dimension.
pub fn owner(context: &MobContext) -> Option<NearbyPlayer> {
    let name = context.mob.taming.owner.as_ref()?;
    context.nearest_player(f64::INFINITY, |player| player.name == *name)
}

pub fn sit(context: &mut MobContext) -> GoalResult {
    if !context.mob.taming.is_sitting {
        return GoalResult::Pass;
    }
    context.mob.windup = 0;
    match owner(context).filter(|owner| owner.distance <= STRAYING) {
        Some(owner) => context.watch(owner.eye),
        None => context.mob.halt(),
    }
    GoalResult::Busy
}

/// A tame mount stands still for anyone who comes up to it, so that it is easy to saddle and to mount.
pub fn await_rider(context: &mut MobContext) -> GoalResult {
    if context.mob.taming.owner.is_none() || context.nearest_player(STRAYING, |_| true).is_none() {
        return GoalResult::Pass;
    }
    context.mob.halt();
    GoalResult::Busy
}

pub fn catch_up(context: &mut MobContext) -> GoalResult {
    let Some(owner) = owner(context).filter(|owner| owner.distance > LOST) else { return GoalResult::Pass };
    let world = &context.sim.dimension.world;
    let behind = owner.body.position - owner.look.forward() * 1.5;
    match places::free_place_near(world, context.sim.rng, context.mob.species, behind, 0.0..2.0) {
        Some(feet) => {
            context.teleport(feet);
            GoalResult::Busy
        }
        None => GoalResult::Pass,
    }
}

pub fn follow_owner(context: &mut MobContext) -> GoalResult {
    let Some(owner) = owner(context) else { return GoalResult::Pass };
    let is_following = context.mob.is_on_its_way() && context.mob.navigation.pace == 1.0;
    if owner.distance > STRAYING || is_following && owner.distance > HEEL {
        context.seek(owner.body.feet(), 1.0);
    } else if is_following {
        context.watch(owner.eye);
    } else {
        return GoalResult::Pass;
    }
    GoalResult::Busy
}
