//! Setting blocks, updating their neighbours, and running scheduled ticks.

use std::collections::VecDeque;

use super::{BlockContext, ScheduledTick, support};
use crate::content::{State, StateId, Tag};
use crate::sim::behaviours::waterlogging;
use crate::sim::{Dimension, EntityKind};
use crate::space::{BlockPos, ColumnPos, Face, LocalPos};

/// The work that scheduled ticks may do in one game tick. The rest wait for the next, in order.
const BUDGET: u32 = 4096;
/// The work of one scheduled tick, which is likely to change light or to search its surroundings.
const TICK_COST: u32 = 32;
/// The ticks from a block losing its floor until it falls.
pub(super) const FALL_DELAY: u32 = 6;

/// A dimension's working state for block updates. None of it is saved.
#[derive(Default)]
pub(in crate::sim) struct BlockUpdates {
    /// Blocks that have changed and whose neighbours have not yet been updated. It is empty between calls.
    pub(super) changed: VecDeque<BlockPos>,
    /// Changes are being recorded for an undo. Blocks then break without drops, since the undo would duplicate those.
    pub(super) is_undoable: bool,
    /// The work done in this game tick, against [`BUDGET`].
    spent: u32,
}

impl BlockContext<'_> {
    /// Changes a block, and updates it and its neighbours.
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
        if !self.sim.dimension.updates.is_undoable {
            self.drop_loot(pos, self.get(pos));
            self.spill_container(pos);
        }
        self.remove_block(pos);
    }

    /// Changes blocks and their light, and tells no neighbour.
    pub(in crate::sim) fn set_without_updates(&mut self, blocks: &[(BlockPos, &'static State)]) {
        self.sim.dimension.world.edit(|writer| {
            for &(pos, state) in blocks {
                writer.set(pos, state);
            }
        });
    }

    /// Has a block look at its surroundings, as it does when a neighbour changes.
    pub(in crate::sim) fn update_block(&mut self, pos: BlockPos) {
        let state = self.get(pos);
        if self.can_fall(pos, state) {
            return self.schedule_tick(pos, FALL_DELAY);
        }
        if self.sim.dimension.circuits.listens(state) {
            self.queue_component(pos);
        }
        if state.is_waterlogged {
            waterlogging::schedule_spill(self, pos);
        }
        state.hooks().neighbor_changed(self, pos, state);
    }

    /// Has [`super::Hooks::tick`] called in `delay` ticks, unless the block has a tick coming. Ticks that are due
    /// together run in the order in which they were scheduled.
    pub(in crate::sim) fn schedule_tick(&mut self, pos: BlockPos, delay: u32) {
        self.schedule_with_priority(pos, delay.into(), 0);
    }

    pub(in crate::sim) fn has_tick(&self, pos: BlockPos) -> bool {
        self.sim.dimension.schedule.has(pos)
    }

    pub(in crate::sim) fn cancel_tick(&mut self, pos: BlockPos) {
        self.sim.dimension.schedule.cancel(pos);
    }

    /// Tells the budget that the running [`super::Hooks::tick`] has changed nothing, so that more can run.
    pub(in crate::sim) fn count_tick_as_cheap(&mut self) {
        self.sim.dimension.updates.spent -= TICK_COST - 1;
    }

    /// Runs the ticks that are due, other than those of circuits, as far as the budget goes.
    pub(in crate::sim) fn run_scheduled_ticks(&mut self) {
        self.sim.dimension.updates.spent = 0;
        while self.sim.dimension.updates.spent < BUDGET
            && let Some(pos) = self.sim.dimension.schedule.take_due(self.sim.now)
        {
            self.sim.dimension.updates.spent += TICK_COST;
            let state = self.get(pos);
            if self.can_fall(pos, state) {
                self.remove_block(pos);
                self.spawn(pos.floor_center(), EntityKind::FallingBlock(state));
            } else {
                state.hooks().tick(self, pos, state);
                if self.get(pos).is_waterlogged {
                    waterlogging::spill(self, pos);
                }
            }
        }
    }

    /// Gives the blocks of a column that has become active the ticks that they lack.
    pub(in crate::sim) fn resume_column(&mut self, pos: ColumnPos) {
        let world = self.world();
        let Some(column) = world.column(pos) else { return };
        let is_timed = |state: StateId| world.content.state(state).traits().changes_with_time;
        let mut timed = Vec::new();
        for (y, chunk) in column.chunks().filter(|(_, chunk)| chunk.may_have(is_timed)) {
            // Most blocks are the same as the one before.
            let mut last = (StateId::AIR, false);
            let places = LocalPos::all().filter(|&local| {
                let state = chunk.get(local);
                if state != last.0 {
                    last = (state, is_timed(state));
                }
                last.1
            });
            timed.extend(places.map(|local| pos.chunk(y).block(local)));
        }
        for pos in timed {
            self.resume_block(pos);
        }
    }

    pub(super) fn resume_block(&mut self, pos: BlockPos) {
        let state = self.get(pos);
        if state.traits().changes_with_time && !self.has_tick(pos) {
            state.hooks().neighbor_changed(self, pos, state);
            state.hooks().power_changed(self, pos, state);
        }
    }

    /// With a `delay` below 0, the tick is overdue from the start.
    pub(super) fn schedule_with_priority(&mut self, pos: BlockPos, delay: i64, priority: i8) {
        if !self.has_tick(pos) && self.world().is_loaded(pos.column()) {
            let serial = self.sim.next_serial();
            self.add_tick(ScheduledTick { pos, delay, priority, serial });
        }
    }

    /// Replaces any tick that the block has.
    pub(super) fn add_tick(&mut self, tick: ScheduledTick) {
        let now = self.sim.dimension.is_active(tick.pos.column()).then_some(self.sim.now);
        self.sim.dimension.schedule.add(tick, now);
    }

    fn set_each(&mut self, blocks: &mut dyn Iterator<Item = (BlockPos, &'static State)>) {
        let Dimension { world, schedule, updates, circuits, .. } = &mut *self.sim.dimension;
        let is_outermost = updates.changed.is_empty();
        let content = world.content;
        let mut far_reaching = Vec::new();
        world.edit(|writer| {
            for (pos, state) in blocks {
                let Some(old) = writer.set(pos, state) else { continue };
                updates.changed.push_back(pos);
                if circuits.reaches_far(old) || circuits.reaches_far(state) {
                    far_reaching.push(pos);
                }
                if old.block != state.block {
                    schedule.cancel(pos);
                }
                // A door, a bed or a piston goes as a whole.
                if let Some(other) = support::orphan(&|at| writer.get(at), pos, old) {
                    writer.set(other, waterlogging::left_by(writer.get(other), content));
                    schedule.cancel(other);
                    updates.changed.push_back(other);
                }
            }
        });
        for pos in far_reaching {
            self.queue_components_around(pos);
        }
        if is_outermost {
            self.spread_changes();
        }
    }

    /// Updates change more blocks. Those join the queue, so that a long chain takes no stack.
    pub(super) fn spread_changes(&mut self) {
        while let Some(&pos) = self.sim.dimension.updates.changed.front() {
            self.update_block(pos);
            for side in Face::ALL {
                self.update_neighbor(pos, side);
            }
            self.sim.dimension.updates.changed.pop_front();
        }
        self.settle_circuits();
    }

    /// Tells the block on one `side` of `changed` about the change. The block breaks if it has lost its support.
    pub(super) fn update_neighbor(&mut self, changed: BlockPos, side: Face) {
        let pos = changed.step(side);
        let state = self.get(pos);
        if support::holder(pos, state) == Some(changed) && !support::is_held(self.world(), pos, state) {
            self.break_block(pos);
        } else {
            state.hooks().shape_changed(self, pos, state, side.opposite());
            if self.get(pos).is_waterlogged {
                waterlogging::schedule_spill(self, pos);
            }
        }
    }

    pub(super) fn can_fall(&self, pos: BlockPos, state: &State) -> bool {
        state.has(Tag::Falls)
            && !state.traits().never_falls
            && pos.y > self.world().heights().bottom()
            && self.get(pos.below()).has(Tag::Replaceable)
    }
}
