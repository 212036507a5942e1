//! What a block does when it is used: doors, switches and containers.

use super::support;
use crate::content::{Behaviour, State, Tag};
use crate::sim::player::stow;
use crate::sim::{Refusal, Sim};
use crate::space::BlockPos;
use crate::world::{BlockEntity, CHEST_SLOTS, Furnace};

impl Sim {
    /// Works a door, a lever or the like, as a hand would, from any distance.
    pub fn operate(&mut self, pos: BlockPos) -> Result<(), Refusal> {
        let state = self.dimension.world.get(pos);
        match state.behaviour() {
            Behaviour::Door | Behaviour::Hatch if !state.has(Tag::Locked) => self.set_open(pos, !state.flag("open")),
            Behaviour::Lever => self.flip_lever(pos),
            Behaviour::Button => self.press(pos),
            Behaviour::Repeater | Behaviour::Comparator => self.adjust_diode(pos),
            Behaviour::Wire if self.fold_wire(pos) => {}
            _ => return Err(Refusal::NothingToUse(state.block)),
        }
        Ok(())
    }

    /// Opens or shuts a hatch, or both halves of a door.
    pub(in crate::sim) fn set_open(&mut self, pos: BlockPos, open: bool) {
        self.set_blocks(self.whole(pos).into_iter().map(|(at, half)| (at, half.with_flag("open", open))));
    }

    /// The block at `pos`, and its other half if it has one.
    pub(in crate::sim) fn whole(&self, pos: BlockPos) -> Vec<(BlockPos, &'static State)> {
        let state = self.dimension.world.get(pos);
        let other = support::other_half(pos, state).map(|at| (at, self.dimension.world.get(at)));
        [(pos, state)].into_iter().chain(other.filter(|(_, half)| support::is_other_half(state, half))).collect()
    }

    /// Gives a chest or a furnace its slots, if it has none yet. A structure's chest is filled with its loot.
    pub(in crate::sim) fn furnish(&mut self, pos: BlockPos) {
        let block_entity = match (self.dimension.world.get(pos).behaviour(), self.dimension.world.block_entity(pos)) {
            (Behaviour::Furnace, None) => BlockEntity::Furnace(Furnace::default()),
            (Behaviour::Chest, None) => BlockEntity::Chest(Box::new([None; CHEST_SLOTS])),
            (_, Some(loot @ BlockEntity::Loot(_))) if !self.is_unknown(pos) => self.with_loot_rolled(pos, loot),
            _ => return,
        };
        self.dimension.world.set_block_entity(pos, Some(block_entity));
    }

    /// The same fixture, except that a structure's chest at `pos` has the loot that it will turn out to hold.
    pub fn with_loot_rolled(&self, pos: BlockPos, block_entity: &BlockEntity) -> BlockEntity {
        let BlockEntity::Loot(name) = block_entity else { return block_entity.clone() };
        let Some(loot) = self.dimension.world.content.loot.get(name) else { return block_entity.clone() };
        let mut slots = Box::new([None; CHEST_SLOTS]);
        self.rng.of_block(pos).loot(&loot.drops).into_iter().for_each(|stack| _ = stow(&mut slots[..], stack));
        BlockEntity::Chest(slots)
    }

    /// Whether the block, or the loot in it, is of a pack that is not loaded.
    pub(in crate::sim) fn is_unknown(&self, pos: BlockPos) -> bool {
        self.dimension.world.get(pos).block.is_unknown
            || matches!(self.dimension.world.block_entity(pos), Some(BlockEntity::Loot(name)) if !self.dimension.world.content.loot.contains_key(name))
    }

    /// Drops what a container holds.
    pub(in crate::sim) fn spill(&mut self, pos: BlockPos) {
        self.furnish(pos);
        let Some(block_entity) = self.dimension.world.set_block_entity(pos, None) else { return };
        block_entity.slots().iter().flatten().for_each(|&stack| self.scatter_item(pos.center(), stack, true));
    }

    /// Has a container, and whatever reads it, react to a change in what it holds.
    pub fn container_changed(&mut self, pos: BlockPos) {
        self.stir(pos);
        self.stir_parts_around(pos);
        self.settle_circuits();
    }
}
