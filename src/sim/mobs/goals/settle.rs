//! A villager or a guard finds its place: its village, and a villager its work and its bed.

use super::GoalResult;
use crate::content::{MobBehaviour, State};
use crate::sim::Merchant;
use crate::sim::mobs::context::MobContext;
use crate::sim::mobs::{places, village};
use crate::space::BlockPos;

/// A workplace is looked for this many blocks from home.
const WORK_REACH: i32 = 5;
/// The seconds between searches for a village or a bed that the mob lacks.
const SEARCH_INTERVAL: u16 = 10;

pub fn settle(context: &mut MobContext) -> GoalResult {
    let is_villager = context.mob.species.behaviour == MobBehaviour::Villager;
    let home = context.home();
    if is_villager && context.mob.merchant.is_none() {
        take_up_work(context, home);
    }
    if context.is_due_every(SEARCH_INTERVAL) {
        let world = &context.sim.dimension.world;
        context.mob.village.take_if(|bell| world.is_loaded(bell.column()) && !village::has_bell(world, *bell));
        if context.mob.village.is_none() {
            context.mob.village = village::find_or_found(&mut context.sim, home);
        }
        let world = &context.sim.dimension.world;
        context.mob.routine.bed.take_if(|bed| world.is_loaded(bed.column()) && !village::is_bed_head(world.get(*bed)));
        if is_villager && context.mob.routine.bed.is_none() {
            context.mob.routine.is_asleep = false;
            context.mob.routine.bed = places::nearest(village::free_beds(&context.sim, home), home.center());
        }
    }
    GoalResult::Pass
}

/// The villager takes the profession of the nearest workplace, or any if there is none.
fn take_up_work(context: &mut MobContext, home: BlockPos) {
    let world = context.world();
    let professions = world.content.professions();
    let practised_at = |state: &State| professions.iter().find(|profession| profession.workplace == state.block);
    let workplaces = places::blocks_near(world, home, WORK_REACH, WORK_REACH, &|state| practised_at(state).is_some());
    let workplace = places::nearest(workplaces, home.center());
    let profession = match workplace {
        Some(pos) => practised_at(world.get(pos)),
        None if professions.is_empty() => None,
        None => Some(&professions[context.rng().index(professions.len())]),
    };
    context.mob.routine.workplace = workplace;
    context.mob.merchant = profession.map(Merchant::new);
}
