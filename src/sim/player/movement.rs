//! Walking, jumping, swimming, climbing, rowing and flying.

use glam::DVec3;

use super::{Intent, Player, PlayerContext};
use crate::content::{Effect, Perk, Tag};
use crate::sim::{DT, Damage, Refusal};
use crate::space::{BlockPos, Face, Heights};
use crate::world::World;

// Speeds are in blocks a second.
const WALK: f64 = 4.3;
const SPRINT: f64 = 5.8;
const SNEAK: f64 = 1.3;
/// A portal holds whoever walks into it for long enough to take them.
const IN_PORTAL: f64 = 0.8;
const SWIM: f64 = 2.8;
const CLIMB: f64 = 2.8;
const ROW: f64 = 8.0;
const FLY: f64 = 11.0;
const FLY_FAST: f64 = 30.0;
const FLY_UP: f64 = 7.5;
/// A jump clears a block and a quarter.
const JUMP: f64 = 9.2;
const MOUNTED_JUMP: f64 = 12.0;
/// What each level of jump boost adds.
const LEAP: f64 = 2.2;
/// The speed of a slow fall.
const DRIFT: f64 = 2.5;
/// Nobody flies above this height.
const CEILING: f64 = (Heights::ALL.top() + 65) as f64;
/// Swimming dives when the look is this many degrees down.
const DIVE_PITCH: f64 = -30.0;
/// How far the eye is lowered by sneaking.
const CROUCH: f64 = 0.12;

/// What a player moves through.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Medium {
    Flight,
    /// A boat, or a minecart that is off its rails.
    Vehicle,
    Fluid,
    Ladder,
    Air,
}

impl Player {
    /// The player's speed at full effort where they are now, in blocks a second.
    pub fn speed(&self, world: &World) -> f64 {
        let stride = if self.sprinting && self.vitals.can_sprint() { SPRINT } else { WALK };
        match self.medium(world) {
            _ if self.travel.in_portal > 0 => IN_PORTAL,
            Medium::Flight if self.sprinting => FLY_FAST,
            Medium::Flight => FLY,
            Medium::Vehicle if self.body.on_ground || self.is_in_cart() => SNEAK,
            Medium::Vehicle => ROW,
            Medium::Fluid => SWIM * stride / WALK * (1.0 + self.inventory.armor_perk(Perk::SwimSpeed)),
            _ if self.sneaking => SNEAK,
            _ => self.mount.as_ref().map_or(stride * self.effects.pace(), |mount| mount.species.speed),
        }
    }

    /// Why the player did not move in the last tick, although they pushed towards `side`.
    pub fn obstacle(&self, world: &World, side: Face) -> Option<Refusal> {
        let moved = (self.body.position - self.body.previous).dot(side.normal().as_dvec3());
        let ahead = self.body.feet().step(side);
        let [feet, head] = [ahead, ahead.above()].map(|pos| world.get(pos));
        if moved != 0.0 || self.is_spectator() {
            None
        } else if !world.is_loaded(ahead.column()) {
            Some(Refusal::NotLoaded)
        } else if head.is_solid() {
            Some(Refusal::Blocked(head.block))
        } else if feet.opaque && !self.sneaking && !self.flying {
            Some(Refusal::LowCeiling)
        } else if feet.is_solid() {
            Some(Refusal::Blocked(feet.block))
        } else {
            (self.sneaking && !world.get(ahead.below()).is_solid()).then_some(Refusal::Edge)
        }
    }

    /// Raises the player at once, and lets the eye follow.
    pub(super) fn lift(&mut self, height: f64) {
        self.body.position.y += height;
        self.smooth_step(height);
    }

    fn smooth_step(&mut self, height: f64) {
        self.body.previous.y += height;
        self.eye_dip = self.eye_dip.map(|dip| (dip + height).min(1.3));
    }

    fn medium(&self, world: &World) -> Medium {
        if self.flying {
            Medium::Flight
        } else if self.vehicle.is_some() {
            Medium::Vehicle
        } else if self.body.fluid_at(world, 0.4).is_some() {
            Medium::Fluid
        } else if world.get(BlockPos::containing(self.body.position)).has(Tag::Climbable) {
            Medium::Ladder
        } else {
            Medium::Air
        }
    }

    /// The upward speed that a swimmer tends to. A swimmer whose head is out treads water, and one who swims on comes up,
    /// since a terminal without key releases cannot report two keys held at once.
    fn buoyancy(&self, world: &World, intent: &Intent) -> f64 {
        let is_swimming = intent.walk != DVec3::ZERO;
        let is_under = |height| self.body.fluid_at(world, height).is_some();
        if intent.jump && is_under(0.9) {
            SWIM * 1.3
        } else if self.sneaking || (is_swimming && self.aim.block().is_none() && self.look.pitch < DIVE_PITCH) {
            -SWIM * 0.8
        } else if is_under(1.6) && !is_swimming {
            -0.6
        } else if is_under(1.2) {
            SWIM * 0.7
        } else if is_under(1.0) {
            0.0
        } else {
            -1.0
        }
    }

