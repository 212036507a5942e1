//! Minecarts with nobody in them: empty ones, and those with a chest or a hopper.

use glam::DVec3;

use super::rolling::{CartLoad, roll};
use super::{Entity, EntityGroup, EntityId, EntityKind, tumble};
use crate::content::property::POWERED;
use crate::content::{Behaviour, Item, ItemStack};
use crate::sim::blocks::Footprint;
use crate::sim::context::SimContext;
use crate::sim::redstone::GAME_TICK;
use crate::sim::{BlockContext, Body, ContainerId, Dimension};
use crate::space::{Aabb, BlockPos, Look};
use crate::world::World;

/// The speed at which two bodies that overlap are pushed apart, in blocks a second.
const PARTING_SPEED: f64 = 0.4;
/// A cart's hopper takes nothing from further than this from the cart's box.
const HOPPER_REACH: DVec3 = DVec3::new(1.0, 2.0, 1.0);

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

    fn is_collecting(&self) -> bool {
        !self.is_locked && self.item.cargo.is_some_and(|cargo| cargo.behaviour == Behaviour::Hopper)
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

pub(super) fn tick(world: &World, body: &mut Body, look: &mut Look, cart: &mut Cart) {
    match roll(world, body, CartLoad::Freight, DVec3::ZERO) {
        Some(track) => {
            *look = Look::along(track.direction());
            if track.rail.behaviour() == Behaviour::ActivatorRail {
                cart.is_locked = track.rail.is(POWERED);
            }
        }
        None => tumble(body, world),
    }
}

/// A cart stays awake while anything bumps it, and until its hopper has looked for items.
pub(super) fn may_rest(context: &mut SimContext, body: &Body, cart: &Cart) -> bool {
    (!cart.is_collecting() || is_game_tick(context)) && bumpers(&context.blocks(), body).is_empty()
}

fn is_game_tick(context: &SimContext) -> bool {
    context.now.is_multiple_of(GAME_TICK.into())
}

/// Wakes the carts that a player or an awake cart has run into.
pub(super) fn wake_touched(context: &mut SimContext) {
    let entities = &mut context.dimension.entities;
    if !entities.has_asleep(EntityGroup::Vehicles) {
        return;
    }
    let players = context.players.values().filter(|player| player.is_present()).map(|player| player.body.bounds());
    let carts = entities.awake().filter(|(_, entity)| entity.cart().is_some()).map(|(_, cart)| cart.body.bounds());
    for bounds in players.chain(carts).collect::<Vec<_>>() {
        entities.wake_in(bounds, EntityGroup::Vehicles, &|entity| entity.cart().is_some());
    }
}

/// The awake carts in the active area that are `wanted`, from the oldest on.
fn awake_carts(dimension: &Dimension, wanted: fn(&Cart) -> bool) -> Vec<EntityId> {
    let is_due = |entity: &Entity| entity.cart().is_some_and(wanted) && dimension.is_active(entity.column());
    dimension.entities.awake().filter(|(_, entity)| is_due(entity)).map(|(&id, _)| id).collect()
}

/// Has each cart give way to the players and the other carts that run into it.
pub(super) fn bump_all(context: &mut SimContext) {
    for id in awake_carts(context.dimension, |_| true) {
        let Some(mut cart) = context.dimension.entities.take_out(id) else { continue };
        bump(&mut context.blocks(), &mut cart.body);
        context.dimension.entities.insert(id, cart);
    }
}

/// The players and the other carts that overlap a cart, each with the direction from it to the cart.
fn bumpers(blocks: &BlockContext, body: &Body) -> Vec<(Footprint, DVec3)> {
    let near = blocks.footprints_in(body.bounds(), &[EntityGroup::Vehicles]).into_iter();
    let others = near.filter(|other| other.is_cart || other.is_player());
    others
        .filter_map(|other| Some((other, (body.position - other.bounds.center()).with_y(0.0).try_normalize()?)))
        .collect()
}

fn bump(blocks: &mut BlockContext, body: &mut Body) {
    for (other, away) in bumpers(blocks, body) {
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

/// The block from whose container a cart's hopper takes items.
fn source_of(cart: &Body) -> BlockPos {
    BlockPos::containing(cart.position + DVec3::Y * 1.5)
}

/// Where a cart's hopper picks items up: around it, and even on top of a block above it.
fn intake_of(cart: &Body) -> Aabb {
    cart.bounds().grown(DVec3::new(0.25, 0.0, 0.25)).union(cart.bounds().moved(DVec3::Y * 1.3))
}

impl Dimension {
    /// Wakes the carts whose hoppers could take something from an item or a container that is within `bounds`.
    pub(in crate::sim) fn wake_hopper_carts(&mut self, bounds: Aabb, is_container: bool) {
        self.entities.wake_in(bounds.grown(HOPPER_REACH), EntityGroup::Vehicles, &|entity| {
            let body = &entity.body;
            let reach = if is_container { Aabb::UNIT.moved(source_of(body).corner()) } else { intake_of(body) };
            entity.cart().is_some_and(Cart::is_collecting) && reach.overlaps(bounds)
        });
    }
}

/// In every game tick, the hopper of a cart takes an item from a container above, or else picks up what lies around.
pub(super) fn collect_all(context: &mut SimContext) {
    let dimension = &mut *context.dimension;
    if dimension.entities.has_asleep(EntityGroup::Vehicles) {
        let offers = dimension.entities.awake().filter_map(|(_, entity)| match &entity.kind {
            EntityKind::Item { .. } => Some((entity.body.bounds(), false)),
            EntityKind::Cart(cart) if !cart.slots.is_empty() => Some((entity.body.bounds(), true)),
            _ => None,
        });
        for (bounds, is_container) in offers.collect::<Vec<_>>() {
            dimension.wake_hopper_carts(bounds, is_container);
        }
    }
    if is_game_tick(context) {
        for id in awake_carts(context.dimension, Cart::is_collecting) {
            collect(context, id);
        }
    }
}

fn collect(context: &mut SimContext, id: EntityId) {
    let Some(mut entity) = context.dimension.entities.take_out(id) else { return };
    let mut has_collected = false;
    if let Entity { body, kind: EntityKind::Cart(cart), .. } = &mut *entity {
        let (mut blocks, before) = (context.blocks(), cart.slots.clone());
        let above = blocks.storage_at(source_of(body));
        match blocks.extract_one(&above, &mut cart.slots) {
            Some(source) => blocks.container_changed(source),
            None => _ = blocks.gather_items(intake_of(body), &mut cart.slots),
        }
        has_collected = cart.slots != before;
    }
    context.dimension.entities.insert(id, entity);
    if has_collected {
        context.dimension.entities.wake(id);
        context.blocks().container_changed(ContainerId::Cart(id));
    }
}

/// Drops a cart and all that it held.
pub(super) fn break_up(context: &mut SimContext, at: DVec3, cart: &Cart) {
    for &stack in [ItemStack::new(cart.item, 1)].iter().chain(cart.slots.iter().flatten()) {
        context.drop_owned_item(at, stack);
    }
}
