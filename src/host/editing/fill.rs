//! Setting the blocks of a shape.

use super::shape::Stroke;
use super::{BlockFilter, EditShape, Mixture};
use crate::content::{Behaviour, Block, StateId};
use crate::space::{ChunkPos, Region};
use crate::world::{Patch, World};

/// Which blocks an edit replaces, and what becomes of them. By default it replaces all and keeps nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Replacement {
    pub over: BlockFilter,
    pub old_blocks: OldBlocks,
}

/// What becomes of the blocks that a fill replaces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OldBlocks {
    #[default]
    Vanish,
    /// The new block takes the old one's properties, but for those that were given. It takes its items or text too, if
    /// both have the same behaviour.
    HandDown,
    /// They drop their loot, and containers spill.
    Break,
}

pub struct Fill {
    pub shape: EditShape,
    pub blocks: Mixture,
    /// The seed by which the mixture is spread.
    pub seed: u64,
    pub replacement: Replacement,
}

impl Fill {
    /// One chunk's share of the fill, whatever is there now.
    pub fn patch(&self, chunk: ChunkPos) -> Patch {
        let mut patch = Patch::new(chunk);
        let part = self.shape.bounds().intersection(Region::of_chunk(chunk));
        for pos in part.into_iter().flat_map(Region::blocks) {
            match self.shape.stroke(pos) {
                Stroke::Set => patch.push(pos.local(), self.blocks.part_at(self.seed, pos).state.id),
                Stroke::Clear => patch.push(pos.local(), StateId::AIR),
                Stroke::Skip => {}
            }
        }
        patch
    }

    /// Narrows a [`Self::patch`] to the blocks that the fill replaces, and adds what they hand down.
    pub fn fit_to_world(&self, patch: Patch, world: &World) -> Patch {
        let Replacement { over, old_blocks } = &self.replacement;
        let hands_down = *old_blocks == OldBlocks::HandDown;
        if *over == BlockFilter::Any && !hands_down {
            return patch;
        }
        let mut fitted = Patch::new(patch.chunk);
        let Some(chunk) = world.loaded_chunk(patch.chunk) else { return fitted };
        for (local, state) in patch.blocks().filter(|&(local, _)| over.matches(chunk.get(local))) {
            if !hands_down {
                fitted.push(local, state);
                continue;
            }
            let old = world.content.state(chunk.get(local));
            let part = self.blocks.part_at(self.seed, patch.chunk.block(local));
            fitted.push(local, part.state.with_properties_of(old, &part.given).id);
            if can_hold_the_same(old.block, part.state.block)
                && let Some(block_entity) = chunk.block_entities.get(&local)
            {
                fitted.block_entities.insert(local, block_entity.clone());
            }
        }
        fitted
    }
}

/// Whether the block entity of one block suits another.
fn can_hold_the_same(old: &Block, new: &Block) -> bool {
    old.behaviour == new.behaviour
        && match old.behaviour {
            behaviour if behaviour.has_plain_slots() => old.slots == new.slots,
            Behaviour::Inert => old == new || old.block_entity.is_some() && old.block_entity == new.block_entity,
            _ => true,
        }
}
