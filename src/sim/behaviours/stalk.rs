//! A cactus or a sugar cane, which grows upwards.

use super::shared::growth;
use crate::content::State;
use crate::content::property::AGE;
use crate::sim::blocks::{BlockContext, Hooks, Traits};
use crate::space::BlockPos;
use crate::world::World;

/// A stalk grows to this many blocks.
const MAX_HEIGHT: i32 = 3;

pub(super) struct StalkBlock;

impl Hooks for StalkBlock {
    fn traits(&self, _: &State) -> Traits {
        Traits { changes_with_time: true, is_harvested: true, stacks: true, ..Traits::default() }
    }

    fn neighbor_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        if can_grow(context.world(), pos, state) {
            growth::schedule(context, pos, 90..=240);
        }
    }

    fn tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        if can_grow(context.world(), pos, state) {
            growth::grow(self, context, pos, state);
        }
    }

    fn fertilized(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) -> bool {
        let grows = can_grow(context.world(), pos, state);
        if grows {
            context.set_block(pos.above(), state.with(AGE, 0));
        }
        grows
    }
}

fn can_grow(world: &World, top: BlockPos, stalk: &State) -> bool {
    let is_tall = || (1..MAX_HEIGHT).all(|down| world.get(top.offset(0, -down, 0)).block == stalk.block);
    world.get(top.above()).is_air() && !is_tall()
}
