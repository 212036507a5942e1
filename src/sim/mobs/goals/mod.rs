//! The goals that mobs are put together from, one file for each. `docs/architecture.md` has a recipe for adding one.

mod attack;
mod bow_attack;
mod breed;
mod explode;
mod find_target;
mod flee;
mod follow_food;
mod idle;
mod melee_attack;
mod prowl;

pub(in crate::sim) use breed::feed;

use super::SECOND;
use super::context::MobContext;
use crate::content::MobBehaviour;

/// One thing that a mob may want to do. A mob that thinks tries its goals in order, until one takes its attention.
pub(super) type MobGoal = fn(&mut MobContext) -> GoalResult;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GoalResult {
    /// The next goal is to be tried.
    Pass,
    /// The goal has the mob's attention until it next thinks.
    Busy,
    /// The mob is gone, and leaves nothing.
    Despawn,
}

/// What the mobs of one [`MobBehaviour`] do.
pub(super) struct Brain {
    /// The most urgent goal comes first.
    pub goals: &'static [MobGoal],
    /// The ticks for which the mob stands still and shows an attack coming. That is long enough for someone who turns
    /// with the arrow keys to step away or strike first.
    pub windup_ticks: u16,
    /// Being hurt interrupts the windup, except on hard.
    pub flinches: bool,
    /// The ticks for which the mob flees or hunts after being hurt.
    pub alert_ticks: u16,
}

/// The figures that a behaviour has unless it gives its own.
const USUAL: Brain = Brain { goals: &[], windup_ticks: SECOND / 2, flinches: true, alert_ticks: find_target::MEMORY };

pub(super) fn brain(behaviour: MobBehaviour) -> &'static Brain {
    match behaviour {
        MobBehaviour::Animal => &Brain {
            goals: &[
                flee::flee,
                breed::breed,
                follow_food::follow_food,
                idle::rest,
                idle::graze,
                idle::watch_player,
                idle::approach_player,
                idle::stroll,
            ],
            alert_ticks: flee::FRIGHT,
            ..USUAL
        },
        MobBehaviour::Chaser => {
            &Brain { goals: &[find_target::find_target, melee_attack::melee_attack, prowl::prowl], ..USUAL }
        }
        MobBehaviour::Archer => &Brain {
            goals: &[find_target::find_target, bow_attack::bow_attack, prowl::prowl],
            windup_ticks: SECOND,
            ..USUAL
        },
        MobBehaviour::Bomber => &Brain {
            goals: &[find_target::find_target, explode::explode, prowl::prowl],
            windup_ticks: 2 * SECOND,
            flinches: false,
            ..USUAL
        },
        MobBehaviour::Unknown => &USUAL,
    }
}
