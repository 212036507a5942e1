//! The ways through the air in survival: a second jump, the pull of a grappling hook, and gliding on wings.

use glam::DVec3;

use super::{Feat, Intent, Player, PlayerContext, Slot};
use crate::content::{Ability, Activity, ArmorSlot, Dose, Effect, ItemUse};
use crate::sim::{BlockHit, DT, Refusal, TICKS_PER_SECOND};
use crate::space::{BlockPos, Face, Look};
use crate::world::World;

// Speeds are in blocks a second.
const SECOND_JUMP: f64 = 10.5;
/// Wings open only in a fall that is faster than a jump ends.
const OPENING_SPEED: f64 = 3.0;
const SLOWEST_GLIDE: f64 = 9.0;
const FASTEST_GLIDE: f64 = 36.0;
/// A level glide sinks this fast.
const SINKING: f64 = 1.3;
/// What a glide straight down gains in a second, and the share of its speed that any glide loses.
const DIVE_GAIN: f64 = 22.0;
const GLIDE_DRAG: f64 = 0.12;
/// A rocket is not fired while the glide is faster than this.
const BOOSTED: f64 = 26.0;
const PULL: f64 = 18.0;
/// A pull ends with the player's middle this near to the anchor, in blocks.
const ARRIVED: f64 = 0.4;
/// A hook that catches up to this many blocks under an edge takes the player on top.
const EDGE_REACH: i32 = 3;
/// Whoever is left hanging on a wall or a ceiling has time to aim again.
const LETTING_GO: Dose = Dose { effect: Effect::SlowFalling, level: 1, seconds: 3 };
const HOOK_RANGE: f64 = 32.0;
const HOOK_PAUSE_TICKS: u32 = TICKS_PER_SECOND / 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grapple {
    /// The point that the hook has caught.
    pub anchor: DVec3,
    /// The ticks until the hook lets go.
    pub ticks: u32,
}

impl Grapple {
    pub const MAX_TICKS: u32 = 5 * TICKS_PER_SECOND / 2;
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Soaring {
    pub grapple: Option<Grapple>,
    pub is_gliding: bool,
    /// The player has jumped a second time since they last stood.
    pub has_jumped_again: bool,
    /// The jump key was down in the last tick.
    pub was_jumping: bool,
}

impl Player {
    /// Whether wings are worn that have more than their last use left. That one is kept, so that they can be mended.
    fn has_wings(&self) -> bool {
        let worn = self.inventory.armor[ArmorSlot::Chest as usize];
        worn.is_some_and(|worn| {
            worn.item.ability == Some(Ability::Glide) && worn.wear.saturating_add(1) != worn.item.durability
        })
    }

    /// Sets the velocity if a hook or wings decide it. Returns whether they do.
    pub(super) fn soar(&mut self, world: &World, intent: &Intent) -> bool {
        let is_fresh_jump = intent.jump && !self.soaring.was_jumping;
        self.soaring.was_jumping = intent.jump;
        if self.pull() {
            return true;
        }
        let is_carried = self.flying || self.vehicle.is_some() || self.mount.is_some();
        if self.body.on_ground || is_carried || self.body.fluid_at(world, 0.0).is_some() {
            self.soaring = Soaring { was_jumping: intent.jump, ..Soaring::default() };
            return false;
        }
        if !self.soaring.is_gliding && intent.jump {
            let falling = -self.body.velocity.y;
            if !self.soaring.has_jumped_again && self.inventory.has(Ability::DoubleJump) {
                if is_fresh_jump || falling > 0.0 {
                    self.soaring.has_jumped_again = true;
                    self.body.velocity.y = SECOND_JUMP;
                    self.fall_from = self.body.position.y;
                }
            } else if is_fresh_jump && falling > -OPENING_SPEED || falling > 3.0 * OPENING_SPEED {
                self.soaring.is_gliding = true;
            }
        }
        self.soaring.is_gliding &= self.has_wings() && !self.sneaking;
        if self.soaring.is_gliding {
            self.glide();
        }
        self.soaring.is_gliding
    }

