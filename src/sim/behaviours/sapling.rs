//! A sapling, which grows into its `tree` if the logs have room.

use super::shared::growth;
use crate::content::{Behaviour, State, Tag};
use crate::sim::blocks::{BlockContext, Hooks, Traits};
use crate::space::BlockPos;

pub(super) struct SaplingBlock;

impl Hooks for SaplingBlock {
    fn traits(&self, _: &State) -> Traits {
        Traits { changes_with_time: true, ..Traits::default() }
    }

    fn neighbor_changed(&self, context: &mut BlockContext, pos: BlockPos, _: &'static State) {
        growth::schedule(context, pos, 90..=240);
    }

    fn tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        growth::grow(self, context, pos, state);
    }

    fn fertilized(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) -> bool {
        let blocks = tree_blocks(context, pos, state).unwrap_or_default();
        let has_grown = !blocks.is_empty();
        context.set_blocks(blocks);
        has_grown
    }
}

/// `None` if a log would have no room.
fn tree_blocks(context: &mut BlockContext, pos: BlockPos, sapling: &State) -> Option<Vec<(BlockPos, &'static State)>> {
    let tree = context.content().tree(sapling.block.tree.as_ref()?).ok()?;
    let mut blocks = Vec::new();
    for (offset, state) in tree.grow(&mut || context.rng().roll()) {
        let at = pos + offset;
        let there = context.get(at);
        let gives_way = at == pos || there.has(Tag::Replaceable) || there.behaviour() == Behaviour::Leaves;
        if gives_way && context.world().heights().contains(at.y) {
            blocks.push((at, state));
        } else if state.has(Tag::Log) {
            return None;
        }
    }
    // Where a log and leaves share a place, the log must come last, so that it stays.
    blocks.reverse();
    Some(blocks)
}
