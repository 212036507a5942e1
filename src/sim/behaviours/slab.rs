//! A slab. Two of a kind in one space make a double slab.

use crate::content::State;
use crate::content::property::{BlockType, TYPE};
use crate::sim::blocks::Hooks;

pub(super) struct SlabBlock;

impl Hooks for SlabBlock {
    fn doubled(&self, state: &'static State) -> Option<&'static State> {
        (state.get(TYPE) != Some(BlockType::Double)).then(|| state.with(TYPE, BlockType::Double))
    }
}
