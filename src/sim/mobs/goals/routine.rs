//! A villager's day: work, a meeting at the bell, work again, and bed.

use std::ops::Range;

use glam::DVec3;

use super::GoalResult;
use super::idle::{WANDERING_RANGE, wander};
use crate::content::MobBehaviour;
use crate::sim::mobs::context::MobContext;
use crate::sim::mobs::places;
use crate::sim::{Body, EntityKind};
use crate::space::{BlockPos, Look};

/// The steps of the clock at which villagers are up, and at which they meet.
const WAKING_HOURS: Range<u32> = 200..11_300;
const MEETING_HOURS: Range<u32> = 5_000..7_500;
// Distances are in blocks.
/// A villager stands still for a player within this distance, which is as far as one reaches to trade.
const SERVING_RANGE: f64 = 4.0;
const WORKING_RANGE: f64 = 3.0;
const MEETING_RANGE: f64 = 6.0;
/// A villager lies down from this near the head of its bed, which is too near for a wall to be between.
const BEDSIDE: f64 = 1.25;
/// The height of a bed's top.
const MATTRESS: f64 = 0.6;
const WALKING_PACE: f64 = 0.7;

pub fn serve_player(context: &mut MobContext) -> GoalResult {
    let player = context.nearest_player(SERVING_RANGE, |_| true);
    match player.filter(|player| !context.mob.routine.is_asleep && context.sees(player.eye)) {
        Some(player) => {
            context.watch(player.eye);
            GoalResult::Busy
        }
        None => GoalResult::Pass,
    }
}

pub fn follow_routine(context: &mut MobContext) -> GoalResult {
    let clock = context.sky().clock();
    if context.world().dimension.has_sky() && !WAKING_HOURS.contains(&clock) || is_besieged(context) {
        go_to_bed(context);
        return GoalResult::Busy;
    }
    context.mob.routine.is_asleep = false;
    if context.mob.timers.idle > 0 || context.mob.is_on_its_way() {
        return GoalResult::Busy;
    }
    match context.mob.village.filter(|_| MEETING_HOURS.contains(&clock)) {
        Some(bell) => meet(context, bell),
        None => work(context),
    }
    GoalResult::Busy
}

fn is_besieged(context: &MobContext) -> bool {
    let dimension = &*context.sim.dimension;
    let mut landmarks = dimension.mob_index.landmarks().iter().filter_map(|id| dimension.entities.get(id));
    landmarks.any(|entity| {
        matches!(&entity.kind, EntityKind::Village(village) if village.siege.is_some())
            && Some(entity.body.feet()) == context.mob.village
    })
}

/// Sets off for a place that is further than `near`. Returns whether it is. A way that is not found is looked for again
/// only after a pause.
fn set_off(context: &mut MobContext, place: BlockPos, near: f64, pace: f64) -> bool {
    let is_far = context.body.position.distance(place.floor_center()) > near;
    if is_far && context.mob.timers.idle == 0 && !context.mob.is_on_its_way() {
        context.mob.timers.idle = context.roll_seconds(2..=4);
        context.seek(place, pace);
    }
    is_far
}

/// Begins a pastime of a few seconds. Returns whether any player is near enough to see it.
fn pause(context: &mut MobContext) -> bool {
    context.mob.timers.idle = context.roll_seconds(4..=10);
    context.nearest_player(WANDERING_RANGE, |_| true).is_some()
}

fn work(context: &mut MobContext) {
    let home = context.home();
    let range = if context.mob.routine.workplace.is_some() { WORKING_RANGE } else { 2.0 * MEETING_RANGE };
    if set_off(context, home, range, WALKING_PACE) || !pause(context) {
        return;
    }
    let workplace = context.mob.routine.workplace;
    match workplace {
        Some(workplace) if context.rng().chance(0.6) => context.watch(workplace.center()),
        _ => wander(context, Some(home.center())),
    }
}

fn meet(context: &mut MobContext, bell: BlockPos) {
    if context.body.position.distance(bell.center()) > MEETING_RANGE {
        let (world, ground) = (&context.sim.dimension.world, bell.below().center());
        let spot = places::free_place_near(world, context.sim.rng, context.mob.species, ground, 2.0..4.5);
        set_off(context, spot.unwrap_or(bell), 0.0, WALKING_PACE);
    } else if pause(context) {
        let company = context.nearest_mob(MEETING_RANGE, |other| other.species.behaviour == MobBehaviour::Villager);
        match company {
            Some(other) if context.rng().chance(0.7) => context.watch(other.position + DVec3::Y * 1.6),
            _ => wander(context, Some(bell.center())),
        }
    }
}

/// A villager without a bed spends the night at home.
fn go_to_bed(context: &mut MobContext) {
    let Some(bed) = context.mob.routine.bed else {
        let home = context.home();
        set_off(context, home, 1.0, 1.0);
        return;
    };
    if set_off(context, bed, BEDSIDE, 1.0) {
        context.mob.routine.is_asleep = false;
    } else if !context.mob.routine.is_asleep {
        let footwards = context.world().get(bed).facing().map_or(DVec3::Z, |facing| -facing.normal().as_dvec3());
        *context.body = Body::new(bed.floor_center() + DVec3::Y * MATTRESS, context.body.width, context.body.height);
        context.mob.halt();
        context.mob.facing = Look::along(footwards);
        context.mob.routine.is_asleep = true;
    }
}
