//! Machines moving items into and out of containers, by Java Edition's choice of slots.

use glam::DVec3;
use smallvec::SmallVec;

use super::containers::halves;
use super::{BlockContext, ContainerId};
use crate::content::{ItemStack, State};

use crate::sim::slots::{put, take};
use crate::sim::{EntityGroup, EntityId, EntityKind};
use crate::space::{Aabb, BlockPos, Face};
use crate::world::BlockEntity;

/// The game ticks until a hopper that was empty passes on what it has been given.
const RECEIVING_WAIT: u32 = 7;
/// The work of going through a container's slots, in the units of the machines' budget.
const SEARCH_COST: u32 = 2;

/// What a machine finds to put into or take from: one container, both halves of a double chest, or nothing.
pub type Storage = SmallVec<[ContainerId; 2]>;

impl BlockContext<'_> {
    /// The container at `pos`, or else a cart with slots that is there.
    pub(in crate::sim) fn storage_at(&mut self, pos: BlockPos) -> Storage {
        self.spend_work(SEARCH_COST);
        if !self.component_at(pos).is_container {
            let mut near = self.sim.dimension.entities.within(Aabb::UNIT.moved(pos.corner()), &[EntityGroup::Vehicles]);
            let cart = near.find(|(_, entity)| entity.cart().is_some_and(|cart| !cart.slots.is_empty()));
            return cart.map(|(id, _)| ContainerId::Cart(id)).into_iter().collect();
        }
        self.init_halves(pos);
        halves(self.world(), pos).map(ContainerId::Block).collect()
    }

    /// Puts one item of a stack into the first slot that takes it from `side`. Returns the container that took it,
    /// for the caller to [announce](Self::container_changed) once it has removed the item from where it was.
    pub(in crate::sim) fn insert_one(
        &mut self,
        storage: &Storage,
        stack: ItemStack,
        side: Face,
    ) -> Option<ContainerId> {
        let one = stack.with_count(1)?;
        let (id, slot) = storage.iter().find_map(|&id| Some((id, self.slot_for(id, one, side)?)))?;
        let slots = self.sim.dimension.slots_mut(id);
        let was_empty = slots.iter().all(Option::is_none);
        put(&mut slots[slot], one);
        if let ContainerId::Block(pos) = id
            && was_empty
            && self.component_at(pos).is_hopper
        {
            self.schedule_turn(pos, self.order_of(pos), RECEIVING_WAIT);
        }
        Some(id)
    }

    /// Moves the first item that fits from the underside of `storage` into `slots`. Returns the container that gave it,
    /// for the caller to announce.
    pub(in crate::sim) fn extract_one(
        &mut self,
        storage: &Storage,
        slots: &mut [Option<ItemStack>],
    ) -> Option<ContainerId> {
        let (id, from, to) = storage.iter().find_map(|&id| {
            self.sim.dimension.slots(id).iter().enumerate().find_map(|(from, stack)| {
                let one = stack.as_ref()?.with_count(1)?;
                let to = slots.iter().position(|&slot| has_room(slot, one))?;
                let is_given = id.block().is_none_or(|pos| self.get(pos).hooks().yields(from, one.item));
                is_given.then_some((id, from, to))
            })
        })?;
        put(&mut slots[to], take(&mut self.sim.dimension.slots_mut(id)[from], 1)?);
        Some(id)
    }

    /// Moves items that lie in `area` into `slots`, until one whole stack has gone in. Returns whether one has.
    pub(in crate::sim) fn gather_items(&mut self, area: Aabb, slots: &mut [Option<ItemStack>]) -> bool {
        let near = self.sim.dimension.entities.ids_in(area, &[EntityGroup::Items]);
        self.spend_work(near.len() as u32);
        for id in near {
            let EntityKind::Item { stack, .. } = self.sim.dimension.entities[&id].kind else { continue };
            let offer = |left, slot: &mut Option<_>| if has_room(*slot, left) { put(slot, left) } else { Some(left) };
            let left = slots.iter_mut().try_fold(stack, offer);
            self.sim.dimension.leave_of_item(id, left);
            if left.is_none() {
                return true;
            }
        }
        false
    }

    /// Throws a stack out of one `side` of a block.
    pub(in crate::sim) fn eject(&mut self, pos: BlockPos, side: Face, stack: ItemStack) {
        let way = side.normal().as_dvec3();
        let speed = 4.0 + 2.0 * self.rng().fraction();
        let velocity = (way * speed).with_y(if side == Face::Down { 0.0 } else { 4.0 }) + self.rng().scatter() * 0.7;
        let at = pos.center() + way * 0.7 - DVec3::Y * 0.14;
        self.spawn(at, EntityKind::Item { stack, persistent: true }).body.velocity = velocity;
    }

    /// Wakes the hoppers that a change in a cart's slots may give something to do.
    pub(super) fn wake_hoppers_at_cart(&mut self, id: EntityId) {
        let Some(cart) = self.sim.dimension.entities.get(&id).filter(|entity| entity.cart().is_some()) else { return };
        let bounds = cart.body.bounds();
        self.sim.dimension.wake_hopper_carts(bounds, true);
        for pos in hopper_reach_of_cart(bounds).blocks().blocks() {
            self.wake_hopper(pos);
        }
    }

    /// Wakes the hoppers that a change in the container at `pos` may give something to do.
    pub(super) fn wake_hoppers_at(&mut self, pos: BlockPos) {
        self.wake_hopper(pos);
        self.sim.dimension.wake_hopper_carts(Aabb::UNIT.moved(pos.corner()), true);
        for side in Face::ALL {
            let next = self.component_at(pos.step(side));
            if next.is_hopper && (side == Face::Down || next.facing == side.opposite()) {
                self.wake_hopper(pos.step(side));
            }
        }
    }

    /// A hopper that has nothing to move takes no turns until it is woken.
    pub(in crate::sim) fn wake_hopper(&mut self, pos: BlockPos) {
        let hopper = self.component_at(pos);
        if hopper.is_hopper && !hopper.is_on {
            self.wake(pos, self.order_of(pos));
        }
    }

    fn order_of(&self, hopper: BlockPos) -> u64 {
        self.container(hopper).and_then(|container| container.order).unwrap_or(0)
    }

    fn slot_for(&self, id: ContainerId, one: ItemStack, side: Face) -> Option<usize> {
        let block = id.block().and_then(|pos| Some((self.get(pos), self.world().block_entity(pos)?)));
        let is_allowed = |slot: usize, (state, container): (&'static State, &BlockEntity)| {
            state.hooks().admits(container, slot, side) && state.hooks().accepts(self.content(), state, slot, one.item)
        };
        let slots = self.sim.dimension.slots(id);
        (0..slots.len()).find(|&slot| has_room(slots[slot], one) && block.is_none_or(|block| is_allowed(slot, block)))
    }
}

/// The box that has every hopper which can put into or take from a cart with these `bounds`.
pub(super) fn hopper_reach_of_cart(bounds: Aabb) -> Aabb {
    bounds.grown(DVec3::ONE)
}

fn has_room(slot: Option<ItemStack>, stack: ItemStack) -> bool {
    slot.is_none_or(|there| there.stacks_with(stack) && there.count < there.item.stack)
}
