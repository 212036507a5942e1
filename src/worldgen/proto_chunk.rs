//! A chunk that is being generated, addressed by positions in the world.

use crate::content::{BlockLink, Content, State};
use crate::space::{BlockPos, ChunkPos, LocalPos};
use crate::world::{BlockEntity, Chunk};

/// A block that is set outside the chunk is dropped, so each chunk that a tree or a building crosses draws the whole
/// tree or building.
pub struct ProtoChunk {
    pub content: &'static Content,
    pub pos: ChunkPos,
    pub chunk: Box<Chunk>,
}

impl ProtoChunk {
    #[inline]
    fn local(&self, pos: BlockPos) -> Option<LocalPos> {
        if pos.chunk() == self.pos { pos.local() } else { None }
    }

    #[inline]
    pub fn get(&self, pos: BlockPos) -> Option<&'static State> {
        self.local(pos).map(|local| self.content.state(self.chunk.get(local)))
    }

    /// Sets a block. Grass that the block covers turns to dirt at once.
    #[inline]
    pub fn set(&mut self, pos: BlockPos, state: &State) {
        let Some(local) = self.local(pos) else { return };
        self.chunk.set(local, state);
        if state.opaque
            && let Some(reverted) = self.get(pos.below()).and_then(|below| below.block.link(BlockLink::Reverts))
        {
            self.set(pos.below(), reverted.default_state());
        }
    }

    pub fn set_block_entity(&mut self, pos: BlockPos, block_entity: BlockEntity) {
        if let Some(local) = self.local(pos) {
            self.chunk.block_entities.insert(local, block_entity);
        }
    }

    /// Fills the gap between `pos` and the ground under it with at most `depth` blocks.
    pub fn prop_up(&mut self, pos: BlockPos, state: &State, depth: i32) {
        for below in (1..=depth).map(|down| pos.offset(0, -down, 0)) {
            if self.get(below).is_none_or(|found| found.opaque) {
                break;
            }
            self.set(below, state);
        }
    }
}
