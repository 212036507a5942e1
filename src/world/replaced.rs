//! What changes of blocks have replaced, for an undo.

use super::block_entity::BlockEntity;
use super::kept_entity::PlacedEntity;
use crate::content::StateId;
use crate::space::BlockPos;

/// The blocks and block entities that changes have replaced, oldest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Replaced {
    pub blocks: Vec<(BlockPos, StateId)>,
    pub block_entities: Vec<(BlockPos, BlockEntity)>,
    /// All the kept entities that were in each block that has lost one.
    pub entities: Vec<(BlockPos, PlacedEntity)>,
}
