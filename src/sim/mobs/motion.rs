//! How a mob follows its path: walking, jumping, swimming, climbing, fluttering, charging and flying.

use glam::DVec3;

use super::{Mob, SECOND};
use crate::content::{Habit, MobBehaviour, Tag};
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
const HOP: f64 = 5.5;
/// A mob that flies sinks at this speed while it is stunned.
const SINKING: f64 = 1.0;
/// The share of its speed at which a mount goes with no rider.
const UNRIDDEN_PACE: f64 = 0.4;
/// A flight is done within this many blocks of its goal, or given up after [`FLIGHT_PATIENCE`] ticks.
const FLIGHT_END: f64 = 0.4;
const FLIGHT_PATIENCE: u16 = 6 * SECOND;

/// Moves a mob for one tick. A mob that stands still is left alone, unless it `checks_footing`.
pub(super) fn travel(world: &World, body: &mut Body, look: &mut Look, mob: &mut Mob, checks_footing: bool) {
    if mob.species.has(Habit::Flies) {
        return fly(world, body, look, mob);
    }
    let is_dashing = mob.fight.dash_ticks > 0;
    let is_in_control = mob.timers.hurt == 0 || mob.species.has(Habit::Steadfast);
    let step = mob.navigation.next_step(body).filter(|_| is_in_control);
    let way = step.map_or(DVec3::ZERO, |step| (step - body.position).with_y(0.0).normalize_or_zero());
    if way != DVec3::ZERO {
        mob.facing = Look::along(way);
    }
    turn(look, mob.facing);
    if step.is_none() && !is_dashing && body.on_ground && body.velocity == DVec3::ZERO && !checks_footing {
        return;
    }

    let species = mob.species;
    let is_wet = body.fluid_at(world, 0.05).is_some();
    let ease = if species.behaviour == MobBehaviour::Mount { UNRIDDEN_PACE } else { 1.0 };
    let wanted = way * species.speed * mob.navigation.pace * mob.effects.pace() * ease;
    if is_dashing {
        body.steer(mob.fight.dash, 0.5);
    } else if is_wet {
        body.steer(wanted * 0.6 + body.drift(world), 0.15);
    } else {
        body.steer(wanted, if body.on_ground || step.is_some() { 0.25 } else { 0.02 });
    }
    if let Some(step) = step.filter(|_| species.has(Habit::Hops) && body.on_ground) {
        body.velocity.y = if step.y > body.position.y { JUMP } else { HOP };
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
    if step.is_none() && (!is_dashing || species.has(Habit::Boss)) && body.on_ground && body.velocity.y <= 0.0 {
        body.keep_to_ground(world);
    }

    let height = body.position.y;
    let contact = body.advance(
        world,
        match (body.on_ground, is_dashing) {
            (false, _) => 0.0,
            (true, false) => STEP,
            (true, true) => 1.0,
        },
    );
    if contact.wall && step.is_some_and(|step| step.y > body.position.y) {
        if body.on_ground || is_wet {
            body.velocity.y = JUMP;
        } else if species.has(Habit::Climbs) {
            body.velocity.y = body.velocity.y.max(CLIMB);
        }
    }
    let is_cushioned = is_wet
        || body.is_on(world, Tag::Bouncy)
        || species.has(Habit::Flutters)
        || species.has(Habit::Climbs)
        || species.has(Habit::Hops);
    mob.fallen = if is_cushioned { 0.0 } else { mob.fallen + (height - body.position.y).max(0.0) };
    if body.on_ground {
        let fall = std::mem::take(&mut mob.fallen);
        mob.health = mob.health.saturating_sub(Damage::of_fall(fall).amount.into());
    }
}

/// A mob that flies goes straight for its goal, and over what is in the way. A dragon passes through blocks.
fn fly(world: &World, body: &mut Body, look: &mut Look, mob: &mut Mob) {
    let is_dragon = mob.species.behaviour == MobBehaviour::Dragon;
    mob.navigation.stalled = mob.navigation.stalled.saturating_add(mob.flight.is_some().into());
    mob.flight.take_if(|goal| goal.distance(body.position) < FLIGHT_END || mob.navigation.stalled > FLIGHT_PATIENCE);
    let speed = mob.species.speed * mob.navigation.pace * mob.effects.pace();
    let (wanted, grip) = match mob.flight {
        // A swoop levels out at the height that it was aimed at.
        _ if mob.fight.dash_ticks > 0 && body.position.y <= mob.fight.aim.y + 0.3 => {
            (mob.fight.dash.with_y(mob.fight.dash.y.max(0.0)), 0.5)
        }
        _ if mob.fight.dash_ticks > 0 => (mob.fight.dash, 0.5),
        _ if mob.is_stunned() && !is_dragon => (DVec3::NEG_Y * SINKING, 0.15),
        Some(goal) => ((goal - body.position).normalize_or_zero() * speed, 0.1),
        None => (DVec3::ZERO, 0.15),
    };
    if wanted.with_y(0.0).length_squared() > 0.01 {
        mob.facing = Look::along(wanted.with_y(0.0));
    }
    turn(look, mob.facing);
    body.steer(wanted, grip);
    body.ease_upwards(wanted.y);
    if body.velocity == DVec3::ZERO {
        return;
    }
    if is_dragon {
        let before = body.position;
        body.pass_through(world);
        if !world.is_loaded(body.feet().column()) {
            body.position = before;
        }
    } else if body.advance(world, 0.0).wall && mob.fight.dash_ticks == 0 {
        body.velocity.y = CLIMB;
    }
}

/// Turns `look` towards `wanted` for one tick. The turn ends exactly on `wanted`, so that the mob comes to rest.
fn turn(look: &mut Look, wanted: Look) {
    if *look != wanted {
        let angle = look.yaw_to(wanted.yaw).abs().max((wanted.pitch - look.pitch).abs() * 2.0);
        *look = if angle <= TURNING { wanted } else { look.lerp(wanted, TURNING / angle) };
    }
}
