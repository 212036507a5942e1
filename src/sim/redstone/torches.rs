//! Redstone torches, which are lit unless the block that holds them is powered.

use super::{REDSTONE_TICK, TickPriority};
use crate::sim::Sim;
use crate::space::BlockPos;
use crate::world::BlockEntity;
use crate::world::wiring::Component;

/// A torch that goes out this many times within [`MEMORY`] burns out.
const MAX_FLICKERS: u32 = 8;
/// In redstone ticks.
const MEMORY: u32 = 30;
/// The redstone ticks until one that has burnt out tries again.
const RECOVERY: u32 = 80;

impl Sim {
    pub(super) fn check_torch(&mut self, pos: BlockPos, torch: &Component) {
        if torch.is_on == (self.probe().power_from(pos, torch.facing) > 0) {
            self.schedule_part(pos, 1, TickPriority::Normal);
        }
    }

    pub(super) fn update_torch(&mut self, pos: BlockPos, torch: &Component) {
        if torch.is_on != (self.probe().power_from(pos, torch.facing) > 0) {
            return;
        }
        let now = self.ticks.saturating_add_signed(-self.circuit_lag()) / u64::from(REDSTONE_TICK);
        let mut history = match self.dimension.world.block_entity(pos) {
            Some(&BlockEntity::Flicker { at, history }) if now.wrapping_sub(at) <= MEMORY.into() => {
                history << (now - at)
            }
            _ => 0,
        };
        if torch.is_on {
            history |= 1;
            self.dimension.world.set_block_entity(pos, Some(BlockEntity::Flicker { at: now, history }));
        }
        let is_burnt_out = (history << (u32::BITS - 1 - MEMORY)).count_ones() >= MAX_FLICKERS;
        if is_burnt_out {
            self.schedule_part(pos, RECOVERY, TickPriority::Normal);
        }
        if torch.is_on || !is_burnt_out {
            self.set_source(pos, self.dimension.world.get(pos).with_flag("lit", !torch.is_on));
        }
    }
}
