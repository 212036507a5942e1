//! The queues of scheduled ticks.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::content::Block;
use crate::sorting::sort_by;
use crate::space::{BlockPos, ColumnPos};
use crate::world::{PendingTick, TickPhase, TickPriority};

/// A block's coming tick. The order of these is the order in which they run.
#[derive(Clone, Copy, Debug)]
pub struct ScheduledTick {
    /// See [`PendingTick::delay`]. It is 0 or less for a tick that is due.
    pub delay: i64,
    pub priority: TickPriority,
    pub serial: u64,
    pub pos: BlockPos,
    /// The tick is dropped if another block is at `pos` by then. With `None` it is for whichever block is there.
    pub owner: Option<&'static Block>,
}

impl ScheduledTick {
    pub fn at(pos: BlockPos, PendingTick { delay, priority, serial }: PendingTick) -> Self {
        Self { delay, priority, serial, pos, owner: None }
    }

    pub fn pending(self) -> PendingTick {
        PendingTick { delay: self.delay, priority: self.priority, serial: self.serial }
    }

    #[inline]
    pub fn is_for(&self, block: &Block) -> bool {
        self.owner.is_none_or(|owner| owner == block)
    }

    fn later(self, by: i64) -> Self {
        Self { delay: self.delay.saturating_add(by), ..self }
    }
}

impl Ord for ScheduledTick {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let when = |tick: &Self| (tick.delay, tick.priority.rank(), tick.serial);
        // Copies of a block share a serial. They go from the bottom up, as the blocks of a structure are placed.
        let place = |tick: &Self| (tick.pos.y, tick.pos.x, tick.pos.z, tick.priority);
        when(self).cmp(&when(other)).then_with(|| place(self).cmp(&place(other)))
    }
}

impl PartialOrd for ScheduledTick {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for ScheduledTick {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for ScheduledTick {}

/// Ticks in active columns that share a budget and a clock.
#[derive(Default)]
struct Lane {
    /// Their delays are counted from the clock's 0.
    ticks: BTreeSet<ScheduledTick>,
    clock: i64,
}

impl Lane {
    fn first_due(&self) -> Option<&ScheduledTick> {
        self.ticks.first().filter(|tick| tick.delay <= self.clock)
    }
}

/// A tick as a lane holds it, or else as its column does while that is not active.
#[derive(Clone, Copy)]
struct Stored {
    tick: ScheduledTick,
    is_active: bool,
}

/// Time stands still for ticks in columns that are not active. Machines queue apart from timers, so that neither can
/// starve the other. All that a game tick has yet to do is in here, so it can be saved at any point of its work.
#[derive(Default)]
pub struct TickScheduler {
    machines: Lane,
    timers: Lane,
    inactive: FxHashMap<ColumnPos, BTreeSet<ScheduledTick>>,
    by_block: FxHashMap<BlockPos, SmallVec<[Stored; 1]>>,
}

impl TickScheduler {
    /// The number of blocks that have a tick coming.
    pub fn len(&self) -> usize {
        self.by_block.len()
    }

    pub fn is_empty(&self) -> bool {
        self.by_block.is_empty()
    }

    pub fn has(&self, pos: BlockPos) -> bool {
        self.by_block.contains_key(&pos)
    }

    /// The number of game ticks that have begun. It falls behind the world's time while machines are over budget.
    pub fn game_time(&self) -> u64 {
        self.machines.clock as u64
    }

    /// Sets the clock of a world that has just been opened, and so has no active column.
    pub fn set_game_time(&mut self, time: u64) {
        self.machines.clock = time as i64;
    }

    /// Whether the last game tick has work left.
    pub fn is_mid_game_tick(&self) -> bool {
        self.machines.first_due().is_some()
    }

    /// The blocks in active columns whose block entities have a turn in the next game tick or before.
    pub fn busy_block_entities(&self) -> impl Iterator<Item = BlockPos> {
        let soon = self.machines.ticks.iter().take_while(|tick| tick.delay <= self.machines.clock + 1);
        soon.filter(|tick| tick.priority == TickPriority::BlockEntity).map(|tick| tick.pos)
    }

    /// A block's ticks, with their delays counted from now.
    #[inline]
    pub(in crate::sim) fn at(&self, pos: BlockPos) -> impl Iterator<Item = ScheduledTick> {
        let stored = self.by_block.get(&pos).map_or(&[][..], SmallVec::as_slice);
        stored.iter().map(|&Stored { tick, is_active }| {
            let lane = if tick.priority == TickPriority::Timer { &self.timers } else { &self.machines };
            tick.later(if is_active { -lane.clock } else { 0 })
        })
    }

