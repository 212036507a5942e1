//! What plants and soils share. Each waits a random time for its next stage, as a scheduled tick.

use std::ops::RangeInclusive;

use crate::content::{BlockLink, State};
use crate::sim::TICKS_PER_SECOND;
use crate::sim::blocks::{BlockContext, Hooks};
use crate::space::BlockPos;
use crate::world::World;

/// The least sky light or block light that plants grow in. Sky light counts by night too.
const GROWING_LIGHT: u8 = 9;

/// Schedules a tick in a random number of `seconds`, unless the block has one coming.
pub fn schedule(context: &mut BlockContext, pos: BlockPos, seconds: RangeInclusive<u32>) {
    if !context.has_tick(pos) {
        let delay = context.rng().within(seconds.start() * TICKS_PER_SECOND..=seconds.end() * TICKS_PER_SECOND);
        context.schedule_tick(pos, delay);
    }
}

/// The tick of a plant that can still grow: it gains a stage if it has light, and then waits again.
pub fn grow(plant: &dyn Hooks, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
    if state.block.grows_in_dark || is_lit(context.world(), pos) {
        plant.fertilized(context, pos, state);
    }
    // Water may have come or gone, too far off for the soil to notice.
    context.update_block(pos.below());
    context.update_block(pos);
}

pub fn is_lit(world: &World, pos: BlockPos) -> bool {
    let light = world.light(pos);
    light.sky().max(light.block()) >= GROWING_LIGHT
}

/// Whether the block above kills grass or farmland at `pos`. An unknown block does not, since it may be a plant.
pub fn is_smothered(world: &World, pos: BlockPos) -> bool {
    let cover = world.get(pos.above());
    cover.opaque && !cover.block.is_unknown
}

/// The bare soil that grass or farmland turns back into.
pub fn reverted(state: &'static State) -> &'static State {
    state.block.link(BlockLink::Reverts).map_or(state, |block| block.default_state())
}
