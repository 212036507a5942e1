//! A dragon circles its home, makes some passes at a player, perches, and takes off again. The more it is hurt, the
//! sooner and the more often it attacks.

use glam::DVec3;

use super::fight::next_attack;
use super::{GoalResult, attack};
use crate::content::{Attack, AttackKind, MobBehaviour};
use crate::sim::mobs::context::MobContext;
use crate::sim::mobs::{DragonPhase, DragonState, Mob, SECOND, THINKING_TICKS, places};
use crate::sim::{Difficulty, Dimension};
use crate::space::ColumnPos;

// Distances are in blocks.
/// A crystal heals a dragon whose home is within this distance.
pub const HEALING_RANGE: f64 = 64.0;
/// A dragon attacks players within this distance.
const HUNTING_RANGE: f64 = 80.0;
/// The dragon circles inside the ring of pillars, and low enough to be seen by someone who looks straight ahead.
const CIRCLE_RADIUS: f64 = 17.0;
const CIRCLE_HEIGHT: f64 = 6.0;
/// The middle of the circle moves up to this far towards a player, so that time passes all round it.
const CIRCLE_SHIFT: f64 = 20.0;
/// The points of health that crystals give in a second: one for each, up to this many.
const MAX_HEALING: usize = 3;
/// The seconds of circling before each pass, the passes before it perches, and the seconds on the ground before it
/// strikes: for a dragon that has over two thirds of its health, over a third, and less.
const TEMPERS: [Temper; 3] = [
    Temper { circling: 8, passes: 2, grace: 6 },
    Temper { circling: 6, passes: 3, grace: 5 },
    Temper { circling: 4, passes: 4, grace: 4 },
];
const PERCH_TICKS: u16 = 10 * SECOND;
/// A dragon that has not reached its perch in this many ticks gives up.
const LANDING_TICKS: u16 = 15 * SECOND;

#[derive(Clone, Copy)]
struct Temper {
    circling: u16,
    passes: u8,
    grace: u16,
}

fn temper(dragon: &Mob) -> Temper {
    let lost = usize::from(dragon.species.health.saturating_sub(dragon.health));
    TEMPERS[(lost * TEMPERS.len() / usize::from(dragon.species.health)).min(TEMPERS.len() - 1)]
}

pub fn crystals_near(dimension: &Dimension, home: DVec3) -> usize {
    dimension.mob_index.near(home, HEALING_RANGE).filter(|mob| mob.species.behaviour == MobBehaviour::Crystal).count()
}

pub fn draw_on_crystals(context: &mut MobContext) -> GoalResult {
    if context.is_due_every(1) {
        let home = context.home().center();
        context.mob.heal(crystals_near(context.sim.dimension, home).min(MAX_HEALING) as u16);
    }
    GoalResult::Pass
}

pub fn keep_phases(context: &mut MobContext) -> GoalResult {
    let is_peaceful = context.difficulty() == Difficulty::Peaceful;
    let prey = context.nearest_player(HUNTING_RANGE, |player| player.is_vulnerable() && !is_peaceful);
    context.target = prey.map(|player| player.as_target(true));
    if !attack::carry_on(context) {
        context.mob.dragon.ticks = context.mob.dragon.ticks.saturating_add(THINKING_TICKS);
        match context.mob.dragon.phase {
            DragonPhase::Circling => circle(context),
            DragonPhase::Landing => land(context),
            DragonPhase::Perched => perch(context),
        }
    }
    GoalResult::Busy
}

fn enter(context: &mut MobContext, phase: DragonPhase) {
    context.mob.dragon = DragonState { phase, ticks: 0, passes: 0 };
}

/// Begins the next attack that is made from the ground, or else from the air, if a player is within its range.
fn try_attack(context: &mut MobContext, is_on_ground: bool) {
    let Some(target) = context.target else { return };
    let suits =
        |attack: &Attack| (attack.kind == AttackKind::Slam) == is_on_ground && attack.range.contains(&target.distance);
    if let Some(index) = next_attack(context, &suits) {
        attack::begin(context, index, target);
    }
}

fn circle(context: &mut MobContext) {
    let (home, temper) = (context.home().floor_center(), temper(context.mob));
    let watcher = context.nearest_player(f64::INFINITY, |_| true).map_or(home, |player| player.body.position);
    let middle = home + ((watcher - home).with_y(0.0) * 0.4).clamp_length_max(CIRCLE_SHIFT);
    let outwards = (context.body.position - middle).with_y(0.0).normalize_or(DVec3::X);
    let ahead = middle + outwards.rotate_y(0.5) * CIRCLE_RADIUS + DVec3::Y * CIRCLE_HEIGHT;
    let is_active = context.sim.dimension.is_active(ColumnPos::containing(ahead));
    context.fly_to(if is_active { ahead } else { watcher.with_y(ahead.y) }, 0.7);

    let DragonState { ticks, passes, .. } = context.mob.dragon;
    if ticks < temper.circling * SECOND {
        return;
    }
    if passes >= temper.passes {
        return enter(context, DragonPhase::Landing);
    }
    context.mob.dragon = DragonState { phase: DragonPhase::Circling, ticks: 0, passes: passes + 1 };
    try_attack(context, false);
}

fn land(context: &mut MobContext) {
    let home = context.home();
    let perch = places::floor_below(context.world(), home, 8).unwrap_or(home).floor_center();
    let distance = context.body.position.distance(perch);
    context.fly_to(perch, (distance / 10.0).clamp(0.25, 0.7));
    if distance < 0.6 {
        enter(context, DragonPhase::Perched);
        context.mob.timers.attack_cooldown = temper(context.mob).grace * SECOND;
    } else if context.mob.dragon.ticks > LANDING_TICKS || !context.sim.dimension.is_active(home.column()) {
        enter(context, DragonPhase::Circling);
    }
}

fn perch(context: &mut MobContext) {
    if let Some(player) = context.nearest_player(HUNTING_RANGE, |_| true) {
        context.watch(player.eye);
    }
    if context.mob.dragon.ticks > PERCH_TICKS {
        enter(context, DragonPhase::Circling);
    } else if context.mob.timers.attack_cooldown == 0 {
        try_attack(context, true);
    }
}
