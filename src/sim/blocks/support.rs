//! Which blocks need another to stay.

use crate::content::{Behaviour, State};
use crate::space::{BlockPos, Face};
use crate::world::World;

pub fn holder(pos: BlockPos, state: &State) -> Option<BlockPos> {
    state.held_towards().map(|towards| pos.step(towards.opposite()))
}

/// Whether `state` would stay at `pos`.
pub fn is_held(world: &World, pos: BlockPos, state: &State) -> bool {
    let Some(towards) = state.held_towards() else { return true };
    let holder = world.get(pos.step(towards.opposite()));
    let is_stacked = state.behaviour() == Behaviour::Stalk || state.word("half") == Some("upper");
    match &state.block.stands_on[..] {
        _ if holder.block.is_unknown => true,
        _ if is_stacked && holder.block == state.block => true,
        [] => holder.firm.contains(towards) || (towards == Face::Up && holder.behaviour() == Behaviour::Fence),
        tags => tags.iter().any(|&tag| holder.has(tag)),
    }
}

/// Where the rest of a door, a bed or an extended piston is.
pub fn other_half(pos: BlockPos, state: &State) -> Option<BlockPos> {
    match state.behaviour() {
        Behaviour::Door if state.word("half") == Some("upper") => Some(pos.below()),
        Behaviour::Door => Some(pos.above()),
        Behaviour::Bed if state.word("part") == Some("head") => Some(pos.step(state.facing()?.opposite())),
        Behaviour::Bed => Some(pos.step(state.facing()?)),
        Behaviour::Piston if state.flag("extended") => Some(pos.step(state.facing()?)),
        Behaviour::PistonHead => Some(pos.step(state.facing()?.opposite())),
        _ => None,
    }
}

/// Whether `other`, which is at the [`other_half`] of `state`, belongs with it.
pub fn is_other_half(state: &State, other: &State) -> bool {
    match (state.behaviour(), other.behaviour()) {
        (Behaviour::Piston, Behaviour::PistonHead) => state.facing() == other.facing(),
        (Behaviour::PistonHead, Behaviour::Piston) => state.facing() == other.facing() && other.flag("extended"),
        (Behaviour::Piston | Behaviour::PistonHead, _) => false,
        _ => state.block == other.block,
    }
}

/// Where the other half of `old` is left on its own, now that `old` is no longer at `pos`.
pub fn orphan(get: impl Fn(BlockPos) -> &'static State, pos: BlockPos, old: &State) -> Option<BlockPos> {
    let other = other_half(pos, old).filter(|&other| is_other_half(old, get(other)))?;
    let is_adopted = other_half(pos, get(pos)) == Some(other) && is_other_half(get(pos), get(other));
    (!is_adopted).then_some(other)
}
