//! Repeaters and comparators.

use super::TickPriority;
use super::probe::Probe;
use crate::content::Behaviour;
use crate::sim::Sim;
use crate::space::{BlockPos, Face};
use crate::world::wiring::{Component, FULL};
use crate::world::{BlockEntity, fullness_signal};

impl Probe<'_> {
    /// A wire behind a diode counts whichever way it points.
    fn rear_input(&self, pos: BlockPos, diode: &Component) -> u8 {
        let rear = self.part(pos.step(diode.facing));
        if rear.is_wire() { rear.level } else { self.power_from(pos, diode.facing) }
    }

    fn is_locked(&self, pos: BlockPos, repeater: &Component) -> bool {
        let locks = |side: Face| self.part(pos.step(side)).is_diode() && self.strong_from::<false>(pos, side) > 0;
        locks(repeater.facing.clockwise()) || locks(repeater.facing.clockwise().opposite())
    }

    /// Whether its output enters the back or the side of another diode.
    fn feeds_diode(&self, pos: BlockPos, diode: &Component) -> bool {
        let ahead = diode.facing.opposite();
        let next = self.part(pos.step(ahead));
        next.is_diode() && next.facing != ahead
    }

    /// The output that a comparator's inputs call for.
    pub fn comparison(&self, pos: BlockPos, comparator: &Component) -> u8 {
        let rear = match self.container_read(pos, comparator) {
            Some(container) => fullness(self.world.block_entity(container)),
            None => self.rear_input(pos, comparator),
        };
        if rear == 0 {
            return 0;
        }
        let from = |side: Face| match self.part(pos.step(side)) {
            part if matches!(part.kind, Behaviour::Wire | Behaviour::Battery) => part.level,
            _ => self.strong_from::<false>(pos, side),
        };
        let right = comparator.facing.clockwise();
        match from(right).max(from(right.opposite())) {
            side if side > rear => 0,
            side if comparator.subtracts => rear - side,
            _ => rear,
        }
    }

    /// One right behind it, or behind a block that conducts and is not fully powered.
    fn container_read(&self, pos: BlockPos, comparator: &Component) -> Option<BlockPos> {
        let near = pos.step(comparator.facing);
        let (behind, far) = (self.part(near), near.step(comparator.facing));
        if behind.is_container() {
            return Some(near);
        }
        (behind.conducts && self.part(far).is_container() && self.rear_input(pos, comparator) < FULL).then_some(far)
    }
}

fn fullness(container: Option<&BlockEntity>) -> u8 {
    container.map_or(0, |container| fullness_signal(container.full_stacks(), container.slots().len()))
}

impl Sim {
    pub(super) fn check_repeater(&mut self, pos: BlockPos, repeater: &Component) {
        let probe = self.probe();
        let is_locked = probe.is_locked(pos, repeater);
        if !is_locked && repeater.is_on != (probe.rear_input(pos, repeater) > 0) {
            let turn = match () {
                _ if probe.feeds_diode(pos, repeater) => TickPriority::RepeaterIntoDiode,
                _ if repeater.is_on => TickPriority::RepeaterOff,
                _ => TickPriority::Early,
            };
            self.schedule_part(pos, repeater.delay.into(), turn);
        }
        if is_locked != repeater.is_locked {
            self.dimension.world.set(pos, self.dimension.world.get(pos).with_flag("locked", is_locked));
        }
    }

    /// One that is off comes on even if its input has gone, so no pulse leaves it shorter than its delay.
    pub(super) fn update_repeater(&mut self, pos: BlockPos, repeater: &Component) {
        let probe = self.probe();
        let has_input = probe.rear_input(pos, repeater) > 0;
        if probe.is_locked(pos, repeater) || (repeater.is_on && has_input) {
            return;
        }
        self.set_output(pos, repeater, !repeater.is_on);
        if !repeater.is_on && !has_input {
            self.schedule_part(pos, repeater.delay.into(), TickPriority::RepeaterOff);
        }
    }

    pub(super) fn check_comparator(&mut self, pos: BlockPos, comparator: &Component) {
        let container = self.probe().container_read(pos, comparator);
        if let Some(unopened) =
            container.filter(|&at| matches!(self.dimension.world.block_entity(at), Some(BlockEntity::Loot(_))))
        {
            self.furnish(unopened);
        }
        let probe = self.probe();
        if probe.held_output(pos, comparator) != Some(probe.comparison(pos, comparator)) {
            let turn = if probe.feeds_diode(pos, comparator) { TickPriority::Early } else { TickPriority::Normal };
            self.schedule_part(pos, 1, turn);
        }
    }

    pub(super) fn update_comparator(&mut self, pos: BlockPos, comparator: &Component) {
        let probe = self.probe();
        let output = probe.comparison(pos, comparator);
        if probe.held_output(pos, comparator) != Some(output) {
            self.dimension.world.set_block_entity(pos, (output > 0).then_some(BlockEntity::Signal(output)));
            self.set_output(pos, comparator, output > 0);
        }
    }

    /// Gives a repeater its next delay, or a comparator its other mode.
    pub(in crate::sim) fn adjust_diode(&mut self, pos: BlockPos) {
        let state = self.dimension.world.get(pos);
        let mode = if state.word("mode") == Some("compare") { "subtract" } else { "compare" };
        self.dimension
            .world
            .set(pos, state.with_word("mode", mode).with_number("delay", state.number("delay") % 4 + 1));
        let diode = *self.probe().part(pos);
        if diode.kind == Behaviour::Comparator {
            self.update_comparator(pos, &diode);
            self.settle_circuits();
        }
    }

    fn set_output(&mut self, pos: BlockPos, diode: &Component, is_on: bool) {
        self.dimension.world.switch(pos, self.dimension.world.get(pos).with_flag("powered", is_on));
        let (probe, stirred) = (Probe::new(&self.dimension.world, &self.circuits.parts), &mut self.circuits.stirred);
        let ahead = pos.step(diode.facing.opposite());
        stirred.add(&probe, ahead);
        let conducts = probe.part(ahead).conducts;
        for side in Face::ALL {
            let next = ahead.step(side);
            // A piston also feels the power in the space above it.
            if side != diode.facing && (conducts || probe.part(next).kind == Behaviour::Piston) {
                stirred.add(&probe, next);
            }
        }
    }
}
