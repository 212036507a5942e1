//! Running circuits, by the rules in `docs/redstone.md`.
//!
//! A change queues the components that it may affect. Wire settles first and at once; then each other component looks at
//! its inputs, and either follows them or schedules a tick. Between calls all state is in blocks, block entities and the
//! schedule.

use super::BlockContext;
use crate::content::State;
use crate::sim::Dimension;
use crate::sim::redstone::{Component, PendingUpdates, Probe, REDSTONE_TICK, TickPriority};
use crate::space::{BlockPos, Face, Region};

/// The work that circuits and their light may do in one tick. A unit is about a look at one component's inputs.
const BUDGET: u32 = 3000;
/// The work of taking a tick from the schedule and changing a block.
const TICK_COST: u32 = 3;
/// The work of a change of shape, which light has to follow at once.
pub(in crate::sim) const MOVE_COST: u32 = 150;
/// The blocks that light visits for one unit of work.
const LIGHT_PER_UNIT: u32 = 4;
/// The entities whose bodies can be checked for one unit of work.
const BODIES_PER_UNIT: u32 = 8;

impl BlockContext<'_> {
    /// Reads the power that reaches any block.
    #[inline]
    pub(in crate::sim) fn probe(&self) -> Probe<'_> {
        Probe::new(self.world(), &self.sim.dimension.circuits.components)
    }

    #[inline]
    pub(in crate::sim) fn component(&self, state: &State) -> Component {
        *self.sim.dimension.circuits.components.get(state.id)
    }

    /// Changes a block to a state of the same shape, and tells no neighbour. Its light follows as the budget allows,
    /// which makes this far cheaper than [`Self::set_block`] for a block that a circuit changes often.
    pub(in crate::sim) fn switch(&mut self, pos: BlockPos, state: &'static State) {
        self.sim.dimension.world.switch(pos, state);
    }

    /// [`Self::switch`]es a block that gives power on all sides, and queues the components that it feeds.
    pub(in crate::sim) fn set_power_source(&mut self, pos: BlockPos, state: &'static State) {
        self.switch(pos, state);
        let (probe, pending) = self.pending();
        pending.add_fed::<true>(&probe, pos);
    }

    /// Queues the components that a block with a single output, on `side`, feeds.
    pub(in crate::sim) fn output_changed_towards(&mut self, pos: BlockPos, side: Face) {
        let (probe, pending) = self.pending();
        pending.add_fed_towards(&probe, pos, side);
    }

    /// Has [`super::Hooks::circuit_tick`] called in `delay` redstone ticks, unless the block has a tick coming.
    /// [`TickPriority::Normal`] suits any block that is not a diode or a piston.
    pub(in crate::sim) fn schedule_circuit_tick(&mut self, pos: BlockPos, delay: u32, priority: TickPriority) {
        self.schedule_with_priority(pos, i64::from(delay * REDSTONE_TICK) - self.circuit_lag(), priority as i8);
    }

    /// The number of the redstone tick that circuits are working on.
    pub(in crate::sim) fn redstone_time(&self) -> u64 {
        self.sim.now.saturating_add_signed(-self.circuit_lag()) / u64::from(REDSTONE_TICK)
    }

    /// Counts costly work, such as [`MOVE_COST`], against the circuits' budget for this tick.
    pub(in crate::sim) fn spend_circuit_work(&mut self, work: u32) {
        let circuits = &mut self.sim.dimension.circuits;
        circuits.work = circuits.work.saturating_add(work);
    }

    /// The work of looking through [`Self::bodies`].
    pub(in crate::sim) fn body_search_cost(&self) -> u32 {
        self.sim.dimension.entities.len() as u32 / BODIES_PER_UNIT
    }

    /// Makes every change that takes no time. One pass is enough, since no component answers its input at once with a
    /// change of output. [`Self::set_block`] and circuit ticks end with this; any other change of power must call it.
    pub(in crate::sim) fn settle_circuits(&mut self) {
        let Dimension { world, circuits, .. } = &mut *self.sim.dimension;
        let wire_work = circuits.settle_wires(world);
        let mut queued = std::mem::take(&mut circuits.pending.others);
        self.spend_circuit_work(wire_work + queued.len() as u32);
        for pos in queued.drain(..) {
            let state = self.get(pos);
            state.hooks().power_changed(self, pos, state);
        }
        self.sim.dimension.circuits.pending.others = queued;
    }

    /// Runs the circuit ticks that are due, as far as the budget goes. The rest keep their order and their times, so a
    /// busy redstone tick is spread over the ticks that follow it. If they fall further behind, time waits for them.
    pub(in crate::sim) fn run_circuits(&mut self) {
        let now = self.sim.now;
        self.sim.dimension.circuits.work = 0;
        self.feel_bodies();
        while self.sim.dimension.circuits.work < BUDGET
            && let Some(tick) = self.sim.dimension.schedule.take_due_in_circuit(now)
        {
            self.sim.dimension.circuits.lag = Some(-tick.delay);
            self.spend_circuit_work(TICK_COST);
            let state = self.get(tick.pos);
            let priority = TickPriority::from_repr(tick.priority).unwrap_or(TickPriority::Normal);
            state.hooks().circuit_tick(self, tick.pos, state, priority);
            self.settle_circuits();
        }
        let Dimension { world, schedule, circuits, .. } = &mut *self.sim.dimension;
        circuits.lag = None;
        if schedule.circuit_lag(now + 1) >= REDSTONE_TICK.into() {
            schedule.hold_circuits();
        }
        let spare = BUDGET.saturating_sub(circuits.work).max(1);
        world.catch_up_light((spare * LIGHT_PER_UNIT) as usize);
    }

    /// Has the component at `pos`, if there is one, look at its inputs in [`Self::settle_circuits`].
    pub(super) fn queue_component(&mut self, pos: BlockPos) {
        let (probe, pending) = self.pending();
        pending.add(&probe, pos);
    }

    /// Queues every component within two steps of `pos`.
    pub(super) fn queue_components_around(&mut self, pos: BlockPos) {
        let (probe, pending) = self.pending();
        pending.add_around(&probe, pos);
    }

    #[inline]
    fn pending(&mut self) -> (Probe<'_>, &mut PendingUpdates) {
        let Dimension { world, circuits, .. } = &mut *self.sim.dimension;
        (Probe::new(world, &circuits.components), &mut circuits.pending)
    }

    /// The ticks by which the moment that circuits are working on is behind the present.
    fn circuit_lag(&self) -> i64 {
        let Dimension { schedule, circuits, .. } = &*self.sim.dimension;
        circuits.lag.unwrap_or_else(|| schedule.circuit_lag(self.sim.now)).min(REDSTONE_TICK.into())
    }

    fn feel_bodies(&mut self) {
        let probe = self.probe();
        let mut touched = Vec::new();
        for body in self.bodies() {
            let Region { min, max } = body.bounds.blocks();
            for z in min.z..max.z + 1 {
                for x in min.x..max.x + 1 {
                    let pos = BlockPos::new(x, min.y, z);
                    let component = probe.component(pos);
                    if component.feels_bodies && !component.is_on {
                        touched.push((pos, body));
                    }
                }
            }
        }
        for (pos, body) in touched {
            let state = self.get(pos);
            state.hooks().stepped_on(self, pos, state, body);
        }
    }
}
