//! Water that shares its space with a block. It is a source, and spills through the sides that the block leaves open.

use super::fluid;
use crate::content::property::WATERLOGGED;
use crate::content::{Content, State, Tag};
use crate::sim::blocks::BlockContext;
use crate::space::BlockPos;
use crate::world::World;

/// What is left when a block is taken away: the water that it held, or air.
pub(in crate::sim) fn left_by(state: &State, content: &Content) -> &'static State {
    if state.is_waterlogged { content.water() } else { content.air() }
}

/// The state that a block has when it is placed at `pos`. `None` if the block needs water and there is none.
pub(in crate::sim) fn fitted(world: &World, pos: BlockPos, state: &'static State) -> Option<&'static State> {
    let is_in_water = world.fluid(pos).is_some_and(|fluid| fluid.has(Tag::Water) && fluid::is_fluid_source(fluid));
    let wet = state.with(WATERLOGGED, true);
    match is_in_water && wet.is_waterlogged {
        true => Some(wet),
        false if state.has(Tag::Submerged) => None,
        false => Some(state.with(WATERLOGGED, false)),
    }
}

/// The same block with its water taken out. `None` if it holds none, or cannot be without it.
pub(in crate::sim) fn drained(state: &'static State) -> Option<&'static State> {
    Some(state.with(WATERLOGGED, false)).filter(|dry| state.is_waterlogged && !dry.is_waterlogged)
}

/// The same block with water poured in. `None` if it holds some already, or cannot.
pub(in crate::sim) fn filled(state: &'static State) -> Option<&'static State> {
    Some(state.with(WATERLOGGED, true)).filter(|wet| wet.is_waterlogged && !state.is_waterlogged)
}

/// Gives a waterlogged block a tick if its water has somewhere to go.
pub(in crate::sim) fn schedule_spill(context: &mut BlockContext, pos: BlockPos) {
    fluid::schedule_flow(context, pos, context.content().water());
}

pub(in crate::sim) fn spill(context: &mut BlockContext, pos: BlockPos) {
    fluid::flow(context, pos, context.content().water(), None);
}
