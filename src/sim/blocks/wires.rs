//! Power spreading along wire, one block at a time as in Java Edition.
//!
//! A wire that is updated takes the power that its inputs call for. If that is a change, it updates all blocks within
//! two steps, which include the next wires. `redstone/net.rs` remembers what that has looked up.

use super::updates::Update;
use super::{BlockContext, Notify};
use crate::content::State;
use crate::content::property::POWER;
use crate::sim::Dimension;
use crate::sim::redstone::{Fan, FanStep, Probe};
use crate::space::BlockPos;

/// The work of reading a wire's inputs from the world.
const SURVEY_COST: u32 = 2;

impl BlockContext<'_> {
    /// Gives the wire at `pos` its power. `wire` may have been removed from there, and then only tells those around.
    pub(in crate::sim) fn update_wire(&mut self, pos: BlockPos, wire: &'static State) {
        self.spend_work(SURVEY_COST);
        let power = self.probe().power_for_wire(pos);
        if power == self.component(wire).level {
            return;
        }
        if self.get(pos) == wire {
            self.change(pos, wire.with(POWER, power), Notify::SHAPES);
        }
        self.post(Update::Wire(Fan::around(pos)));
    }

    /// Tells the next block of a fan that cares, and leaves the rest on the stack.
    pub(super) fn run_first_of_fan(&mut self, mut fan: Fan) {
        let Dimension { world, circuits, updates, .. } = &mut *self.sim.dimension;
        let probe = Probe::new(world, &circuits.components);
        let step = if circuits.is_plain {
            fan.next_listener(&probe).map(FanStep::Tell)
        } else {
            circuits.net.next_step(&mut fan, &probe, &mut circuits.work)
        };
        let Some(step) = step else { return };
        updates.stack.push(Update::Wire(fan));
        match step {
            FanStep::Tell(pos) => self.tell_power(pos, true),
            FanStep::Change { fan, power, is_first } => self.change_known_wire(fan, power, is_first),
        }
    }

    /// Does what [`Self::update_wire`] would, for a wire whose new power is known.
    fn change_known_wire(&mut self, fan: Fan, power: u8, is_first: bool) {
        let (pos, wire) = (fan.center, self.get(fan.center));
        if !self.lengthen_chain() {
            self.sim.dimension.circuits.net.forget();
            return self.tell_power(pos, true);
        }
        self.spend_work(1);
        self.sim.dimension.world.switch(pos, wire.with(POWER, power));
        // The same shape updates a second time would find nothing left to do.
        if is_first {
            self.update_diagonal_shapes(pos, wire);
            self.post(Update::shapes(pos, true));
        }
        self.post(Update::Wire(fan));
    }
}
