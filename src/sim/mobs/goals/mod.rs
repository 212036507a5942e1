//! The goals that mobs are put together from, one file for each. `docs/architecture.md` has a recipe for adding one.

mod attack;
mod breed;
mod defend;
mod dragon;
mod explode;
mod fight;
mod find_target;
mod flee;
mod follow_food;
mod follow_owner;
mod forage;
mod grow;
mod idle;
mod prowl;
mod routine;
mod settle;
mod stare;
mod teleport;
mod use_doors;

pub(in crate::sim) use breed::{feed, young_of};
pub(super) use dragon::{HEALING_RANGE, crystals_near};
pub(super) use find_target::{provoke, provoke_kin};
pub(in crate::sim) use forage::provoke_bees;

use super::context::MobContext;
use crate::content::{MobBehaviour, Species};

/// One thing that a mob may want to do. A mob that thinks tries its goals in order, until one takes its attention.
type MobGoal = fn(&mut MobContext) -> GoalResult;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GoalResult {
    /// The next goal is to be tried.
    Pass,
    /// The goal has the mob's attention until it next thinks.
    Busy,
    /// The mob is gone, and leaves nothing.
    Despawn,
}

/// What the mobs of one behaviour do, the most urgent goal first.
fn goals_of(behaviour: MobBehaviour) -> &'static [MobGoal] {
    match behaviour {
        MobBehaviour::Animal | MobBehaviour::Mount => &[
            grow::grow,
            find_target::find_target,
            fight::fight,
            flee::flee,
            breed::breed,
            follow_food::follow_food,
            follow_owner::await_rider,
            idle::rest,
            idle::graze,
            idle::watch_player,
            idle::approach_player,
            idle::stroll,
        ],
        MobBehaviour::Chaser | MobBehaviour::Archer => &[
            stare::notice_stares,
            find_target::find_target,
            teleport::teleport,
            prowl::keep_to_lair,
            fight::fight,
            prowl::march,
            prowl::prowl,
        ],
        MobBehaviour::Bomber => {
            &[flee::shun_pets, find_target::find_target, explode::explode, prowl::march, prowl::prowl]
        }
        MobBehaviour::Dragon => &[dragon::draw_on_crystals, dragon::keep_phases],
        MobBehaviour::Villager => &[
            settle::settle,
            grow::recover,
            use_doors::use_doors,
            flee::flee_enemies,
            routine::serve_player,
            routine::follow_routine,
        ],
        MobBehaviour::Guard => &[
            settle::settle,
            grow::recover,
            defend::defend_home,
            fight::fight,
            idle::make_room,
            idle::rest,
            idle::watch_player,
            idle::stroll,
        ],
        MobBehaviour::Pet => &[
            grow::grow,
            grow::recover,
            follow_owner::sit,
            follow_owner::catch_up,
            find_target::find_target,
            defend::defend_owner,
            fight::fight,
            flee::flee,
            breed::breed,
            follow_owner::follow_owner,
            follow_food::follow_food,
            idle::rest,
            idle::watch_player,
            idle::approach_player,
            idle::stroll,
        ],
        MobBehaviour::Bee => &[
            find_target::find_target,
            fight::fight,
            breed::breed,
            follow_food::follow_food,
            forage::forage,
            idle::rest,
            idle::stroll,
        ],
        MobBehaviour::Crystal | MobBehaviour::Unknown => &[],
    }
}

/// The ticks for which a mob flees or hunts after being hurt.
pub(super) fn alert_ticks(species: &Species) -> u16 {
    if species.attacks.is_empty() { flee::FRIGHT } else { find_target::MEMORY }
}

pub(super) fn think(context: &mut MobContext) -> GoalResult {
    for goal in goals_of(context.mob.species.behaviour) {
        let result = goal(context);
        if result != GoalResult::Pass {
            return result;
        }
    }
    GoalResult::Pass
}
