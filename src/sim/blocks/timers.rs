//! The scheduled ticks that are no part of a machine: flowing, falling, growing and smelting. They count in ticks.

use super::{BlockContext, ScheduledTick};
use crate::content::{State, StateId, Tag};
use crate::sim::EntityKind;
use crate::sim::behaviours::waterlogging;
use crate::space::{BlockPos, ColumnPos, LocalPos};
use crate::world::TickPriority;

/// The work that timers may do in one tick. The rest wait for the next, in order.
const BUDGET: u32 = 4096;
/// The work of one timer, which is likely to change light or to search its surroundings.
const TIMER_COST: u32 = 32;
/// The ticks from a block losing its floor until it falls.
pub(super) const FALL_DELAY: u32 = 6;

impl BlockContext<'_> {
    /// Has a block look at its surroundings, and set any timer that they call for.
    pub(in crate::sim) fn update_block(&mut self, pos: BlockPos) {
        let state = self.get(pos);
        if self.can_fall(pos, state) {
            return self.schedule_tick(pos, FALL_DELAY);
        }
        if state.is_waterlogged {
            waterlogging::schedule_spill(self, pos);
        }
        state.hooks().neighbor_changed(self, pos, state);
    }

    /// Has [`super::Hooks::tick`] called in `delay` ticks, unless the block has such a tick coming. Ticks that are due
    /// together run in the order in which they were scheduled.
    pub(in crate::sim) fn schedule_tick(&mut self, pos: BlockPos, delay: u32) {
        if !self.has_tick(pos) {
            let serial = self.sim.next_serial();
            self.add_tick(ScheduledTick {
                pos,
                delay: delay.into(),
                priority: TickPriority::Timer,
                serial,
                owner: None,
            });
        }
    }

    pub(in crate::sim) fn has_tick(&self, pos: BlockPos) -> bool {
        self.sim.dimension.schedule.at(pos).any(|tick| tick.priority == TickPriority::Timer)
    }

    /// Tells the budget that the running [`super::Hooks::tick`] has changed nothing, so that more can run.
    pub(in crate::sim) fn count_tick_as_cheap(&mut self) {
        self.sim.dimension.updates.timer_work -= TIMER_COST - 1;
    }

    /// Runs the timers that are due, as far as the budget goes.
    pub(super) fn run_timers(&mut self) {
        self.sim.dimension.updates.timer_work = 0;
        while self.sim.dimension.updates.timer_work < BUDGET
            && let Some(pos) = self.sim.dimension.schedule.take_due_timer()
        {
            self.sim.dimension.updates.timer_work += TIMER_COST;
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
            timed.extend(chunk.find(LocalPos::all(), &is_timed).map(|local| pos.chunk(y).block(local)));
        }
        for pos in timed {
            self.resume_block(pos);
        }
    }

    pub(super) fn resume_block(&mut self, pos: BlockPos) {
        let state = self.get(pos);
        if state.traits().changes_with_time {
            state.hooks().resumed(self, pos, state);
        }
    }

    /// Does nothing where no column is loaded.
    pub(super) fn add_tick(&mut self, tick: ScheduledTick) {
        let is_active = self.sim.dimension.is_active(tick.pos.column());
        if is_active || self.world().is_loaded(tick.pos.column()) {
            self.sim.dimension.schedule.add(tick, is_active);
        }
    }

    pub(super) fn can_fall(&self, pos: BlockPos, state: &State) -> bool {
        state.has(Tag::Falls)
            && !state.traits().never_falls
            && pos.y > self.world().heights().bottom()
            && self.get(pos.below()).has(Tag::Replaceable)
    }
}
