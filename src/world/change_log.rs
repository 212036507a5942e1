//! Where blocks have lately changed, so that what rests near them can be woken.

use rustc_hash::FxHashSet;

use crate::content::StateId;
use crate::space::{BlockPos, ColumnPos};

/// Beyond this many blocks, only the columns of further changes are noted.
const MAX_BLOCKS: usize = 16_384;

#[derive(Default)]
pub struct ChangeLog {
    /// The blocks whose state or block entity has changed, each with the state that it had before.
    pub blocks: Vec<(BlockPos, StateId)>,
    /// The columns in which any block may have changed.
    pub columns: FxHashSet<ColumnPos>,
}

impl ChangeLog {
    #[inline]
    pub(super) fn note(&mut self, pos: BlockPos, old: StateId) {
        if self.blocks.len() < MAX_BLOCKS {
            self.blocks.push((pos, old));
        } else {
            self.columns.insert(pos.column());
        }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.blocks.is_empty() && self.columns.is_empty()
    }
}
