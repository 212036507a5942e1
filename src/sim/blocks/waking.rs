//! Blocks that change with time alone: plants, burning furnaces and switches that are down.
//!
//! Each goes by a scheduled update, which it lacks if it was generated, imported or unknown for a while.

use crate::content::{Behaviour, Content, State};
use crate::sim::Sim;
use crate::space::{BlockPos, ChunkPos, LocalPos};

/// By the number of each state, whether it changes with time alone.
pub(in crate::sim) fn timed_states(content: &Content) -> Vec<bool> {
    content.states.iter().map(|state| is_timed(state)).collect()
}

fn is_timed(state: &State) -> bool {
    match state.behaviour() {
        Behaviour::Sapling | Behaviour::Crop | Behaviour::Stalk | Behaviour::Furnace => true,
        Behaviour::Button | Behaviour::Plate => state.flag("powered"),
        Behaviour::Target => state.flag("power"),
        _ => false,
    }
}

impl Sim {
    pub(in crate::sim) fn wake_chunk(&mut self, pos: ChunkPos) {
        let Some(chunk) = self.dimension.world.chunk(pos) else { return };
        let timed = chunk.blocks().iter().enumerate().filter(|(_, id)| self.timed.get(id.index()) == Some(&true));
        let timed: Vec<LocalPos> = timed.filter_map(|(index, _)| LocalPos::from_index(index)).collect();
        timed.into_iter().for_each(|local| self.wake(pos.block(local)));
    }

    /// Gives such a block the update that it lacks. It changes no block.
    pub(super) fn wake(&mut self, pos: BlockPos) {
        let state = self.dimension.world.get(pos);
        match state.behaviour() {
            _ if !is_timed(state) || self.dimension.schedule.has(pos) => {}
            Behaviour::Furnace => self.stir_furnace(pos),
            Behaviour::Button | Behaviour::Plate | Behaviour::Target => self.release_later(pos),
            _ => self.stir_growth(pos, state),
        }
    }
}
