//! Blocks that need another to stay: those that are fixed to one, and those that take two spaces.

use super::BlockSource;
use crate::content::property::{EXTENDED, HALF, Half};
use crate::content::{Behaviour, State, Support};
use crate::space::{BlockPos, Face};
use crate::world::{BlockEntity, MovingBlock, World};

/// Whether `state` would stay at `pos`.
pub(in crate::sim) fn is_held(world: &World, pos: BlockPos, state: &State) -> bool {
    let Some(towards) = state.support_direction() else { return true };
    let holder = standing_at(world, pos.step(towards.opposite()));
    let stacks = state.traits().stacks || state.get(HALF) == Some(Half::Upper);
    let is_chained = matches!(state.block.support, Support::Ceiling | Support::Vertical)
        && holder.block.support == state.block.support
        && holder.support_direction() == Some(towards);
    if holder.block.is_unknown || is_chained || (stacks && holder.block == state.block) {
        return true;
    }
    match &state.block.stands_on[..] {
        [] => holder.firm.contains(towards) || (towards == Face::Up && holder.traits().is_post),
        tags => tags.iter().any(|&tag| holder.has(tag)),
    }
}

/// The block at `pos`, or what a piston has there already: its own base as it retracts, or a block that has arrived.
fn standing_at(world: &World, pos: BlockPos) -> &'static State {
    let state = world.get(pos);
    match (state.behaviour() == Behaviour::MovingPiston).then(|| world.block_entity(pos)).flatten() {
        Some(BlockEntity::Moving(moving)) if moving.steps == MovingBlock::STEPS => moving.state,
        Some(BlockEntity::Moving(moving)) if moving.is_source && !moving.is_extending => {
            moving.state.with(EXTENDED, true)
        }
        _ => state,
    }
}

/// The block at `pos`, and its other half if it has one.
pub(in crate::sim) fn whole_block(world: &World, pos: BlockPos) -> Vec<(BlockPos, &'static State)> {
    let state = world.get(pos);
    let mut halves = vec![(pos, state)];
    halves.extend(paired_half(&|at| world.get(at), pos, state).map(|other| (other, world.get(other))));
    halves
}

/// Where the other half of `old` is left on its own, now that `old` is no longer at `pos`.
pub(super) fn orphan(blocks: BlockSource, pos: BlockPos, old: &State) -> Option<BlockPos> {
    let other = paired_half(blocks, pos, old)?;
    let is_adopted = paired_half(blocks, pos, blocks(pos)) == Some(other);
    (!is_adopted).then_some(other)
}

/// Where the other half of `state` at `pos` is, if that half is really there.
fn paired_half(blocks: BlockSource, pos: BlockPos, state: &State) -> Option<BlockPos> {
    let hooks = state.hooks();
    hooks.other_half(pos, state).filter(|&other| hooks.pairs_with(state, blocks(other)))
}
