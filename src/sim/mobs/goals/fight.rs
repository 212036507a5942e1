//! A mob with a target makes its attacks in turn, and between them closes in, keeps its distance or circles.

use glam::DVec3;

use super::{GoalResult, attack};
use crate::content::{Attack, AttackKind, Habit, MobBehaviour};
use crate::sim::BlockHit;
use crate::sim::mobs::context::{AttackTarget, MobContext};
use crate::sim::mobs::{Victim, places};
use crate::space::BlockPos;

// Distances are in blocks.
/// An archer backs away from a target that is nearer than this.
const RETREAT_RANGE: f64 = 5.0;
/// In a group of at least this many within [`GROUP_RANGE`] of a player, two in three go round the player's sides.
const GROUP_SIZE: usize = 4;
const GROUP_RANGE: f64 = 9.0;
/// They circle this far off, out of a sword's reach, until they are [`FLANK_ANGLE`] degrees from the way that the
/// player faces.
const FLANKING_RADIUS: f64 = 5.2;
const FLANK_ANGLE: f64 = 80.0;
/// A mob that flies circles this high above its target, which is low enough to be in view.
const CIRCLING_HEIGHT: f64 = 3.5;
/// A mob summons no more while twice a brood is within this distance.
const BROOD_RANGE: f64 = 16.0;

pub fn fight(context: &mut MobContext) -> GoalResult {
    if context.mob.species.attacks.is_empty() {
        return GoalResult::Pass;
    }
    if attack::carry_on(context) {
        return GoalResult::Busy;
    }
    let Some(target) = context.target else { return GoalResult::Pass };
    let is_ready = context.mob.timers.attack_cooldown == 0 && target.is_seen;
    match is_ready.then(|| next_attack(context, &|attack| suits(context, attack, target))).flatten() {
        Some(index) => attack::begin(context, index, target),
        None if context.has(Habit::Rooted) => context.watch(target.eye),
        None if context.has(Habit::Flies) => circle(context, target),
        None if context.mob.species.behaviour == MobBehaviour::Archer => keep_distance(context, target),
        None => close_in(context, target),
    }
    GoalResult::Busy
}

/// The index of the first attack after the last one that is `wanted`.
pub fn next_attack(context: &MobContext, wanted: &dyn Fn(&Attack) -> bool) -> Option<usize> {
    let attacks = &context.mob.species.attacks;
    let mut in_turn = (1..=attacks.len()).map(|step| (usize::from(context.mob.fight.attack) + step) % attacks.len());
    in_turn.find(|&index| wanted(&attacks[index]))
}

fn suits(context: &MobContext, attack: &Attack, target: AttackTarget) -> bool {
    let rise = (target.body.position.y - context.body.position.y).abs();
    attack.range.contains(&target.distance)
        && match attack.kind {
            AttackKind::Pounce => context.body.on_ground && rise < 1.0,
            AttackKind::Charge => context.has(Habit::Flies) || context.body.on_ground && rise < 1.5,
            AttackKind::Heal => context.mob.health * 2 <= context.mob.species.health,
            AttackKind::Summon => attack.summons.is_some_and(|brood| {
                let (species, near) = (brood.species(context.world().content), &context.sim.dimension.mob_index);
                near.near(context.body.position, BROOD_RANGE).filter(|mob| mob.species == species).count()
                    < 2 * usize::from(brood.count)
            }),
            _ => true,
        }
}

/// The distance within which every attack of the mob reaches.
fn shortest_reach(context: &MobContext) -> f64 {
    context.mob.species.attacks.iter().map(|attack| *attack.range.end()).fold(f64::INFINITY, f64::min)
}

fn close_in(context: &mut MobContext, target: AttackTarget) {
    let is_level = (target.body.position.y - context.body.position.y).abs() < 1.5;
    let needs_level = context.mob.species.attacks.iter().all(|attack| attack.kind == AttackKind::Charge);
    if target.is_seen && target.distance <= shortest_reach(context) && (is_level || !needs_level) {
        context.watch(target.eye);
    } else {
        let goal = flanking_place(context, target).unwrap_or(target.body.feet());
        context.seek(goal, 1.0);
    }
}

/// The next place on the way round a player, for a mob of a group that is still in front of them. `None` where
/// there is no room for that, as in a corridor.
fn flanking_place(context: &MobContext, target: AttackTarget) -> Option<BlockPos> {
    let is_flanker = !context.id.0.is_multiple_of(3) && context.mob.species.is_hostile() && !context.has(Habit::Boss);
    if !is_flanker || !matches!(target.victim, Victim::Player(_)) || target.distance > GROUP_RANGE {
        return None;
    }
    let bearing = attack::bearing(target, context.body.position);
    let group = context.sim.dimension.mob_index.near(target.body.position, GROUP_RANGE).filter(|mob| mob.is_hunting);
    if bearing.abs() >= FLANK_ANGLE || group.take(GROUP_SIZE).count() < GROUP_SIZE {
        return None;
    }
    let side = if bearing.abs() > 20.0 {
        bearing.signum()
    } else if context.id.0 % 3 == 1 {
        1.0
    } else {
        -1.0
    };
    let spot = target.body.position + target.look.turned(bearing + 35.0 * side, 0.0).forward() * FLANKING_RADIUS;
    let feet = places::standing_place(context.world(), context.mob.species, BlockPos::containing(spot))?;
    BlockHit::between(context.world(), feet.above().center(), target.eye).is_none().then_some(feet)
}

fn keep_distance(context: &mut MobContext, target: AttackTarget) {
    let position = context.body.position;
    if !target.is_seen || target.distance > shortest_reach(context) {
        context.seek(target.body.feet(), 1.0);
    } else if target.distance >= RETREAT_RANGE {
        context.watch(target.eye);
    } else if !context.mob.is_on_its_way() {
        let away = (position - target.body.position).with_y(0.0).normalize_or(DVec3::X);
        context.roam(position + away * 3.0, 0.75);
    }
}

/// A mob that stings flies straight at its target. Any other circles at two thirds of its reach.
fn circle(context: &mut MobContext, target: AttackTarget) {
    let reach = shortest_reach(context);
    let outwards = (context.body.position - target.body.position).with_y(0.0).normalize_or(DVec3::X);
    let point = match reach < RETREAT_RANGE {
        true => target.body.position + outwards * reach * 0.6 + DVec3::Y * 0.9,
        false => target.body.position + outwards.rotate_y(0.3) * reach * 0.66 + DVec3::Y * CIRCLING_HEIGHT,
    };
    context.fly_to(point, if reach < RETREAT_RANGE { 1.0 } else { 0.6 });
}
