//! The clock of machines: Minecraft's game ticks, each with its block ticks, block events and block entities.
//!
//! A game tick begins on every third tick. Its work is a queue, of which each tick does as much as the budget allows.
//! The next game tick waits until the queue is empty, so a budget slows machines down and never reorders them.

use std::ops::RangeInclusive;

use super::{BlockContext, ScheduledTick};
use crate::content::State;
use crate::sim::Dimension;
use crate::sim::redstone::{Component, GAME_TICK, Probe};
use crate::space::BlockPos;
use crate::world::{TickPhase, TickPriority};

/// The work that machines may do in one tick. A unit is about a look at one component's inputs.
pub const MACHINE_BUDGET: u32 = 20_000;
/// The work of scheduling a tick and of taking it from the schedule.
const TICK_COST: u32 = 3;
/// The blocks that light may visit in a tick: the most while machines are quiet, and the least while they are busy.
const LIGHT_VISITS: RangeInclusive<u32> = 1_250..=20_000;
/// Each unit of the machines' recent load takes this many visits from light.
const LIGHT_PER_LOAD: u32 = 6;
/// The load is averaged over about this many ticks.
const LOAD_TICKS: u32 = 32;

impl BlockContext<'_> {
    /// Reads the power that reaches any block.
    #[inline]
    pub(in crate::sim) fn probe(&self) -> Probe<'_> {
        self.sim.dimension.probe()
    }

    #[inline]
    pub(in crate::sim) fn component(&self, state: &State) -> &'static Component {
        self.sim.dimension.circuits.components.get(state.id)
    }

    pub(in crate::sim) fn game_time(&self) -> u64 {
        self.sim.dimension.schedule.game_time()
    }

    /// The part of a game tick that is running, or `None` between two.
    pub(in crate::sim) fn phase(&self) -> Option<TickPhase> {
        self.sim.dimension.circuits.phase
    }

    /// Has [`super::Hooks::block_tick`] called in `delay` game ticks, if a block of the kind of `state` is at `pos`
    /// then. Does nothing if that [has a tick coming](Self::has_block_tick_coming).
    pub(in crate::sim) fn schedule_block_tick(
        &mut self,
        pos: BlockPos,
        state: &'static State,
        delay: u32,
        priority: TickPriority,
    ) {
        if !self.has_block_tick_coming(pos, state) {
            let serial = self.sim.next_serial();
            self.add_tick(ScheduledTick { pos, delay: delay.into(), priority, serial, owner: Some(state.block) });
        }
    }

    /// Whether the block has a block tick in a later game tick than this.
    pub(in crate::sim) fn has_block_tick_coming(&self, pos: BlockPos, state: &State) -> bool {
        self.ticks_in(TickPhase::BlockTicks, pos, state).any(|tick| tick.delay > 0)
    }

    /// Whether the block has a block tick, even one that has yet to run in this game tick.
    #[inline]
    pub(in crate::sim) fn has_block_tick(&self, pos: BlockPos, state: &State) -> bool {
        self.ticks_in(TickPhase::BlockTicks, pos, state).next().is_some()
    }

    /// Has [`super::Hooks::block_event`] called in this game tick or, if its block events are over, in the next.
    pub(in crate::sim) fn post_block_event(&mut self, pos: BlockPos, state: &'static State, event: TickPriority) {
        if self.ticks_in(TickPhase::BlockEvents, pos, state).all(|tick| tick.priority != event) {
            let delay = self.phase().is_none_or(|phase| phase > TickPhase::BlockEvents).into();
            let serial = self.sim.next_serial();
            self.add_tick(ScheduledTick { pos, delay, priority: event, serial, owner: Some(state.block) });
        }
    }

    /// A number that is after all that have been given, for [`Self::schedule_turn`].
    pub(in crate::sim) fn next_order(&mut self) -> u64 {
        self.sim.next_serial()
    }

    /// Has [`super::Hooks::take_turn`] called in `delay` game ticks, in place of any turn that the block has coming.
    /// Block entities take their turns in their `order`.
    pub(in crate::sim) fn schedule_turn(&mut self, pos: BlockPos, order: u64, delay: u32) {
        self.sim.dimension.schedule.cancel(pos, |priority| priority == TickPriority::BlockEntity);
        self.add_tick(self.turn(pos, order, delay));
    }

    /// Gives a block entity its next turn in the order, unless it has a turn coming.
    pub(in crate::sim) fn wake(&mut self, pos: BlockPos, order: u64) {
        if self.next_turn(pos).is_none() {
            let now = self.turn(pos, order, 0);
            let is_past = match self.sim.dimension.circuits.running {
                Some(running) => now <= running,
                None => self.phase().is_none(),
            };
            self.add_tick(ScheduledTick { delay: is_past.into(), ..now });
        }
    }

    /// The game ticks until the block entity's next turn.
    pub(in crate::sim) fn next_turn(&self, pos: BlockPos) -> Option<i64> {
        self.ticks_in(TickPhase::BlockEntities, pos, self.get(pos)).next().map(|tick| tick.delay)
    }

    /// Counts work against the machines' budget for this tick.
    #[inline]
    pub(in crate::sim) fn spend_work(&mut self, work: u32) {
        let circuits = &mut self.sim.dimension.circuits;
        circuits.work = circuits.work.saturating_add(work);
    }

    /// Moves the clocks on by a tick.
    pub(in crate::sim) fn advance_clocks(&mut self) {
        self.sim.dimension.schedule.advance_timers();
    }

    /// Runs what comes before the entities in a tick: block ticks, timers and block events.
    pub(in crate::sim) fn run_before_entities(&mut self, budget: u32) {
        let dimension = &mut *self.sim.dimension;
        let begins = self.sim.now.is_multiple_of(GAME_TICK.into()) && !dimension.schedule.is_mid_game_tick();
        if begins {
            dimension.schedule.begin_game_tick();
            dimension.circuits.began = self.sim.now;
        }
        dimension.circuits.work = 0;
        self.run_machines(TickPhase::BlockTicks, budget);
        let machine_work = self.sim.dimension.circuits.work;
        self.sim.dimension.circuits.phase = begins.then_some(TickPhase::Timers);
        self.run_timers();
        self.sim.dimension.circuits.work = machine_work;
        self.run_machines(TickPhase::BlockEvents, budget);
        self.sim.dimension.circuits.phase = begins.then_some(TickPhase::Entities);
    }

    /// Runs the rest of a tick: what bodies press, block entities and light.
    pub(in crate::sim) fn run_after_entities(&mut self, budget: u32) {
        self.feel_bodies();
        self.sim.dimension.entities.end_tick();
        self.run_machines(TickPhase::BlockEntities, budget);
        self.catch_up_light();
    }

    /// A flood of light cannot stop halfway, so what it takes beyond its share is owed by the ticks that follow.
    fn catch_up_light(&mut self) {
        let Dimension { world, circuits, .. } = &mut *self.sim.dimension;
        circuits.load = (circuits.load * (LOAD_TICKS - 1) + circuits.work.min(MACHINE_BUDGET)) / LOAD_TICKS;
        let share =
            LIGHT_VISITS.end().saturating_sub(circuits.load * LIGHT_PER_LOAD).max(*LIGHT_VISITS.start()) as usize;
        let visited = world.catch_up_light(share.saturating_sub(circuits.light_debt));
        circuits.light_debt = (circuits.light_debt + visited).saturating_sub(share);
    }

    /// Goes on with the game tick that is under way, and begins none.
    pub(in crate::sim) fn run_frozen(&mut self, budget: u32) {
        self.sim.dimension.circuits.work = 0;
        self.run_after_entities(budget);
    }

    fn run_machines(&mut self, last: TickPhase, budget: u32) {
        while self.sim.dimension.circuits.work < budget
            && let Some(tick) = self.sim.dimension.schedule.take_due_in_machines(last)
        {
            self.spend_work(TICK_COST);
            let ScheduledTick { pos, priority, serial, .. } = tick;
            let state = self.get(pos);
            if !tick.is_for(state.block) {
                continue;
            }
            self.sim.dimension.circuits.phase = Some(priority.phase());
            self.sim.dimension.circuits.running = Some(tick);
            match priority.phase() {
                _ if priority == TickPriority::Update => self.update_power(pos, state),
                TickPhase::BlockEvents => state.hooks().block_event(self, pos, state, priority),
                TickPhase::BlockEntities => state.hooks().take_turn(self, pos, state, serial),
                _ => state.hooks().block_tick(self, pos, state),
            }
        }
        self.sim.dimension.circuits.phase = None;
        self.sim.dimension.circuits.running = None;
    }

    #[inline]
    fn ticks_in(&self, phase: TickPhase, pos: BlockPos, state: &State) -> impl Iterator<Item = ScheduledTick> {
        let all = self.sim.dimension.schedule.at(pos);
        all.filter(move |tick| tick.priority.phase() == phase && tick.is_for(state.block))
    }

    fn turn(&self, pos: BlockPos, order: u64, delay: u32) -> ScheduledTick {
        let owner = Some(self.get(pos).block);
        ScheduledTick { pos, delay: delay.into(), priority: TickPriority::BlockEntity, serial: order, owner }
    }
}
