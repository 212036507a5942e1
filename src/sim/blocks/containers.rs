//! Blocks that hold items. A block is a container if its behaviour has [`super::Hooks::new_container`].

use super::BlockContext;
use crate::content::property::{BlockType, TYPE};
use crate::content::{ItemData, ItemStack, Tag};
use crate::sim::slots::stow;
use crate::sim::{Dimension, EntityId, EntityKind, GameRng};
use crate::space::BlockPos;
use crate::world::{BlockEntity, CHEST_SLOTS, Container, World};

/// A block or a minecart that holds items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContainerId {
    Block(BlockPos),
    Cart(EntityId),
}

impl ContainerId {
    pub fn block(self) -> Option<BlockPos> {
        if let Self::Block(pos) = self { Some(pos) } else { None }
    }
}

impl Dimension {
    /// There are none if the container has gone, or has not been given its slots yet.
    pub fn slots(&self, id: ContainerId) -> &[Option<ItemStack>] {
        match id {
            ContainerId::Block(pos) => self.world.block_entity(pos).map_or(&[], BlockEntity::slots),
            ContainerId::Cart(id) => self.entities.get(&id).and_then(|it| it.cart()).map_or(&[], |cart| &cart.slots),
        }
    }

    pub(in crate::sim) fn slots_mut(&mut self, id: ContainerId) -> &mut [Option<ItemStack>] {
        match id {
            ContainerId::Block(pos) => self.world.block_entity_mut(pos).map_or(&mut [], BlockEntity::slots_mut),
            ContainerId::Cart(id) => match self.entities.get_mut_in_place(id).map(|entity| &mut entity.kind) {
                Some(EntityKind::Cart(cart)) => &mut cart.slots,
                _ => &mut [],
            },
        }
    }
}

impl BlockContext<'_> {
    /// Updates a container, and whatever reads it or waits for it, after a change in what it holds. A detector rail
    /// reads a cart in its own time.
    pub fn container_changed(&mut self, id: ContainerId) {
        let pos = match id {
            ContainerId::Block(pos) => pos,
            ContainerId::Cart(cart) => return self.wake_hoppers_at_cart(cart),
        };
        if !self.component_at(pos).is_hopper {
            self.update_block(pos);
        }
        for half in halves(self.world(), pos) {
            self.update_comparators(half);
            self.wake_hoppers_at(half);
        }
    }

    pub(in crate::sim) fn container(&self, pos: BlockPos) -> Option<&Container> {
        if let BlockEntity::Container(container) = self.world().block_entity(pos)? { Some(container) } else { None }
    }

    pub(in crate::sim) fn container_mut(&mut self, pos: BlockPos) -> Option<&mut Container> {
        if let BlockEntity::Container(container) = self.block_entity_mut(pos)? { Some(container) } else { None }
    }

    pub(in crate::sim) fn slots_mut(&mut self, pos: BlockPos) -> &mut [Option<ItemStack>] {
        self.sim.dimension.slots_mut(ContainerId::Block(pos))
    }

    /// Tells both halves of a container that a player has opened or closed it.
    pub(in crate::sim) fn announce_viewers(&mut self, pos: BlockPos) {
        for half in halves(self.world(), pos) {
            let state = self.get(half);
            state.hooks().viewers_changed(self, half, state);
        }
    }

    /// How many players have the container at `pos` open, by either half.
    pub(in crate::sim) fn count_viewers(&self, pos: BlockPos) -> u8 {
        let opened = self.sim.players.values().filter_map(|player| player.opened());
        opened.filter(|&opened| halves(self.world(), pos).any(|half| half == opened)).count().min(255) as u8
    }

    /// Fills both halves of a structure's chest that nobody has opened.
    pub(in crate::sim) fn roll_loot_of(&mut self, pos: BlockPos) {
        for half in halves(self.world(), pos) {
            if matches!(self.world().block_entity(half), Some(BlockEntity::Loot(_))) {
                self.init_container(half);
            }
        }
    }

    /// [`Self::init_container`] for both halves.
    pub(in crate::sim) fn init_halves(&mut self, pos: BlockPos) {
        halves(self.world(), pos).for_each(|half| self.init_container(half));
    }

    /// If the block is portable, moves all that it holds into the item that it is about to become, and returns that.
    pub(in crate::sim) fn pack_up(&mut self, pos: BlockPos) -> Option<ItemStack> {
        let item = self.get(pos).block.item().filter(|_| self.get(pos).has(Tag::Portable))?;
        self.init_container(pos);
        let container = self.container_mut(pos)?;
        let packed = container.slots.iter_mut().map(|slot| slot.take_if(|stack| stack.contents().is_empty()));
        let contents = Some(packed.collect::<Box<[_]>>()).filter(|slots| slots.iter().any(Option::is_some));
        let kept = container.kept_of_item.take();
        let has_data = contents.is_some() || kept.is_some();
        let data = ItemData { kept, contents: contents.unwrap_or_default(), ..ItemData::default() };
        Some(ItemStack { data: has_data.then(|| data.interned()), ..ItemStack::new(item, 1) })
    }

    /// Gives a portable block that has just been placed all that its `item` held.
    pub(in crate::sim) fn unpack(&mut self, pos: BlockPos, item: ItemStack) {
        let Some(data) = item.data.filter(|_| item.item.places.is_some_and(|block| block.has(Tag::Portable))) else {
            return;
        };
        self.init_container(pos);
        let mut contents = data.contents.iter().copied();
        if let Some(container) = self.container_mut(pos) {
            container.slots.iter_mut().zip(&mut contents).for_each(|(slot, stack)| *slot = stack);
            container.kept_of_item.clone_from(&data.kept);
        }
        contents.flatten().for_each(|stack| self.drop_owned_item(pos.center(), stack));
        self.container_changed(ContainerId::Block(pos));
    }

    /// Gives a container its slots, if it has none yet. A structure's chest is filled with its loot.
    pub(in crate::sim) fn init_container(&mut self, pos: BlockPos) {
        let world = self.world();
        let container = match world.block_entity(pos) {
            None => self.get(pos).hooks().new_container(self.get(pos)),
            Some(loot @ BlockEntity::Loot(_)) if !is_unknown(world, pos) => {
                Some(with_loot_rolled(world, self.sim.rng, pos, loot))
            }
            Some(_) => None,
        };
        if container.is_some() {
            self.set_block_entity(pos, container);
        }
    }

    /// Removes a block's block entity, and drops any items that it held.
    pub(in crate::sim) fn spill_container(&mut self, pos: BlockPos) {
        self.init_container(pos);
        let Some(block_entity) = self.sim.dimension.world.set_block_entity(pos, None) else { return };
        for stack in block_entity.spilled() {
            self.drop_owned_item(pos.center(), stack);
        }
    }
}

