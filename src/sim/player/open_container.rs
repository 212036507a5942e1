//! Which container a player has open. Trapped chests and barrels answer to that.

use glam::DVec3;

use super::{Player, PlayerContext};
use crate::content::Behaviour;
use crate::sim::{ContainerId, EntityId, EventKind, Refusal};
use crate::space::BlockPos;

/// A container stays within reach for this many blocks more than it takes to open it.
const EXTRA_REACH: f64 = 2.0;

impl Player {
    /// The block whose screen the player has open.
    pub fn opened(&self) -> Option<BlockPos> {
        self.opened.filter(|_| self.is_present())
    }
}

impl PlayerContext<'_> {
    pub(super) fn open(&mut self, pos: BlockPos) {
        self.close();
        self.player_mut().opened = Some(pos);
        self.sim.blocks().init_halves(pos);
        self.sim.blocks().announce_viewers(pos);
        self.sim.emit(pos.center(), EventKind::Opened(self.id, pos));
    }

    pub(super) fn close(&mut self) {
        if let Some(pos) = self.player_mut().opened.take() {
            self.sim.blocks().announce_viewers(pos);
            self.sim.emit(pos.center(), EventKind::Closed(self.world().get(pos)));
        }
    }

    pub(super) fn close_if_out_of_reach(&mut self) {
        if self.player().opened.is_some_and(|pos| !self.is_within_reach(ContainerId::Block(pos))) {
            self.close();
        }
    }

    pub(super) fn is_within_reach(&self, id: ContainerId) -> bool {
        match id {
            ContainerId::Block(pos) => self.still_reaches(pos.center()),
            ContainerId::Cart(id) => self.is_entity_within_reach(id),
        }
    }

    pub(super) fn is_entity_within_reach(&self, id: EntityId) -> bool {
        self.sim.dimension.entities.get(&id).is_some_and(|entity| self.still_reaches(entity.body.center()))
    }

    fn still_reaches(&self, point: DVec3) -> bool {
        point.distance(self.player().eye()) <= self.player().reach() + EXTRA_REACH
    }

    /// Shuts an empty slot of a crafter, so that nothing is put in it, or opens it again.
    pub(super) fn toggle_slot(&mut self, pos: BlockPos, slot: usize) -> Result<(), Refusal> {
        self.check_can_act()?;
        let id = ContainerId::Block(pos);
        let is_crafter = self.world().get(pos).behaviour() == Behaviour::Crafter && self.is_within_reach(id);
        let mut blocks = self.sim.blocks();
        let crafter = blocks.container_mut(pos).filter(|_| is_crafter).ok_or(Refusal::ContainerGone)?;
        if crafter.slots.get(slot) == Some(&None) && slot < u16::BITS as usize {
            crafter.disabled ^= 1 << slot;
            blocks.container_changed(id);
        }
        Ok(())
    }
}
