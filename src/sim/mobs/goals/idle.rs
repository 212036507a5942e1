//! What an animal does with nothing better to do. [`rest`] lets one of the goals after it start every few seconds.

use glam::DVec3;

use super::GoalResult;
use crate::content::{Habit, MobBehaviour, Tag};
use crate::sim::mobs::context::MobContext;
use crate::sim::mobs::{THINKING_TICKS, places};
use crate::space::{BlockPos, Look};

/// An animal notices food, a mate, its herd or a player to look at from this far.
pub const NOTICE_RANGE: f64 = 10.0;
/// An animal comes no nearer than this to a player.
pub const PERSONAL_SPACE: f64 = 2.5;
/// A guard steps back from a player who is nearer than this.
const ELBOW_ROOM: f64 = 1.8;
/// A mob that is further than this from every player does not wander, so that a still view stays still.
pub const WANDERING_RANGE: f64 = 32.0;
/// The share of its speed at which a mob wanders.
const STROLL_PACE: f64 = 0.45;
/// A mob with a home keeps about this near it, and a tame mount this near where it was left.
const HOME_RANGE: f64 = 12.0;
const TETHER: f64 = 3.0;
/// A mob that flies wanders this high above the ground, besides its own width.
const CRUISING_HEIGHT: f64 = 1.0;
const GRAZING_PITCH: f64 = -65.0;

/// Goes on with the last pastime until its time is up. A young animal grows faster while it grazes.
pub fn rest(context: &mut MobContext) -> GoalResult {
    if is_grazing(context) {
        context.mob.timers.youth = context.mob.timers.youth.saturating_sub(2 * THINKING_TICKS);
    }
    if context.mob.timers.idle > 0 || context.mob.is_on_its_way() {
        return GoalResult::Busy;
    }
    context.mob.timers.idle = context.roll_seconds(4..=12);
    if context.nearest_player(WANDERING_RANGE, |_| true).is_some() { GoalResult::Pass } else { GoalResult::Busy }
}

pub fn graze(context: &mut MobContext) -> GoalResult {
    let has_pasture =
        context.mob.species.has(Habit::Grazes) && context.world().get(context.body.feet().below()).has(Tag::Soil);
    if has_pasture && !is_grazing(context) && context.rng().chance(0.6) {
        context.mob.facing = Look::new(context.mob.facing.yaw, GRAZING_PITCH);
        return GoalResult::Busy;
    }
    GoalResult::Pass
}

/// A mob that is large enough to fill a player's view does not stand in it.
pub fn make_room(context: &mut MobContext) -> GoalResult {
    let Some(player) = context.nearest_player(ELBOW_ROOM, |_| true) else { return GoalResult::Pass };
    if !context.mob.is_on_its_way() {
        let away = (context.body.position - player.body.position).with_y(0.0).normalize_or(DVec3::X);
        context.roam(player.body.position + away * 2.0 * ELBOW_ROOM, STROLL_PACE);
    }
    GoalResult::Busy
}

pub fn watch_player(context: &mut MobContext) -> GoalResult {
    if let Some(player) = context.nearest_player(WANDERING_RANGE, |_| true)
        && player.distance < 2.0 * PERSONAL_SPACE
        && context.rng().chance(0.5)
    {
        context.watch(player.eye);
        return GoalResult::Busy;
    }
    GoalResult::Pass
}

/// A curious animal walks up to a player. It stops short of where a blow that is meant for a block would land on it.
pub fn approach_player(context: &mut MobContext) -> GoalResult {
    if context.mob.species.has(Habit::Curious)
        && let Some(player) = context.nearest_player(WANDERING_RANGE, |_| true)
        && player.distance < NOTICE_RANGE
        && context.rng().chance(0.5)
    {
        let beside = player.body.position + (context.body.position - player.body.position).normalize_or_zero() * 4.5;
        context.roam(beside, STROLL_PACE);
        return GoalResult::Busy;
    }
    GoalResult::Pass
}

/// A mob that has strayed drifts towards its home. The young, and animals that herd, drift towards an adult of their kind.
pub fn stroll(context: &mut MobContext) -> GoalResult {
    let seeks_company = context.mob.is_young() || context.mob.species.has(Habit::Herds);
    let company = context.nearest_kin(1.5 * NOTICE_RANGE, |kin| seeks_company && !kin.is_young);
    let is_mount = context.mob.taming.owner.is_some() && context.mob.species.behaviour == MobBehaviour::Mount;
    let (home, range) = if is_mount { (Some(context.home()), TETHER) } else { (context.mob.home, HOME_RANGE) };
    let home = home.map(BlockPos::center).filter(|home| home.distance(context.body.position) > range);
    wander(context, home.or(company.map(|kin| kin.position)));
    GoalResult::Busy
}

/// Strolls to somewhere a few blocks off, and up to as far again in the direction of `lure`.
pub fn wander(context: &mut MobContext, lure: Option<DVec3>) {
    let from = context.body.position;
    let pull = lure.map_or(DVec3::ZERO, |lure| (lure - from).clamp_length_max(5.0));
    let mut destination = from + (context.rng().scatter() * 5.0 + pull).with_y(0.0);
    if context.has(Habit::Flies)
        && let Some(ground) =
            places::floor_below(context.world(), BlockPos::containing(destination).offset(0, 2, 0), 24)
    {
        let surface = (0..24).map(|up| ground.offset(0, up, 0)).find(|&pos| !context.world().get(pos).is_fluid());
        destination.y = f64::from(surface.unwrap_or(ground).y) + CRUISING_HEIGHT + context.body.width;
    }
    context.roam(destination, STROLL_PACE);
}

fn is_grazing(context: &MobContext) -> bool {
    context.mob.facing.pitch == GRAZING_PITCH
}
