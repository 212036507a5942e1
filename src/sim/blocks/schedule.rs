//! The queue of scheduled block ticks.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use crate::space::{BlockPos, ColumnPos};

/// A block's coming tick. The order of these is the order in which they run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ScheduledTick {
    /// Game ticks from now. It is 0 or less for a tick that is overdue.
    pub delay: i64,
    /// The lowest runs first. It is below 0 for a circuit tick.
    pub priority: i8,
    pub serial: u64,
    pub pos: BlockPos,
}

impl ScheduledTick {
    fn later(self, by: i64) -> Self {
        Self { delay: self.delay.saturating_add(by), ..self }
    }
}

/// Ticks in active chunks that share a budget and a clock.
#[derive(Default)]
struct Lane {
    /// Their delays are counted from the clock's 0.
    ticks: BTreeSet<ScheduledTick>,
    /// The game ticks for which the clock has stood still.
    lost: i64,
}

impl Lane {
    fn clock(&self, now: u64) -> i64 {
        now as i64 - self.lost
    }

    /// How overdue the lane's first tick is, if that is due.
    fn lag(&self, now: u64) -> Option<i64> {
        Some(self.clock(now).saturating_sub(self.ticks.first()?.delay)).filter(|&lag| lag >= 0)
    }

    fn take_due(&mut self, now: u64) -> Option<ScheduledTick> {
        let lag = self.lag(now)?;
        Some(ScheduledTick { delay: -lag, ..self.ticks.pop_first()? })
    }
}

/// Holds at most one tick for each block. Time stands still for ticks in chunks that are not active. Circuits queue apart
/// from everything else, so that neither can starve the other.
#[derive(Default)]
pub struct TickScheduler {
    circuits: Lane,
    others: Lane,
    inactive: BTreeMap<ColumnPos, BTreeSet<ScheduledTick>>,
    /// Each tick as it is stored, by its block.
    by_block: FxHashMap<BlockPos, ScheduledTick>,
}

impl TickScheduler {
    pub fn len(&self) -> usize {
        self.by_block.len()
    }

    pub fn is_empty(&self) -> bool {
        self.by_block.is_empty()
    }

    pub fn has(&self, pos: BlockPos) -> bool {
        self.by_block.contains_key(&pos)
    }

    /// The block's tick, with its delay counted from `now`.
    pub(super) fn get(&self, pos: BlockPos, now: u64) -> Option<ScheduledTick> {
        let tick = *self.by_block.get(&pos)?;
        let lane = [&self.circuits, &self.others].into_iter().find(|lane| lane.ticks.contains(&tick));
        Some(tick.later(lane.map_or(0, |lane| -lane.clock(now))))
    }

    /// Replaces any tick that the block has. `now` is `None` if the block's chunk is not active.
    pub(super) fn add(&mut self, tick: ScheduledTick, now: Option<u64>) {
        let tick = tick.later(now.map_or(0, |now| self.lane(tick).clock(now)));
        self.cancel(tick.pos);
        self.by_block.insert(tick.pos, tick);
        match now {
            Some(_) => self.lane(tick).ticks.insert(tick),
            None => self.inactive.entry(tick.pos.column()).or_default().insert(tick),
        };
    }

    pub(in crate::sim) fn cancel(&mut self, pos: BlockPos) {
        if let Some(tick) = self.by_block.remove(&pos)
            && !self.lane(tick).ticks.remove(&tick)
            && let Some(inactive) = self.inactive.get_mut(&pos.column())
        {
            inactive.remove(&tick);
        }
    }

    /// Takes the next tick that is due, other than those of circuits.
    pub(super) fn take_due(&mut self, now: u64) -> Option<BlockPos> {
        let tick = self.others.take_due(now)?;
        self.by_block.remove(&tick.pos);
        Some(tick.pos)
    }

    pub(in crate::sim) fn take_due_in_circuit(&mut self, now: u64) -> Option<ScheduledTick> {
        let tick = self.circuits.take_due(now)?;
        self.by_block.remove(&tick.pos);
        Some(tick)
    }

    /// The game ticks by which circuits are behind.
    pub(in crate::sim) fn circuit_lag(&self, now: u64) -> i64 {
        self.circuits.lag(now).unwrap_or(0)
    }

    /// Puts off every circuit tick by one game tick.
    pub(in crate::sim) fn hold_circuits(&mut self) {
        self.circuits.lost += 1;
    }

    /// All ticks, with delays counted from `now`. Those of one chunk come in order.
    pub(in crate::sim) fn pending(&self, now: u64) -> impl Iterator<Item = ScheduledTick> {
        let from_now = |lane: &Lane, tick: &ScheduledTick| tick.later(-lane.clock(now));
        let lanes = [&self.circuits, &self.others].into_iter();
        let mut active_ticks: Vec<_> = lanes.flat_map(|lane| lane.ticks.iter().map(|at| from_now(lane, at))).collect();
        active_ticks.sort();
        active_ticks.into_iter().chain(self.inactive.values().flatten().copied())
    }

    /// Adds the saved ticks of a chunk that has just been loaded, and so is not active.
    pub(in crate::sim) fn restore(&mut self, chunk: ColumnPos, ticks: Vec<ScheduledTick>) {
        for tick in ticks.into_iter().filter(|tick| tick.pos.column() == chunk) {
            self.add(tick, None);
        }
    }

    /// Removes and returns the ticks of a chunk that is not active.
    pub(in crate::sim) fn forget(&mut self, chunk: ColumnPos) -> Vec<ScheduledTick> {
        let ticks = self.inactive.remove(&chunk).unwrap_or_default();
        for tick in &ticks {
            self.by_block.remove(&tick.pos);
        }
        ticks.into_iter().collect()
    }

    pub(in crate::sim) fn set_active_chunks(&mut self, active: &BTreeSet<ColumnPos>, now: u64) {
        let mut leaving_ticks = Vec::new();
        for lane in [&mut self.circuits, &mut self.others] {
            let clock = lane.clock(now);
            let leaving = lane.ticks.extract_if(.., |tick| !active.contains(&tick.pos.column()));
            leaving_ticks.extend(leaving.map(|tick| tick.later(-clock)));
        }
        for tick in leaving_ticks {
            self.add(tick, None);
        }
        for &chunk in active {
            for tick in self.forget(chunk) {
                self.add(tick, Some(now));
            }
        }
    }

    fn lane(&mut self, tick: ScheduledTick) -> &mut Lane {
        if tick.priority < 0 { &mut self.circuits } else { &mut self.others }
    }
}