/// A copy of a block entity, in which a structure's unopened chest at `pos` has the loot that it will turn out to hold.
pub fn with_loot_rolled(world: &World, rng: &GameRng, pos: BlockPos, block_entity: &BlockEntity) -> BlockEntity {
    let BlockEntity::Loot(name) = block_entity else { return block_entity.clone() };
    let Some(loot) = world.content.loot().get(name) else { return block_entity.clone() };
    let block = world.get(pos).block;
    let mut slots = vec![None; if block.behaviour.has_plain_slots() { block.slots.into() } else { CHEST_SLOTS }];
    for stack in rng.of_block(pos).treasure(loot, world.content) {
        stow(&mut slots[..], stack);
    }
    BlockEntity::holding(&slots)
}

/// Whether the block at `pos`, or the loot in it, is of a pack that is not loaded.
pub(in crate::sim) fn is_unknown(world: &World, pos: BlockPos) -> bool {
    let block = world.get(pos).block;
    block.is_unknown && block.foreign.is_none()
        || matches!(world.block_entity(pos), Some(BlockEntity::Loot(name)) if !world.content.loot().contains_key(name))
}

/// The container at `pos`, or both halves of a double chest in the order of their slots.
pub(super) fn halves(world: &World, pos: BlockPos) -> impl Iterator<Item = BlockPos> + use<> {
    joined_chest(world, pos).map_or([Some(pos), None], |halves| halves.map(Some)).into_iter().flatten()
}

/// The two halves of the double chest at `pos`, in the order of their slots. `None` for any other block.
pub fn joined_chest(world: &World, pos: BlockPos) -> Option<[BlockPos; 2]> {
    let state = world.get(pos);
    let (facing, half) = (state.facing()?, state.get(TYPE)?);
    let (side, other_half) = match half {
        BlockType::Left => (facing.clockwise(), BlockType::Right),
        BlockType::Right => (facing.counterclockwise(), BlockType::Left),
        _ => return None,
    };
    let (beside, other) = (pos.step(side), world.get(pos.step(side)));
    let is_joined = other.block == state.block && other.facing() == Some(facing) && other.get(TYPE) == Some(other_half);
    is_joined.then_some(if half == BlockType::Right { [pos, beside] } else { [beside, pos] })
}
