//! Changing blocks, and how those nearby react.
//!
//! A change stirs the block itself and its six neighbours, and each may schedule an update. A chunk is scanned only when
//! it becomes active.

mod edits;
mod fluids;
mod furnace;
mod growth;
mod operating;
mod placement;
mod schedule;
mod support;
mod waking;

pub use edits::Border;
pub(super) use fluids::current;
pub use placement::Placement;
pub(super) use placement::Site;
pub use schedule::{ScheduledTick, TickScheduler};
pub(super) use waking::timed_states;

use super::{EntityKind, Sim};
use crate::content::{Behaviour, ItemStack, State, Tag};
use crate::space::{BlockPos, Face};
use crate::world::{joined, joined_towards};

/// The work that updates may do in one tick. What is left waits for the next, in order.
const BUDGET: u32 = 4096;
/// Of an update that is likely to change light or to search its surroundings.
const HEAVY: u32 = 32;
const FALL_DELAY: u32 = 6;

impl Sim {
    /// Changes a block, and has it and its neighbours react.
    pub fn set_block(&mut self, pos: BlockPos, state: &'static State) {
        self.set_blocks([(pos, state)]);
    }

    /// Changes all the blocks, and only then has them and their neighbours react.
    pub fn set_blocks(&mut self, blocks: impl IntoIterator<Item = (BlockPos, &'static State)>) {
        let is_outermost = self.changed.is_empty();
        let Self { dimension: super::Dimension { world, schedule, .. }, changed, circuits, .. } = self;
        let (air, mut far_reaching) = (world.content.air(), Vec::new());
        world.edit(|edit| {
            for (pos, state) in blocks {
                let Some(old) = edit.set(pos, state) else { continue };
                changed.push_back(pos);
                if circuits.reaches_far(old) || circuits.reaches_far(state) {
                    far_reaching.push(pos);
                }
                if old.block != state.block {
                    schedule.cancel(pos);
                }
                // A door, a bed or a piston goes as a whole.
                if let Some(other) = support::orphan(|at| edit.get(at), pos, old) {
                    edit.set(other, air);
                    schedule.cancel(other);
                    changed.push_back(other);
                }
            }
        });
        far_reaching.into_iter().for_each(|pos| self.stir_parts_around(pos));
        if is_outermost {
            self.spread_changes();
        }
    }

    /// Reactions change more blocks. Those join the queue, so that a long chain takes no stack.
    fn spread_changes(&mut self) {
        while let Some(&pos) = self.changed.front() {
            self.stir(pos);
            Face::ALL.into_iter().for_each(|face| self.notify(pos, face));
            self.changed.pop_front();
        }
        self.settle_circuits();
    }

    /// Has the block updated in `delay` ticks, unless it already has an update coming. Of those that are due in one
    /// tick, the lowest `priority` goes first, and then the one that was asked for first. Priorities below 0 are for
    /// circuits.
    pub fn schedule_update(&mut self, pos: BlockPos, delay: u32, priority: i8) {
        self.schedule_in(pos, delay.into(), priority);
    }

    /// With a `delay` below 0 it is overdue from the start.
    pub(super) fn schedule_in(&mut self, pos: BlockPos, delay: i64, priority: i8) {
        if !self.dimension.schedule.has(pos) && self.dimension.world.is_loaded(pos.chunk()) {
            let update = ScheduledTick { pos, delay, priority, serial: self.serial() };
            self.dimension.schedule.add(update, self.active.contains(&pos.chunk()).then_some(self.ticks));
        }
    }

    /// Removes a block that nobody is digging, and leaves its drops there.
    pub(super) fn break_block(&mut self, pos: BlockPos) {
        if !self.is_undoable {
            self.drop_loot(pos, self.dimension.world.get(pos));
            self.spill(pos);
        }
        self.set_block(pos, self.dimension.world.content.air());
    }

    pub(super) fn roll_loot(&mut self, state: &'static State) -> Vec<ItemStack> {
        self.rng.loot(state.block.loot().drops.iter().filter(|drop| drop.comes_from(state)))
    }

    pub(super) fn drop_loot(&mut self, pos: BlockPos, state: &'static State) {
        for stack in self.roll_loot(state) {
            self.scatter_item(pos.center(), stack, false);
        }
    }

    /// Tells the block on one `side` of `changed` that that has changed.
    fn notify(&mut self, changed: BlockPos, side: Face) {
        let pos = changed.step(side);
        let state = self.dimension.world.get(pos);
        if support::holder(pos, state) == Some(changed) && !support::is_held(&self.dimension.world, pos, state) {
            self.break_block(pos);
        } else if state.behaviour() == Behaviour::Fence {
            self.dimension.world.set(pos, joined_towards(state, side.opposite(), self.dimension.world.get(changed)));
        } else {
            self.stir(pos);
        }
    }

    /// Has a block look at its surroundings. It must be cheap, and do nothing when nothing needs doing.
    fn stir(&mut self, pos: BlockPos) {
        let state = self.dimension.world.get(pos);
        match state.behaviour() {
            Behaviour::Fluid => self.stir_fluid(pos, state),
            Behaviour::Fence | Behaviour::Stairs => {
                self.set_block(pos, joined(&|at| self.dimension.world.get(at), pos, state))
            }
            Behaviour::Furnace => self.stir_furnace(pos),
            _ if self.can_fall(pos, state) => self.schedule_update(pos, FALL_DELAY, 0),
            _ if self.circuits.listens(state) => self.stir_part(pos),
            _ => self.stir_growth(pos, state),
        }
    }

    pub(super) fn run_updates(&mut self) {
        let mut spent = 0;
        while spent < BUDGET
            && let Some(pos) = self.dimension.schedule.take_due(self.ticks)
        {
            spent += self.update(pos);
        }
    }

    /// Returns its cost.
    fn update(&mut self, pos: BlockPos) -> u32 {
        let state = self.dimension.world.get(pos);
        match state.behaviour() {
            Behaviour::Fluid => self.flow(pos, state),
            Behaviour::Furnace => self.burn(pos, state),
            Behaviour::Tnt if !self.catch_fire(pos) => return 1,
            Behaviour::Tnt => {}
            _ if self.can_fall(pos, state) => {
                self.set_block(pos, self.dimension.world.content.air());
                self.spawn(pos.floor_center(), EntityKind::FallingBlock(state));
            }
            _ => self.grow(pos, state),
        }
        HEAVY
    }

    fn can_fall(&self, pos: BlockPos, state: &State) -> bool {
        state.has(Tag::Falls) && pos.y > 0 && self.dimension.world.get(pos.below()).has(Tag::Replaceable)
    }
}