    pub(super) fn add(&mut self, mut tick: ScheduledTick, is_active: bool) {
        let is_new = if is_active {
            let lane = self.lane(tick);
            tick = tick.later(lane.clock);
            lane.ticks.insert(tick)
        } else {
            self.inactive.entry(tick.pos.column()).or_default().insert(tick)
        };
        if is_new {
            self.by_block.entry(tick.pos).or_default().push(Stored { tick, is_active });
        }
    }

    /// Removes those of a block's ticks whose priorities are `chosen`.
    #[inline]
    pub(super) fn cancel(&mut self, pos: BlockPos, chosen: impl Fn(TickPriority) -> bool) {
        while let Some(stored) =
            self.by_block.get(&pos).and_then(|all| all.iter().find(|one| chosen(one.tick.priority)))
        {
            let Stored { tick, is_active } = *stored;
            self.unlist(tick);
            if is_active {
                self.lane(tick).ticks.remove(&tick);
            } else if let Some(inactive) = self.inactive.get_mut(&pos.column()) {
                inactive.remove(&tick);
            }
        }
    }

    pub(super) fn advance_timers(&mut self) {
        self.timers.clock += 1;
    }

    pub(super) fn begin_game_tick(&mut self) {
        self.machines.clock += 1;
    }

    pub(super) fn take_due_timer(&mut self) -> Option<BlockPos> {
        self.timers.first_due()?;
        let tick = self.timers.ticks.pop_first()?;
        self.unlist(tick);
        Some(tick.pos)
    }

    /// Takes the next tick of the game tick that is under way, unless it belongs to a phase after `last`.
    pub(super) fn take_due_in_machines(&mut self, last: TickPhase) -> Option<ScheduledTick> {
        self.machines.first_due().filter(|tick| tick.priority.phase() <= last)?;
        let tick = self.machines.ticks.pop_first()?;
        self.unlist(tick);
        Some(tick.later(-self.machines.clock))
    }

    /// All ticks, with delays counted from now. Those of one column come in order.
    pub(in crate::sim) fn pending(&self) -> impl Iterator<Item = ScheduledTick> {
        let lanes = [&self.machines, &self.timers].into_iter();
        let mut active_ticks: Vec<_> =
            lanes.flat_map(|lane| lane.ticks.iter().map(|tick| tick.later(-lane.clock))).collect();
        sort_by(&mut active_ticks, Ord::cmp);
        active_ticks.into_iter().chain(self.inactive.values().flatten().copied())
    }

    /// Adds the saved ticks of a column that has just been loaded, and so is not active.
    pub(in crate::sim) fn restore(&mut self, column: ColumnPos, ticks: Vec<ScheduledTick>) {
        for tick in ticks.into_iter().filter(|tick| tick.pos.column() == column) {
            self.add(tick, false);
        }
    }

    /// Removes and returns the ticks of a column that is not active.
    pub(in crate::sim) fn forget(&mut self, column: ColumnPos) -> Vec<ScheduledTick> {
        let ticks: Vec<_> = self.inactive.remove(&column).into_iter().flatten().collect();
        for &tick in &ticks {
            self.unlist(tick);
        }
        ticks
    }

    pub(in crate::sim) fn set_active_columns(&mut self, active: &FxHashSet<ColumnPos>) {
        let mut leaving_ticks = Vec::new();
        for Lane { ticks, clock } in [&mut self.machines, &mut self.timers] {
            let leaving = ticks.extract_if(.., |tick| !active.contains(&tick.pos.column()));
            leaving_ticks.extend(leaving.map(|tick| (tick, *clock)));
        }
        for &(tick, _) in &leaving_ticks {
            self.unlist(tick);
        }
        for (tick, clock) in leaving_ticks {
            self.add(tick.later(-clock), false);
        }
        for &column in active {
            for tick in self.forget(column) {
                self.add(tick, true);
            }
        }
    }

    /// Takes a tick, as it is stored, out of [`Self::by_block`].
    fn unlist(&mut self, tick: ScheduledTick) {
        if let Entry::Occupied(mut entry) = self.by_block.entry(tick.pos) {
            entry.get_mut().retain(|stored| stored.tick != tick);
            if entry.get().is_empty() {
                entry.remove();
            }
        }
    }

    fn lane(&mut self, tick: ScheduledTick) -> &mut Lane {
        if tick.priority == TickPriority::Timer { &mut self.timers } else { &mut self.machines }
    }
}
