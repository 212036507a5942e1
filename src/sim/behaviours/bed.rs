//! A bed, which is two blocks long. Sleeping itself is in `player/life.rs`.

use crate::content::property::{BedPart, PART};
use crate::content::{PushReaction, State};
use crate::sim::blocks::{BlockContext, Hooks, Traits, UseResult};
use crate::space::BlockPos;

pub(super) struct BedBlock;

impl Hooks for BedBlock {
    fn traits(&self, _: &State) -> Traits {
        Traits { reacts_to_neighbors: true, push_reaction: Some(PushReaction::Breaks), ..Traits::default() }
    }

    fn other_half(&self, pos: BlockPos, state: &State) -> Option<BlockPos> {
        let towards_head = state.facing()?;
        let is_head = state.get(PART) == Some(BedPart::Head);
        Some(pos.step(if is_head { towards_head.opposite() } else { towards_head }))
    }

    fn has_use(&self, _: &State) -> bool {
        true
    }

    fn used(&self, _: &mut BlockContext, _: BlockPos, _: &'static State) -> UseResult {
        UseResult::Sleeps
    }
}