    /// The glide follows the look. Diving gains speed and climbing spends it, and a slow glider cannot climb.
    fn glide(&mut self) {
        let speed = self.body.velocity.length().clamp(SLOWEST_GLIDE, FASTEST_GLIDE);
        let steepest = (speed - SLOWEST_GLIDE) * 8.0;
        let pitch = if self.aim.block().is_some() { 0.0 } else { self.look.pitch.min(steepest) };
        let direction = Look::new(self.look.yaw, pitch).direction();
        let speed = speed - (direction.y * DIVE_GAIN + speed * GLIDE_DRAG) * DT;
        let wanted = (direction * speed - DVec3::Y * SINKING).normalize_or_zero();
        self.body.velocity = self.body.velocity.normalize_or(wanted).lerp(wanted, 0.15).normalize_or(wanted) * speed;
        self.fall_from = self.body.position.y;
    }

    fn pull(&mut self) -> bool {
        let Some(Grapple { anchor, ticks }) = self.soaring.grapple.take() else { return false };
        let (direction, distance) = (anchor - self.body.center()).normalize_and_length();
        let is_stuck = ticks + 3 < Grapple::MAX_TICKS && self.body.velocity.length() < PULL / 8.0;
        self.fall_from = self.body.position.y;
        if distance < ARRIVED || is_stuck || ticks == 0 {
            self.body.velocity = DVec3::ZERO;
            if !self.body.on_ground && distance >= ARRIVED {
                self.effects.add(LETTING_GO);
            }
            return false;
        }
        self.soaring = Soaring { grapple: Some(Grapple { anchor, ticks: ticks - 1 }), ..Soaring::default() };
        self.body.velocity = direction * PULL;
        true
    }
}

impl PlayerContext<'_> {
    pub(super) fn throw_hook(&mut self) -> Result<(), Refusal> {
        let (player, world) = self.player_and_world();
        if player.busy > 0 || player.soaring.grapple.is_some() {
            return Ok(());
        }
        let (eye, direction) = match player.aim.block() {
            Some(_) => (player.eye(), player.look.forward()),
            None => player.line_of_aim(),
        };
        let hit = BlockHit::between(world, eye, eye + direction * HOOK_RANGE).ok_or(Refusal::NothingToHook)?;
        let has_room = |&feet: &BlockPos| !world.get(feet).is_solid() && !world.get(feet.above()).is_solid();
        let top = (1..=EDGE_REACH).map(|up| hit.pos.offset(0, up, 0)).find(has_room).filter(|_| hit.face != Face::Down);
        let anchor = top.map_or(hit.point, |feet| feet.floor_center() + DVec3::Y * (Player::HEIGHT / 2.0 + 0.3));
        player.busy = HOOK_PAUSE_TICKS;
        player.sneaking = false;
        self.leave_vehicle();
        self.player_mut().soaring.grapple = Some(Grapple { anchor, ticks: Grapple::MAX_TICKS });
        self.wear_held();
        self.record(Feat::Did(Activity::Grapple));
        Ok(())
    }

    /// Fires a rocket from any slot, unless the last is still at work.
    pub(super) fn boost(&mut self) -> Result<(), Refusal> {
        let player = self.player_mut();
        if !player.soaring.is_gliding {
            return Err(Refusal::NotGliding);
        }
        let rocket = player.inventory.stacks().find(|stack| stack.item.r#use == Some(ItemUse::Boost));
        if let Some(rocket) = rocket.filter(|_| player.body.velocity.length() < BOOSTED) {
            player.inventory.remove(&[rocket.item], u32::from(!player.is_creative()));
            player.body.velocity = player.look.direction() * FASTEST_GLIDE;
        }
        Ok(())
    }

    /// Runs before the player moves.
    pub(super) fn tick_wings(&mut self, intent: &Intent) {
        let soaring = self.player().soaring;
        if soaring.is_gliding && intent.jump && !soaring.was_jumping {
            _ = self.boost();
        }
        if soaring.is_gliding && self.sim.now.is_multiple_of(TICKS_PER_SECOND.into()) {
            self.wear(Slot::Armor(ArmorSlot::Chest as usize));
            self.record(Feat::Did(Activity::Glide));
        }
    }
}
