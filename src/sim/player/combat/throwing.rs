//! Throwing snowballs, eggs, splash potions and ender pearls.

use glam::DVec3;

use crate::content::{Item, ItemStack, ItemUse, Tag};
use crate::sim::{BlockHit, Damage, DamageCause, EventKind, MobEvent, MobRefusal, PlayerContext, Refusal, entities};
use crate::space::{BlockPos, Region};
use crate::world::World;

/// The ticks between throws.
const THROW_TICKS: u32 = 20;
// Distances are in blocks.
/// A throw aims itself at an entity within this distance, and with none passes through the point this far ahead.
const THROW_RANGE: f64 = 14.0;
const PEARL_RANGE: f64 = 24.0;
/// The speed at which a throw is taken to fly when it leads its target, in blocks a second.
const THROW_SPEED: f64 = 20.0;
/// A pearl's thrower is set down within this distance of where it landed, or of the ground up to [`PEARL_DROP`] below.
const PEARL_SLACK: i32 = 2;
const PEARL_DROP: f64 = 24.0;
/// The health that arriving takes. It never takes the last point.
const PEARL_DAMAGE: u8 = 2;

impl PlayerContext<'_> {
    /// Throws one of the item in hand. A potion that only does good is dashed at the thrower's own feet.
    pub(in crate::sim) fn throw_held(&mut self, item: &'static Item) -> Result<(), Refusal> {
        let player = self.player();
        if player.busy > 0 {
            return Ok(());
        }
        let (eye, name) = (player.eye(), player.name.clone());
        let ahead = player.missile_direction();
        let is_tonic = !item.effects.is_empty() && item.effects.iter().all(|dose| !dose.effect.is_harmful());
        let point_ahead = |range: f64| {
            let far = eye + ahead * range;
            BlockHit::between(self.world(), eye, far).map_or(far, |hit| hit.point)
        };
        let target = match item.r#use {
            Some(ItemUse::Teleport) => point_ahead(PEARL_RANGE),
            _ if is_tonic => player.body.position + player.look.forward(),
            _ => self.missile_aim(THROW_RANGE, THROW_SPEED).unwrap_or_else(|| point_ahead(THROW_RANGE)),
        };
        self.player_mut().busy = THROW_TICKS;
        entities::throw_item(&mut self.sim, eye, target, item, name);
        if !self.player().is_creative() {
            self.exchange_held(None);
        }
        Ok(())
    }

    /// Takes the player to safe ground by where their pearl has `landed`. If there is none, the pearl comes back.
    pub(in crate::sim) fn follow_pearl(&mut self, pearl: &'static Item, landed: Option<DVec3>) {
        let place = landed.filter(|_| !self.player().is_dead()).and_then(|point| landing_place(self.world(), point));
        let Some(feet) = place else {
            if !self.player().is_creative() {
                match self.player().is_dead() {
                    true => self.sim.drop_owned_item(self.player().body.center(), ItemStack::new(pearl, 1)),
                    false => self.give(ItemStack::new(pearl, 1)),
                }
            }
            return self.emit(EventKind::Refused(self.id, Refusal::Mob(MobRefusal::NoLanding)));
        };
        self.leave_vehicle();
        self.emit(MobEvent::Puffed(pearl.rgb).into());
        let player = self.player_mut();
        player.teleport(feet.floor_center(), player.look);
        let amount = PEARL_DAMAGE.min(player.vitals.health.saturating_sub(1));
        self.hurt(Damage::new(amount, DamageCause::Fall));
    }
}

/// The nearest place to a point where a player can stand unharmed, on this side of any wall.
fn landing_place(world: &World, point: DVec3) -> Option<BlockPos> {
    let is_safe = |&feet: &BlockPos| {
        let [floor, legs, head] = [feet.below(), feet, feet.above()].map(|pos| world.get(pos));
        let is_clear = [legs, head].iter().all(|state| !state.is_solid() && !state.has(Tag::Lava));
        is_clear
            && floor.is_solid()
            && floor.collision.iter().all(|solid| solid.max.y <= 1.0)
            && !floor.has(Tag::Prickly)
    };
    let ground = BlockHit::between(world, point, point - DVec3::Y * PEARL_DROP).map(|hit| hit.point + DVec3::Y * 0.1);
    [Some(point), ground].into_iter().flatten().find_map(|point| {
        let is_open = |feet: &BlockPos| {
            BlockHit::between(world, point, point.with_y(feet.center().y)).is_none()
                && BlockHit::between(world, point.with_y(feet.center().y), feet.center()).is_none()
        };
        let places = Region::around(BlockPos::containing(point), PEARL_SLACK).blocks().filter(is_safe).filter(is_open);
        places.min_by(|a, b| a.floor_center().distance(point).total_cmp(&b.floor_center().distance(point)))
    })
}
