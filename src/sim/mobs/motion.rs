//! How a mob follows its path: walking, jumping, swimming, climbing and fluttering.

use glam::DVec3;

use super::Mob;
use crate::content::{Habit, Tag};
use crate::sim::{Body, Damage};
use crate::space::Look;
use crate::world::World;

/// A mob turns by this many degrees a tick.
const TURNING: f64 = 9.0;
/// The highest ledge that a mob walks up without a jump.
const STEP: f64 = 0.6;
// Speeds are in blocks a second.
/// A jump clears a block, and no fence.
const JUMP: f64 = 9.0;
const CLIMB: f64 = 2.6;
const FLUTTER: f64 = 1.8;
const FLOAT: f64 = 1.2;

/// Moves a mob for one tick. A mob that stands still is left alone, unless it `checks_footing`.
pub(super) fn travel(world: &World, body: &mut Body, look: &mut Look, mob: &mut Mob, checks_footing: bool) {
    let step = mob.navigation.next_step(body).filter(|_| mob.timers.hurt == 0);
    let way = step.map_or(DVec3::ZERO, |step| (step - body.position).with_y(0.0).normalize_or_zero());
    if way != DVec3::ZERO {
        mob.facing = Look::along(way);
    }
    turn(look, mob.facing);
    if step.is_none() && body.on_ground && body.velocity == DVec3::ZERO && !checks_footing {
        return;
    }

    let species = mob.species;
    let is_wet = body.fluid_at(world, 0.05).is_some();
    let wanted = way * species.speed * mob.navigation.pace;
    if is_wet {
        body.steer(wanted * 0.6 + body.drift(world), 0.15);
    } else {
        body.steer(wanted, if body.on_ground || step.is_some() { 0.25 } else { 0.02 });
    }
    let draught = (body.height / 2.0).min(0.65);
    let is_under = |height| is_wet && body.fluid_at(world, height).is_some();
    if is_under(draught - 0.1) && body.velocity.y <= FLOAT {
        let rise = if is_under(draught) { FLOAT } else { 0.0 };
        body.ease_upwards(rise);
    } else {
        body.fall();
    }
    if species.has(Habit::Flutters) {
        body.velocity.y = body.velocity.y.max(-FLUTTER);
    }
    if step.is_none() && body.on_ground && body.velocity.y <= 0.0 {
        body.keep_to_ground(world);
    }

    let height = body.position.y;
    let contact = body.advance(world, if body.on_ground { STEP } else { 0.0 });
    if contact.wall && step.is_some_and(|step| step.y > body.position.y) {
        if body.on_ground || is_wet {
            body.velocity.y = JUMP;
        } else if species.has(Habit::Climbs) {
            body.velocity.y = body.velocity.y.max(CLIMB);
        }
    }
    let is_cushioned =
        is_wet || body.is_on(world, Tag::Bouncy) || species.has(Habit::Flutters) || species.has(Habit::Climbs);
    mob.fallen = if is_cushioned { 0.0 } else { mob.fallen + (height - body.position.y).max(0.0) };
    if body.on_ground {
        let fall = std::mem::take(&mut mob.fallen);
        mob.health = mob.health.saturating_sub(Damage::of_fall(fall).amount);
    }
}

/// Turns `look` towards `wanted` for one tick. The turn ends exactly on `wanted`, so that the mob comes to rest.
fn turn(look: &mut Look, wanted: Look) {
    if *look != wanted {
        let angle = look.yaw_to(wanted.yaw).abs().max((wanted.pitch - look.pitch).abs() * 2.0);
        *look = if angle <= TURNING { wanted } else { look.lerp(wanted, TURNING / angle) };
    }
}