    /// Sets the velocity for this tick, and returns the highest step that can be taken.
    fn accelerate(&mut self, world: &World, intent: &Intent, medium: Medium) -> f64 {
        let wanted = intent.walk.with_y(0.0).clamp_length_max(1.0) * self.speed(world);
        let buoyancy = self.buoyancy(world, intent);
        let jump = if self.mount.is_some() { MOUNTED_JUMP } else { JUMP }
            + LEAP * f64::from(self.effects.level(Effect::JumpBoost));
        let body = &mut self.body;
        match medium {
            Medium::Flight => {
                body.steer(wanted, 0.35);
                body.velocity.y =
                    (intent.rise.clamp(-1.0, 1.0) * FLY_UP).min((CEILING - body.position.y).max(0.0) / DT);
                return 0.0;
            }
            Medium::Vehicle => {
                body.steer(wanted + body.drift(world), 0.08);
                body.float_or_fall(world);
                return 0.3;
            }
            Medium::Fluid => {
                body.steer(wanted + body.drift(world), 0.25);
                body.ease_upwards(buoyancy);
                // A bank one block above the water is within reach of someone at the surface.
                return if body.fluid_at(world, 1.6).is_none() && !body.on_ground { 2.4 } else { 1.0 };
            }
            Medium::Ladder | Medium::Air => {}
        }
        let is_icy = world.get(body.feet().below()).has(Tag::Slippery);
        let grip =
            if self.vitals.is_reeling() || is_icy { 0.05 } else { 0.3 + 0.2 * f64::from(u8::from(body.on_ground)) };
        body.steer(wanted, grip);
        if intent.jump && body.on_ground {
            body.velocity.y = body.velocity.y.max(jump);
        }
        match (self.effects.level(Effect::Levitation), self.effects.has(Effect::SlowFalling)) {
            (0, false) => body.fall(),
            (0, true) => {
                body.fall();
                body.velocity.y = body.velocity.y.max(-DRIFT);
            }
            (level, _) => body.ease_upwards(DRIFT / 2.0 * f64::from(level)),
        }
        if medium == Medium::Ladder {
            body.velocity.y = body.velocity.y.max(if self.sneaking { 0.0 } else { -CLIMB });
        }
        if self.sneaking && body.on_ground {
            body.keep_to_ground(world);
        }
        match (body.on_ground && body.velocity.y <= 0.0, self.sneaking) {
            (false, _) => 0.0,
            (true, true) => 0.6,
            // From a path or from farmland, a whole block is a little more than one up.
            (true, false) => 1.13,
        }
    }

    /// Returns the height of the fall that ended in this tick, or 0.
    pub(super) fn travel(&mut self, world: &World, intent: &Intent) -> f64 {
        let medium = self.medium(world);
        self.body.height = Self::HEIGHT + self.saddle_height();
        let step = if self.soar(world, intent) { 0.6 } else { self.accelerate(world, intent, medium) };
        let contact = if self.is_spectator() { self.body.pass_through(world) } else { self.body.advance(world, step) };
        let rest = if self.sneaking { CROUCH } else { 0.0 };
        let dip = self.eye_dip[1];
        self.eye_dip = [dip, if (dip - rest).abs() < 0.01 { rest } else { dip + (rest - dip) * 0.2 }];
        self.smooth_step(contact.climbed);
        if medium == Medium::Ladder && (contact.wall || intent.jump) {
            self.body.velocity.y = self.body.velocity.y.max(CLIMB + 0.5);
        }

        let height = self.body.position.y;
        let is_soft = [Tag::Bouncy, Tag::Clinging].into_iter().any(|tag| self.body.is_on(world, tag));
        let is_cushioned = medium != Medium::Air
            || is_soft
            || self.effects.has(Effect::SlowFalling)
            || self.body.fluid_at(world, 0.0).is_some();
        self.fall_from = if is_cushioned { height } else { self.fall_from.max(height) };
        // Whoever jumps higher also lands from higher unhurt.
        let spring =
            self.effects.level(Effect::JumpBoost) + 2 * u8::from(self.mount.is_some() || self.soaring.has_jumped_again);
        if self.body.on_ground {
            (std::mem::replace(&mut self.fall_from, height) - height - f64::from(spring)).max(0.0)
        } else {
            0.0
        }
    }
}

impl PlayerContext<'_> {
    pub(super) fn tick_movement(&mut self, intent: &Intent) {
        if intent.jump && self.player().mount.is_none() || self.player().is_spectator() {
            self.leave_vehicle();
        }
        if self.ride_rails(intent) {
            return;
        }
        let (player, world) = self.player_and_world();
        let fall = player.travel(world, intent);
        player.sleeping &= intent.walk == DVec3::ZERO && !intent.jump;
        let effort = if player.mount.is_some() || player.soaring.is_gliding {
            0.0
        } else if player.sprinting {
            0.06
        } else {
            0.015
        };
        player.vitals.exert((player.body.position - player.body.previous).with_y(0.0).length() as f32 * effort);
        self.hurt(Damage::of_fall(fall));
    }
}
