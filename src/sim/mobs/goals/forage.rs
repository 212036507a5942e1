//! A bee adopts a hive, flies between it and the flowers around it by day, and fills it with honey.

use glam::DVec3;

use super::{GoalResult, provoke_kin};
use crate::content::property::HONEY_LEVEL;
use crate::content::{MobBehaviour, State};
use crate::sim::behaviours::FULL_HIVE;
use crate::sim::context::SimContext;
use crate::sim::mobs::context::MobContext;
use crate::sim::mobs::{Foraging, SECOND, THINKING_TICKS, places};
use crate::space::{BlockPos, Face};

/// A bee looks for a hive, and for flowers round its hive, within this many blocks.
const HIVE_REACH: i32 = 16;
const FLOWER_REACH: i32 = 10;
const BEES_IN_A_HIVE: usize = 3;
/// A bee has arrived within this many blocks.
const ARRIVED: f64 = 1.3;
/// A bee gives up a flower that it has not reached in this many ticks.
const PATIENCE: u16 = 20 * SECOND;
/// The seconds that a bee spends on a flower, and at its hive.
const FEEDING: std::ops::RangeInclusive<u16> = 10..=16;
const RESTING: std::ops::RangeInclusive<u16> = 20..=30;
const PACE: f64 = 0.6;

fn is_hive(state: &State) -> bool {
    state.get(HONEY_LEVEL).is_some()
}

pub fn forage(context: &mut MobContext) -> GoalResult {
    let Some(hive) = keep_hive(context) else { return GoalResult::Pass };
    if context.mob.timers.idle > 0 {
        return GoalResult::Busy;
    }
    context.mob.foraging.ticks = context.mob.foraging.ticks.saturating_add(THINKING_TICKS);
    let Foraging { flower, has_nectar, ticks } = context.mob.foraging;
    if let Some(flower) = flower {
        let has_arrived = fly_up_to(context, flower.center());
        if has_arrived || ticks > PATIENCE {
            let has_nectar = has_arrived && !context.world().get(flower).is_air();
            context.mob.foraging = Foraging { has_nectar, ..Foraging::default() };
            context.mob.timers.idle = context.roll_seconds(FEEDING);
        }
    } else if fly_up_to(context, entrance(context, hive)) || ticks > PATIENCE {
        context.mob.foraging = Foraging::default();
        let state = context.world().get(hive);
        let is_home = context.body.position.distance(hive.center()) <= 2.0 * ARRIVED + 1.0;
        if has_nectar && is_home && state.amount(HONEY_LEVEL) < FULL_HIVE {
            context.sim.blocks().set_block(hive, state.with(HONEY_LEVEL, state.amount(HONEY_LEVEL) + 1));
        }
        if has_nectar || !choose_flower(context, hive) {
            context.mob.timers.idle = context.roll_seconds(RESTING);
        }
    }
    GoalResult::Busy
}

/// The bee's hive, if it still has one or finds one with room.
fn keep_hive(context: &mut MobContext) -> Option<BlockPos> {
    let world = &context.sim.dimension.world;
    context.mob.home.take_if(|hive| world.is_loaded(hive.column()) && !is_hive(world.get(*hive)));
    if context.mob.home.is_none() && context.is_due_every(5) {
        let mobs = context.sim.dimension.entities.mobs_and_villages();
        let homes: Vec<BlockPos> = mobs.filter_map(|(_, other)| other.mob()?.home).collect();
        let bees_of = |hive| homes.iter().filter(|&&home| home == hive).count();
        let hives = places::blocks_near(world, context.body.feet(), HIVE_REACH, HIVE_REACH / 2, &is_hive);
        context.mob.home =
            places::nearest(hives.into_iter().filter(|&hive| bees_of(hive) < BEES_IN_A_HIVE), context.body.position);
        context.mob.persistent |= context.mob.home.is_some();
    }
    context.mob.home.filter(|hive| world.is_loaded(hive.column()))
}

/// The middle of the nearest free side of the hive.
fn entrance(context: &MobContext, hive: BlockPos) -> DVec3 {
    let sides = Face::ALL.into_iter().map(|side| hive.step(side)).filter(|&pos| !context.world().get(pos).is_solid());
    places::nearest(sides, context.body.position).unwrap_or(hive).center()
}

/// Returns whether the bee is there.
fn fly_up_to(context: &mut MobContext, point: DVec3) -> bool {
    context.fly_to(point, PACE);
    context.body.position.distance(point) <= ARRIVED
}

/// Bees stay at home by night and in the rain. Returns whether this one sets out.
fn choose_flower(context: &mut MobContext, hive: BlockPos) -> bool {
    if context.sky().is_night() || context.sky().rain() > 0.5 {
        return false;
    }
    let flowers = places::flowers_near(context.world(), hive, FLOWER_REACH);
    if !flowers.is_empty() {
        context.mob.foraging.flower = Some(flowers[context.rng().index(flowers.len())]);
    }
    !flowers.is_empty()
}

/// Sets the bees around a hive on the nearest player.
pub(in crate::sim) fn provoke_bees(context: &mut SimContext, hive: BlockPos) {
    let distance = |position: DVec3| position.distance_squared(hive.center());
    let players = context.players.values().filter(|player| player.is_present());
    if let Some(robber) = players.min_by(|a, b| distance(a.body.position).total_cmp(&distance(b.body.position))) {
        provoke_kin(context.dimension, hive.center(), &|species| species.behaviour == MobBehaviour::Bee, &robber.name);
    }
}
