//! How a mob follows its route: walking, jumping, swimming, climbing and fluttering.

use glam::DVec3;

use super::Creature;
use crate::content::Habit;
use crate::sim::Damage;
use crate::space::Look;
use crate::world::World;

/// Degrees a tick.
const TURNING: f64 = 9.0;
/// The highest ledge that it walks up without a jump.
const STEP: f64 = 0.6;
// Speeds are in blocks a second.
/// Clears a block, and no fence.
const JUMP: f64 = 9.0;
const CLIMB: f64 = 2.6;
const FLUTTER: f64 = 1.8;
const FLOAT: f64 = 1.2;

impl Creature<'_> {
    /// One that stands still only checks its footing when `is_wary`.
    pub(super) fn travel(&mut self, world: &World, is_wary: bool) {
        let step = self.mob.navigation.next_step(self.body).filter(|_| self.mob.timers.hurt == 0);
        let way = step.map_or(DVec3::ZERO, |step| (step - self.body.position).with_y(0.0).normalize_or_zero());
        if way != DVec3::ZERO {
            self.mob.facing = Look::along(way);
        }
        self.turn();
        if step.is_none() && self.body.on_ground && self.body.velocity == DVec3::ZERO && !is_wary {
            return;
        }

        let Self { body, mob, .. } = self;
        let (species, is_wet) = (mob.species, body.fluid_at(world, 0.05).is_some());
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
        let is_cushioned = is_wet || species.has(Habit::Flutters) || species.has(Habit::Climbs);
        mob.fallen = if is_cushioned { 0.0 } else { mob.fallen + (height - body.position.y).max(0.0) };
        if body.on_ground {
            let fall = std::mem::take(&mut mob.fallen);
            mob.health = mob.health.saturating_sub(Damage::of_fall(fall).amount);
        }
    }

    /// It ends on the very look that it wants, so that it comes to rest.
    fn turn(&mut self) {
        let (look, facing) = (*self.look, self.mob.facing);
        if look != facing {
            let angle = look.yaw_to(facing.yaw).abs().max((facing.pitch - look.pitch).abs() * 2.0);
            *self.look = if angle <= TURNING { facing } else { look.lerp(facing, TURNING / angle) };
        }
    }
}
