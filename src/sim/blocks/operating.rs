//! What a block does when it is used: doors, switches and containers.

use super::support;
use crate::content::{Behaviour, State, Tag};
use crate::sim::player::stow;
use crate::sim::{Refusal, Sim};
use crate::space::BlockPos;
use crate::world::{CHEST_SLOTS, Fixture, Furnace};

impl Sim {
    /// Works a door, a lever or the like, as a hand would, from any distance.
    pub fn operate(&mut self, pos: BlockPos) -> Result<(), Refusal> {
        let state = self.world.get(pos);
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
        let state = self.world.get(pos);
        let other = support::other_half(pos, state).map(|at| (at, self.world.get(at)));
        [(pos, state)].into_iter().chain(other.filter(|(_, half)| support::is_other_half(state, half))).collect()
    }

    /// Gives a chest or a furnace its slots, if it has none yet. A structure's chest is filled with its loot.
    pub(in crate::sim) fn furnish(&mut self, pos: BlockPos) {
        let fixture = match (self.world.get(pos).behaviour(), self.world.fixture(pos)) {
            (Behaviour::Furnace, None) => Fixture::Furnace(Furnace::default()),
            (Behaviour::Chest, None) => Fixture::Chest(Box::new([None; CHEST_SLOTS])),
            (_, Some(loot @ Fixture::Loot(_))) if !self.is_unknown(pos) => self.as_opened(pos, loot),
            _ => return,
        };
        self.world.set_fixture(pos, Some(fixture));
    }

    /// The same fixture, except that a structure's chest at `pos` has the loot that it will turn out to hold.
    pub fn as_opened(&self, pos: BlockPos, fixture: &Fixture) -> Fixture {
        let Fixture::Loot(name) = fixture else { return fixture.clone() };
        let Some(loot) = self.world.content.loot.get(name) else { return fixture.clone() };
        let mut slots = Box::new([None; CHEST_SLOTS]);
        self.dice.of_block(pos).loot(&loot.drops).into_iter().for_each(|stack| _ = stow(&mut slots[..], stack));
        Fixture::Chest(slots)
    }

    /// Whether the block, or the loot in it, is of a pack that is not loaded.
    pub(in crate::sim) fn is_unknown(&self, pos: BlockPos) -> bool {
        self.world.get(pos).block.is_unknown
            || matches!(self.world.fixture(pos), Some(Fixture::Loot(name)) if !self.world.content.loot.contains_key(name))
    }

    /// Drops what a container holds.
    pub(in crate::sim) fn spill(&mut self, pos: BlockPos) {
        self.furnish(pos);
        let Some(fixture) = self.world.set_fixture(pos, None) else { return };
        fixture.slots().iter().flatten().for_each(|&stack| self.scatter_item(pos.center(), stack, true));
    }

    /// Has a container, and whatever reads it, react to a change in what it holds.
    pub fn restocked(&mut self, pos: BlockPos) {
        self.stir(pos);
        self.stir_parts_around(pos);
        self.settle_circuits();
    }
}
