//! Setting blocks, and what each kind of change sets off.

use super::updates::Update;
use super::{BlockContext, support};
use crate::content::State;
use crate::sim::Dimension;
use crate::sim::behaviours::waterlogging;
use crate::space::{BlockPos, Face};
use crate::world::TickPriority;

/// The work of writing a block, in the units of the machines' budget.
const WRITE_COST: u32 = 1;

/// Who is told of a change that a machine makes. These are Java Edition's update flags.
#[derive(Clone, Copy)]
pub(in crate::sim) struct Notify {
    /// The neighbours get block updates, and so look at their power.
    pub neighbors: bool,
    /// The neighbours get shape updates, which are what observers see.
    pub shapes: bool,
    /// A piston is taking the old block away or putting the new one there.
    pub is_moved: bool,
}

impl Notify {
    pub const NOBODY: Self = Self { neighbors: false, shapes: false, is_moved: false };
    pub const SHAPES: Self = Self { shapes: true, ..Self::NOBODY };
    pub const ALL: Self = Self { neighbors: true, ..Self::SHAPES };

    pub const fn moved(self) -> Self {
        Self { is_moved: true, ..self }
    }
}

impl BlockContext<'_> {
    /// Changes a block as a hand would: it fits itself to its surroundings, and all its neighbours are told.
    pub fn set_block(&mut self, pos: BlockPos, state: &'static State) {
        self.set_each(&mut std::iter::once((pos, state)));
    }

    /// Changes all the blocks, and only then updates them and their neighbours.
    pub fn set_blocks(&mut self, blocks: impl IntoIterator<Item = (BlockPos, &'static State)>) {
        self.set_each(&mut blocks.into_iter());
    }

    /// Takes a block away, with no drops. Any water that it held stays.
    pub(in crate::sim) fn remove_block(&mut self, pos: BlockPos) {
        self.set_block(pos, waterlogging::left_by(self.get(pos), self.content()));
    }

    /// Removes a block that nobody is digging, and leaves its drops and its contents there.
    pub(in crate::sim) fn break_block(&mut self, pos: BlockPos) {
        if !self.is_being_lifted(pos) {
            self.drop_block(pos);
            self.remove_block(pos);
        }
    }

    /// Leaves the drops and the contents of a block that is about to be removed.
    pub(in crate::sim) fn drop_block(&mut self, pos: BlockPos) {
        if !self.is_undoable() {
            match self.pack_up(pos) {
                Some(packed) => self.drop_owned_item(pos.center(), packed),
                None => self.drop_loot(pos, self.get(pos)),
            }
            self.spill_container(pos);
        }
    }

    /// Changes blocks and their light, and tells no neighbour.
    pub(in crate::sim) fn set_without_updates(&mut self, blocks: &[(BlockPos, &'static State)]) {
        self.sim.dimension.circuits.net.forget();
        self.sim.dimension.world.edit(|writer| {
            for &(pos, state) in blocks {
                writer.set(pos, state);
            }
        });
    }

    /// Changes a block as a machine does, with the same updates in the same order as in Java Edition. Its light follows
    /// as the budget allows.
    pub(in crate::sim) fn change(&mut self, pos: BlockPos, state: &'static State, notify: Notify) {
        let Some(old) = self.sim.dimension.world.switch(pos, state) else { return };
        self.spend_work(WRITE_COST);
        let (before, after) = (self.component(old), self.component(state));
        let is_switch = old.block == state.block && old.firm == state.firm && (after.listens || after.is_source());
        if !is_switch || after.is_source() {
            self.sim.dimension.circuits.net.forget();
        }
        if old.block != state.block {
            self.forget_timers(pos);
        }
        if (old.block != state.block || before.is_rail) && (notify.neighbors || notify.is_moved) {
            self.announce_removal(pos, old, notify.is_moved);
        }
        if self.get(pos).block != state.block {
            return;
        }
        state.hooks().added(self, pos, state, old);
        if self.get(pos) != state {
            return;
        }
        if notify.neighbors {
            self.update_neighbors(pos, old);
            if after.is_readable {
                self.update_comparators(pos);
            }
        }
        if notify.shapes {
            if !is_switch {
                self.remove_orphan(pos, old);
            }
            self.update_diagonal_shapes(pos, old);
            self.post(Update::shapes(pos, is_switch));
            if after.sides() != before.sides() {
                self.update_diagonal_shapes(pos, state);
            }
        }
    }

    /// Has the block that was at `pos` tell those that it fed that it has gone.
    pub(in crate::sim) fn announce_removal(&mut self, pos: BlockPos, old: &'static State, is_moved: bool) {
        old.hooks().removed(self, pos, old, is_moved);
        if self.component(old).is_container {
            self.update_comparators(pos);
        }
    }

    /// Removes the other half of `old`, if that is left on its own: a door, a bed or a piston goes as a whole.
    pub(in crate::sim) fn remove_orphan(&mut self, pos: BlockPos, old: &State) {
        if let Some(orphan) = support::orphan(&|at| self.get(at), pos, old) {
            self.remove_block(orphan);
        }
    }

    /// Runs `lift`, in which a piston picks up the blocks at `places`. Meanwhile nothing can break or ignite those,
    /// since that would leave both a drop and the block.
    pub(in crate::sim) fn while_lifting(&mut self, places: &[BlockPos], lift: impl FnOnce(&mut Self)) {
        self.sim.dimension.updates.lifted.extend_from_slice(places);
        lift(self);
        self.sim.dimension.updates.lifted.clear();
    }

    /// Whether changes are being recorded for an undo.
    pub(in crate::sim) fn is_undoable(&self) -> bool {
        self.sim.dimension.updates.is_undoable
    }

    pub(in crate::sim) fn is_being_lifted(&self, pos: BlockPos) -> bool {
        self.sim.dimension.updates.lifted.contains(&pos)
    }

    /// Sends the updates for a block that a hand or a command has already changed from `old`. They are those of
    /// [`Self::change`], and then whatever else it takes for the block and all that it feeds to be up to date.
    pub(super) fn announce_edit(&mut self, pos: BlockPos, old: &'static State) {
        let state = self.get(pos);
        if old.block != state.block {
            self.announce_removal(pos, old, false);
        }
        if self.get(pos) == state {
            state.hooks().added(self, pos, state, old);
        }
        self.update_neighbors(pos, old);
        let components = [self.component(old), self.component(state)];
        if components.iter().any(|component| component.is_readable) {
            self.update_comparators(pos);
        }
        self.remove_orphan(pos, old);
        self.update_diagonal_shapes(pos, old);
        self.post(Update::shapes(pos, false));
        self.update_diagonal_shapes(pos, state);
        for source in components.into_iter().filter(|component| component.is_on && !component.is_wire) {
            for side in Face::ALL.into_iter().filter(|&side| source.strong.contains(side)) {
                self.update_neighbors(pos.step(side), old);
            }
        }
        if !state.is_air() {
            self.post(Update::Settle(pos));
        }
    }

    fn set_each(&mut self, blocks: &mut dyn Iterator<Item = (BlockPos, &'static State)>) {
        let Dimension { world, circuits, .. } = &mut *self.sim.dimension;
        let replaced: Vec<_> =
            world.edit(|writer| blocks.filter_map(|(pos, state)| Some((pos, writer.set(pos, state)?))).collect());
        if !replaced.is_empty() {
            circuits.net.forget();
        }
        for &(pos, old) in &replaced {
            if old.block != self.get(pos).block {
                self.forget_timers(pos);
            }
        }
        for (pos, old) in replaced {
            self.announce_edit(pos, old);
        }
    }

    /// Block ticks and block events outlast their block, and go to the next of its kind that is there in time.
    fn forget_timers(&mut self, pos: BlockPos) {
        let is_own = |priority| matches!(priority, TickPriority::Timer | TickPriority::BlockEntity);
        self.sim.dimension.schedule.cancel(pos, is_own);
    }
}
