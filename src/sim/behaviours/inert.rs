//! A block with no behaviour of its own. If it is soil, grass that would revert to it spreads onto it in the light.

use super::shared::growth;
use crate::content::{Behaviour, State, Tag};
use crate::sim::blocks::{BlockContext, Hooks, Traits};
use crate::space::{BlockPos, Region};
use crate::world::World;

pub(super) struct InertBlock;

impl Hooks for InertBlock {
    fn traits(&self, state: &State) -> Traits {
        Traits { is_plain_ground: state.block.block_entity.is_none() && !state.block.is_unknown, ..Traits::default() }
    }

    fn neighbor_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        if spreading_grass(context.world(), pos, state).is_some() {
            growth::schedule(context, pos, 20..=90);
        }
    }

    fn tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        if let Some(grass) = spreading_grass(context.world(), pos, state)
            && growth::is_lit(context.world(), pos.above())
        {
            context.set_block(pos, grass);
            for near in Region::around(pos, 1).blocks() {
                context.update_block(near);
            }
        }
    }
}

/// The grass that could spread to the block, if it is bare soil.
fn spreading_grass(world: &World, pos: BlockPos, soil: &State) -> Option<&'static State> {
    if !soil.has(Tag::Soil) {
        return None;
    }
    let cover = world.get(pos.above());
    if cover.opaque || cover.is_fluid() || cover.is_waterlogged {
        return None;
    }
    let mut near = Region::around(pos, 1).blocks().map(|near| world.get(near));
    let grass = near.find(|near| near.behaviour() == Behaviour::Grass && growth::reverted(near).block == soil.block)?;
    Some(grass.block.default_state())
}
