//! Minecarts with nobody in them: empty ones, and those with a chest or a hopper.

use glam::DVec3;

use super::rolling::{CartLoad, roll};
use super::{Entity, EntityKind, tumble};
use crate::content::property::POWERED;
use crate::content::{Behaviour, Item, ItemStack};
use crate::sim::context::SimContext;
use crate::sim::redstone::GAME_TICK;
use crate::sim::{BlockContext, Body};
use crate::space::{BlockPos, Look};

/// The speed at which two bodies that overlap are pushed apart, in blocks a second.
const PARTING_SPEED: f64 = 0.4;

#[derive(Clone, Debug, PartialEq)]
pub struct Cart {
    pub item: &'static Item,
    /// As many slots as the item's `cargo` has. A cart without any can be ridden.
    pub slots: Box<[Option<ItemStack>]>,
    /// The last activator rail that the cart crossed was powered, so its hopper takes nothing.
    pub is_locked: bool,
}

impl Cart {
    pub fn new(item: &'static Item) -> Self {
        let slots = item.cargo.map_or(0, |cargo| cargo.slots.into());
        Self { item, slots: vec![None; slots].into(), is_locked: false }
    }
}

impl From<Cart> for EntityKind {
    fn from(cart: Cart) -> Self {
        Self::Cart(Box::new(cart))
    }
}

impl Entity {
    #[inline]
    pub fn cart(&self) -> Option<&Cart> {
        if let EntityKind::Cart(cart) = &self.kind { Some(cart) } else { None }
    }
}

pub(super) fn tick(context: &mut SimContext, body: &mut Body, look: &mut Look, cart: &mut Cart) {
    let is_game_tick = context.now.is_multiple_of(GAME_TICK.into());
    let mut blocks = context.blocks();
    bump(&mut blocks, body);
    match roll(blocks.world(), body, CartLoad::Freight, DVec3::ZERO) {
        Some(track) => {
            *look = Look::along(track.direction());
            if track.rail.behaviour() == Behaviour::ActivatorRail {
                cart.is_locked = track.rail.is(POWERED);
            }
        }
        None => tumble(body, blocks.world()),
    }
    if is_game_tick && !cart.is_locked && cart.item.cargo.is_some_and(|cargo| cargo.behaviour == Behaviour::Hopper) {
        collect(&mut blocks, body, cart);
    }
}

/// Has a cart give way to the players and the other carts that run into it.
fn bump(blocks: &mut BlockContext, body: &mut Body) {
    for other in blocks.bodies_in(body.bounds()).into_iter().filter(|other| other.is_cart || other.is_player()) {
        let Some(away) = (body.position - other.bounds.center()).with_y(0.0).try_normalize() else { continue };
        let closing = (other.velocity - body.velocity).dot(away) + PARTING_SPEED;
        if closing <= 0.0 {
            continue;
        }
        let share = if other.is_cart { 0.5 } else { 1.0 };
        body.velocity += away * closing * share;
        if let Some(other) = blocks.body_mut(other) {
            other.velocity -= away * closing * (1.0 - share);
        }
    }
}

/// A hopper in a cart takes an item in every game tick from a container above, or else picks up what lies around, even
/// on top of a block above it.
fn collect(blocks: &mut BlockContext, body: &Body, cart: &mut Cart) {
    let above = blocks.storage_at(BlockPos::containing(body.position + DVec3::Y * 1.5));
    if let Some(source) = blocks.extract_one(&above, &mut cart.slots) {
        return blocks.container_changed(source);
    }
    let bounds = body.bounds().grown(DVec3::new(0.25, 0.0, 0.25));
    blocks.gather_items(bounds.union(body.bounds().moved(DVec3::Y * 1.3)), &mut cart.slots);
}

/// Drops a cart and all that it held.
pub(super) fn break_up(context: &mut SimContext, at: DVec3, cart: &Cart) {
    for &stack in [ItemStack::new(cart.item, 1)].iter().chain(cart.slots.iter().flatten()) {
        context.drop_owned_item(at, stack);
    }
}
