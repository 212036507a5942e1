//! What only follows its power: lamps, doors, trapdoors and gates.

use super::{MOVE_COST, TickPriority};
use crate::sim::Sim;
use crate::space::BlockPos;
use crate::world::wiring::Component;

/// The redstone ticks for which a lamp stays lit without power.
const AFTERGLOW: u32 = 2;

impl Sim {
    pub(super) fn check_lamp(&mut self, pos: BlockPos, lamp: &Component) {
        match (lamp.is_on, self.probe().is_powered(pos)) {
            (false, true) => self.dimension.world.switch(pos, self.dimension.world.get(pos).with_flag("lit", true)),
            (true, false) => self.schedule_part(pos, AFTERGLOW, TickPriority::Normal),
            _ => {}
        }
    }

    pub(super) fn update_lamp(&mut self, pos: BlockPos) {
        if !self.probe().is_powered(pos) {
            self.dimension.world.switch(pos, self.dimension.world.get(pos).with_flag("lit", false));
        }
    }

    /// It moves only when its power changes, so a hand can still work it meanwhile.
    pub(super) fn check_door(&mut self, pos: BlockPos, door: &Component) {
        let halves = self.whole(pos);
        let is_powered = halves.iter().any(|&(at, _)| self.probe().is_powered(at));
        if is_powered != door.is_on {
            self.spend(MOVE_COST);
            self.dimension.world.edit(|edit| {
                for (at, half) in halves {
                    edit.set(at, half.with_flag("powered", is_powered).with_flag("open", is_powered));
                }
            });
        }
    }
}
