//! A column's blocks while they are being generated: unpacked, so that they are quick to read and write.

use super::biome_map::BiomeMap;
use super::block_entity::BlockEntity;
use super::chunk::Chunk;
use super::column::Column;
use crate::content::{Content, StateId};
use crate::space::{BlockPos, CHUNK_AREA, CHUNK_HEIGHT, CHUNK_VOLUME, ColumnPos, Heights};

const CHUNK_STACK: usize = CHUNK_HEIGHT as usize;

/// Blocks are addressed by their positions in the world. A block that is set outside the column is dropped.
pub struct ColumnBuilder {
    pos: ColumnPos,
    heights: Heights,
    /// The number of blocks in a stack.
    size: usize,
    blocks: Vec<StateId>,
    /// Of two at one position, the later counts.
    block_entities: Vec<(BlockPos, BlockEntity)>,
    pub biomes: Box<BiomeMap>,
}

impl ColumnBuilder {
    /// A column of air, in which blocks can be set up to `ceiling`. That must be the top of one of its chunks.
    pub fn new(pos: ColumnPos, heights: Heights, ceiling: i32) -> Self {
        assert!(heights.contains(ceiling) && (ceiling + 1) % CHUNK_HEIGHT == 0);
        let size = (ceiling + 1 - heights.bottom()) as usize;
        let blocks = vec![StateId::AIR; size * CHUNK_AREA];
        Self { pos, heights, size, blocks, block_entities: Vec::new(), biomes: Box::default() }
    }

    #[inline]
    fn index(&self, pos: BlockPos) -> Option<usize> {
        let height = pos.y.wrapping_sub(self.heights.bottom()) as usize;
        (pos.column() == self.pos && height < self.size).then(|| pos.local().stack() * self.size + height)
    }

    /// `None` outside the column, and above its ceiling.
    #[inline]
    pub fn get(&self, pos: BlockPos) -> Option<StateId> {
        self.index(pos).map(|index| self.blocks[index])
    }

    #[inline]
    pub fn set(&mut self, pos: BlockPos, state: StateId) {
        if let Some(index) = self.index(pos) {
            self.blocks[index] = state;
        }
    }

    /// The blocks from the world's bottom up to the ceiling, by [`crate::space::LocalPos::stack`].
    #[inline]
    pub fn stack(&self, stack: usize) -> &[StateId] {
        &self.blocks[stack * self.size..][..self.size]
    }

    #[inline]
    pub fn stack_mut(&mut self, stack: usize) -> &mut [StateId] {
        &mut self.blocks[stack * self.size..][..self.size]
    }

    pub fn set_block_entity(&mut self, pos: BlockPos, block_entity: BlockEntity) {
        if self.index(pos).is_some() {
            self.block_entities.push((pos, block_entity));
        }
    }

    /// Packs the blocks into chunks. Their light is not yet worked out: see [`Column::illuminate`].
    pub fn build(self, content: &Content) -> Column {
        let mut column = Column::new(self.heights, self.biomes);
        let mut blocks = [StateId::AIR; CHUNK_VOLUME];
        for (y, start) in self.heights.chunks().zip((0..self.size).step_by(CHUNK_STACK)) {
            let stacks = || self.blocks.chunks_exact(self.size).map(|stack| &stack[start..][..CHUNK_STACK]);
            if stacks().all(|stack| stack.iter().fold(0, |any, state| any | state.index()) == StateId::AIR.index()) {
                continue;
            }
            for (packed, stack) in blocks.as_chunks_mut::<CHUNK_STACK>().0.iter_mut().zip(stacks()) {
                packed.copy_from_slice(stack);
            }
            column.set_chunk(y, Chunk::new(&blocks, content));
        }
        for (pos, block_entity) in self.block_entities {
            column.chunk_mut(pos.chunk().y).block_entities.insert(pos.local(), block_entity);
        }
        column
    }
}
