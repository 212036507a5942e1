//! A mob that teleports does so out of water, and up to a target that is far off.

use super::GoalResult;
use crate::content::Habit;
use crate::sim::mobs::context::MobContext;
use crate::sim::mobs::{SECOND, places};

/// The mob teleports to a target that is further off than this, in blocks.
const FAR: f64 = 8.0;
/// It arrives about this far in front of the target, so that it is seen coming.
const ARRIVAL: f64 = 4.0;

pub fn teleport(context: &mut MobContext) -> GoalResult {
    if !context.has(Habit::Teleports) || !context.is_due_every(2) || context.mob.windup > 0 {
        return GoalResult::Pass;
    }
    let (center, distances) = match context.target {
        Some(target) if target.is_seen && target.distance > FAR => {
            (target.body.position + target.look.forward() * ARRIVAL, 0.0..1.5)
        }
        _ if context.body.fluid_at(context.world(), 0.05).is_some() => (context.body.position, 3.0..12.0),
        _ => return GoalResult::Pass,
    };
    let world = &context.sim.dimension.world;
    let Some(feet) = places::free_place_near(world, context.sim.rng, context.mob.species, center, distances) else {
        return GoalResult::Pass;
    };
    context.teleport(feet);
    context.mob.timers.attack_cooldown = context.mob.timers.attack_cooldown.max(SECOND / 2);
    GoalResult::Busy
}
