//! The queue of block updates.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use crate::space::{BlockPos, ChunkPos};

/// A block's turn to act. Updates are ordered as they will happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ScheduledTick {
    /// Ticks from now. It is 0 or less for one that is overdue.
    pub delay: i64,
    /// Below 0 for a part of a circuit.
    pub priority: i8,
    pub serial: u64,
    pub pos: BlockPos,
}

impl ScheduledTick {
    fn later(self, ticks: i64) -> Self {
        Self { delay: self.delay.saturating_add(ticks), ..self }
    }
}

/// Updates in active chunks, which share a budget and a clock.
#[derive(Default)]
struct Lane {
    /// With delays counted from the clock's 0.
    updates: BTreeSet<ScheduledTick>,
    /// The ticks for which the clock has stood still.
    lost: i64,
}

impl Lane {
    fn clock(&self, now: u64) -> i64 {
        now as i64 - self.lost
    }

    /// How overdue its first update is, if that is due.
    fn lag(&self, now: u64) -> Option<i64> {
        Some(self.clock(now).saturating_sub(self.updates.first()?.delay)).filter(|&lag| lag >= 0)
    }

    fn take_due(&mut self, now: u64) -> Option<ScheduledTick> {
        let lag = self.lag(now)?;
        Some(ScheduledTick { delay: -lag, ..self.updates.pop_first()? })
    }
}

/// At most one update for each block. Time stands still for those in chunks that are not active. Circuits queue apart
/// from everything else, so that neither can starve the other.
#[derive(Default)]
pub struct TickScheduler {
    circuits: Lane,
    others: Lane,
    asleep: BTreeMap<ChunkPos, BTreeSet<ScheduledTick>>,
    /// Each update as it is stored, by its block.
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

    /// With its delay counted from `now`.
    pub(super) fn get(&self, pos: BlockPos, now: u64) -> Option<ScheduledTick> {
        let update = *self.by_block.get(&pos)?;
        let lane = [&self.circuits, &self.others].into_iter().find(|lane| lane.updates.contains(&update));
        Some(update.later(lane.map_or(0, |lane| -lane.clock(now))))
    }

    /// `now` is `None` if its chunk is not active.
    pub(super) fn add(&mut self, update: ScheduledTick, now: Option<u64>) {
        let update = update.later(now.map_or(0, |now| self.lane(update).clock(now)));
        self.cancel(update.pos);
        self.by_block.insert(update.pos, update);
        match now {
            Some(_) => self.lane(update).updates.insert(update),
            None => self.asleep.entry(update.pos.chunk()).or_default().insert(update),
        };
    }

    pub(in crate::sim) fn cancel(&mut self, pos: BlockPos) {
        if let Some(update) = self.by_block.remove(&pos)
            && !self.lane(update).updates.remove(&update)
            && let Some(asleep) = self.asleep.get_mut(&pos.chunk())
        {
            asleep.remove(&update);
        }
    }

    /// The next that is not part of a circuit.
    pub(super) fn take_due(&mut self, now: u64) -> Option<BlockPos> {
        self.others.take_due(now).map(|update| update.pos).inspect(|pos| _ = self.by_block.remove(pos))
    }

    pub(in crate::sim) fn take_due_in_circuit(&mut self, now: u64) -> Option<ScheduledTick> {
        self.circuits.take_due(now).inspect(|update| _ = self.by_block.remove(&update.pos))
    }

    /// The ticks by which circuits are behind.
    pub(in crate::sim) fn circuit_lag(&self, now: u64) -> i64 {
        self.circuits.lag(now).unwrap_or(0)
    }

    /// Puts off every update of a circuit by one tick.
    pub(in crate::sim) fn hold_circuits(&mut self) {
        self.circuits.lost += 1;
    }

    /// Within each chunk they are in order.
    pub(in crate::sim) fn pending(&self, now: u64) -> impl Iterator<Item = ScheduledTick> {
        let from_now = |lane: &Lane, update: &ScheduledTick| update.later(-lane.clock(now));
        let lanes = [&self.circuits, &self.others].into_iter();
        let mut awake: Vec<_> = lanes.flat_map(|lane| lane.updates.iter().map(|at| from_now(lane, at))).collect();
        awake.sort();
        awake.into_iter().chain(self.asleep.values().flatten().copied())
    }

    /// For a chunk that has just arrived, and so is not active.
    pub(in crate::sim) fn restore(&mut self, chunk: ChunkPos, updates: Vec<ScheduledTick>) {
        updates.into_iter().filter(|update| update.pos.chunk() == chunk).for_each(|update| self.add(update, None));
    }

    /// For a chunk that is not active.
    pub(in crate::sim) fn forget(&mut self, chunk: ChunkPos) -> Vec<ScheduledTick> {
        let updates = self.asleep.remove(&chunk).into_iter().flatten();
        updates.inspect(|update| _ = self.by_block.remove(&update.pos)).collect()
    }

    pub(in crate::sim) fn keep_awake(&mut self, active: &BTreeSet<ChunkPos>, now: u64) {
        let mut tired = Vec::new();
        for lane in [&mut self.circuits, &mut self.others] {
            let clock = lane.clock(now);
            let leaving = lane.updates.extract_if(.., |update| !active.contains(&update.pos.chunk()));
            tired.extend(leaving.map(|update| update.later(-clock)));
        }
        tired.into_iter().for_each(|update| self.add(update, None));
        for &chunk in active {
            self.forget(chunk).into_iter().for_each(|update| self.add(update, Some(now)));
        }
    }

    fn lane(&mut self, update: ScheduledTick) -> &mut Lane {
        if update.priority < 0 { &mut self.circuits } else { &mut self.others }
    }
}
