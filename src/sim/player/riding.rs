//! Boats and minecarts. One that is ridden is no entity, but a part of its rider.

use glam::DVec3;

use super::{Feat, Intent, Player, PlayerContext};
use crate::content::property::POWERED;
use crate::content::{Activity, Behaviour, Item, ItemUse};
use crate::sim::entities::{CartLoad, Track, roll};
use crate::sim::{Cart, Entity, EntityId, EntityKind, Refusal};
use crate::space::{BlockPos, Look};
use crate::world::World;

/// The upward speed of someone who gets out, in blocks a second.
const HOP: f64 = 7.4;

impl Player {
    pub fn is_in_cart(&self) -> bool {
        self.vehicle.is_some_and(|vehicle| vehicle.r#use == Some(ItemUse::Minecart))
    }

    /// The way that the rails under the player's cart run. It is the way that the cart goes, if that is moving.
    pub fn heading_on_rails(&self, world: &World) -> Option<Look> {
        let direction = Track::under(world, self.body.position).filter(|_| self.is_in_cart())?.direction();
        Some(Look::along(if direction.dot(self.body.velocity) < 0.0 { -direction } else { direction }))
    }
}

impl PlayerContext<'_> {
    /// Moves a player whose cart is on rails. Returns whether it is.
    pub(super) fn ride_rails(&mut self, intent: &Intent) -> bool {
        let (player, world) = self.player_and_world();
        if !player.is_in_cart() {
            return false;
        }
        let Some(track) = roll(world, &mut player.body, CartLoad::Rider, intent.walk) else { return false };
        player.fall_from = player.body.position.y;
        if track.rail.behaviour() == Behaviour::ActivatorRail && track.rail.is(POWERED) {
            self.leave_vehicle();
        }
        true
    }

    /// Returns whether the entity is a vehicle with a seat, and the player had none.
    pub(super) fn board(&mut self, id: EntityId) -> bool {
        let Entity { body, kind, .. } = &self.sim.dimension.entities[&id];
        let (body, item) = match kind {
            _ if self.player().vehicle.is_some() || self.player().mount.is_some() => return false,
            EntityKind::Boat(item) => (*body, *item),
            EntityKind::Cart(cart) if cart.slots.is_empty() => (*body, cart.item),
            _ => return false,
        };
        self.sim.dimension.entities.remove(&id);
        let player = self.player_mut();
        player.teleport(body.position, player.look);
        player.body.velocity = body.velocity;
        player.vehicle = Some(item);
        player.flying = false;
        player.sneaking = false;
        true
    }

    /// Has the player ride a mob, which must be there.
    pub(in crate::sim) fn mount(&mut self, id: EntityId) {
        self.leave_vehicle();
        let Some(Entity { body, kind: EntityKind::Mob(mob), .. }) = self.sim.dimension.entities.remove(&id) else {
            return;
        };
        let player = self.player_mut();
        player.teleport(body.position, player.look);
        player.mount = Some(mob);
        player.flying = false;
        player.sneaking = false;
        self.record(Feat::Did(Activity::Ride));
    }

    /// The vehicle stops where it is, so that it does not run away from its owner.
    pub(super) fn leave_vehicle(&mut self) {
        let player = self.player_mut();
        if let Some(mut mob) = player.mount.take() {
            let (position, facing) = (player.body.position, Look::new(player.look.yaw, 0.0));
            mob.facing = facing;
            mob.navigation = Default::default();
            self.sim.spawn(position, EntityKind::Mob(mob)).look = facing;
            return;
        }
        let is_cart = player.is_in_cart();
        let Some(item) = player.vehicle.take() else { return };
        let (position, yaw) = (player.body.position, player.look.yaw);
        player.body.velocity = DVec3::Y * HOP;
        let vehicle = if is_cart { Cart::new(item).into() } else { EntityKind::Boat(item) };
        self.sim.spawn(position, vehicle).look.yaw = yaw;
    }

    pub(super) fn launch_boat(&mut self, boat: &'static Item) -> Result<(), Refusal> {
        let world = self.world();
        let is_open_water = |&pos: &BlockPos| world.get(pos).is_wet() && !world.get(pos.above()).is_solid();
        let pos = self.player().fluid_aimed_at(self.world()).filter(is_open_water).ok_or(Refusal::NoWater)?;
        let yaw = self.player().look.yaw;
        self.sim.spawn(pos.floor_center() + DVec3::Y * 0.8, EntityKind::Boat(boat)).look.yaw = yaw;
        self.spend_held();
        Ok(())
    }

    /// Aiming at the block under a rail will do, since a rail is thin.
    pub(super) fn put_on_rails(&mut self, cart: &'static Item, aimed: Option<BlockPos>) -> Result<(), Refusal> {
        let track = aimed.and_then(|pos| Track::at(self.world(), pos).or_else(|| Track::at(self.world(), pos.above())));
        let track = track.ok_or(Refusal::NoRail)?;
        self.sim.spawn(track.middle(), Cart::new(cart).into()).look = Look::along(track.direction());
        self.spend_held();
        Ok(())
    }
}
