//! A column that is being generated, addressed by positions in the world.

use crate::content::{BlockLink, Content, State, StateId};
use crate::space::{BlockPos, ColumnPos, Heights};
use crate::world::{Column, ColumnBuilder};

/// A block that is set outside the column is dropped, so each column that a tree or a building crosses draws the whole
/// tree or building.
pub struct ProtoColumn {
    pub content: &'static Content,
    pub pos: ColumnPos,
    pub blocks: ColumnBuilder,
    heights: Heights,
}

impl ProtoColumn {
    /// A column of air. Blocks above `ceiling`, which must be the top of a chunk, are dropped.
    pub fn new(content: &'static Content, pos: ColumnPos, heights: Heights, ceiling: i32) -> Self {
        Self { content, pos, blocks: ColumnBuilder::new(pos, heights, ceiling), heights }
    }

    #[inline]
    pub fn get(&self, pos: BlockPos) -> Option<&'static State> {
        self.blocks.get(pos).map(|id| self.content.state(id))
    }

    /// The blocks from `pos`, which must be in the column, up to the ceiling.
    #[inline]
    pub fn blocks_from(&self, pos: BlockPos) -> &[StateId] {
        self.blocks.stack(pos.local().stack()).get((pos.y - self.heights.bottom()) as usize..).unwrap_or_default()
    }

    /// Sets a block. Grass that the block covers turns to dirt at once.
    #[inline]
    pub fn set(&mut self, pos: BlockPos, state: &State) {
        if self.blocks.get(pos).is_none() {
            return;
        }
        self.blocks.set(pos, state.id);
        if state.opaque
            && let Some(reverted) = self.get(pos.below()).and_then(|below| below.block.link(BlockLink::Reverts))
        {
            self.set(pos.below(), reverted.default_state());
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

    pub fn build(self) -> Column {
        self.blocks.build(self.content)
    }
}

/// The index of the height `y` in a stack that starts at the bottom of [`Heights::ALL`].
#[inline]
pub fn stack_index(y: i32) -> usize {
    (y - Heights::ALL.bottom()) as usize
}
