//! A sign, whose text is in a [`crate::world::BlockEntity::Sign`].

use crate::content::{PushReaction, State};
use crate::sim::blocks::{BlockContext, Hooks, Traits, UseResult};
use crate::space::BlockPos;

pub(super) struct SignBlock;

impl Hooks for SignBlock {
    fn traits(&self, _: &State) -> Traits {
        Traits {
            resists_fluids: true,
            opens_when_placed: true,
            push_reaction: Some(PushReaction::Stays),
            ..Traits::default()
        }
    }

    fn has_use(&self, _: &State) -> bool {
        true
    }

    fn used(&self, _: &mut BlockContext, _: BlockPos, _: &'static State) -> UseResult {
        UseResult::Opens
    }
}
