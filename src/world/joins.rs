//! Blocks whose shape follows their neighbours: fences, wire and the corners of stairs.

use super::wiring::{Component, survey};
use crate::content::{Behaviour, State};
use crate::space::{BlockPos, Face};

/// `state` as it should be at `pos`, among the blocks that `get` tells of.
pub fn joined(get: &impl Fn(BlockPos) -> &'static State, pos: BlockPos, state: &'static State) -> &'static State {
    match state.behaviour() {
        Behaviour::Fence => {
            Face::COMPASS.into_iter().fold(state, |state, side| joined_towards(state, side, get(pos.step(side))))
        }
        Behaviour::Stairs => state.with_word("shape", corner(get, pos, state).unwrap_or("straight")),
        Behaviour::Wire => {
            survey(|at| Component::of(get(at)), pos, |_| {}).taken_by(&Component::of(state)).given_to(state)
        }
        _ => state,
    }
}

/// A fence, wall or pane with one side made to suit the block `next` to it. A side that does suit stays as it is.
pub fn joined_towards(state: &'static State, side: Face, next: &State) -> &'static State {
    let is_gate = next.behaviour() == Behaviour::Hatch && next.word("half").is_none();
    let joins = is_gate || next.behaviour() == Behaviour::Fence || next.firm.contains(side.opposite());
    if joins == state.flag(side.name()) || !side.is_horizontal() || next.block.is_unknown {
        return state;
    }
    // Walls have words where fences have flags.
    let words = if joins { ["true", "low"] } else { ["false", "none"] };
    words.into_iter().fold(state, |state, word| state.with_word(side.name(), word))
}

fn corner(get: &impl Fn(BlockPos) -> &'static State, pos: BlockPos, state: &State) -> Option<&'static str> {
    let facing = state.facing()?;
    let stairs_at = |side: Face| {
        let next = get(pos.step(side));
        next.facing().filter(|_| next.behaviour() == Behaviour::Stairs && next.word("half") == state.word("half"))
    };
    let turn_at = |side: Face| stairs_at(side).filter(|other| other.axis() != facing.axis());
    let is_left = |other: Face| other == facing.counterclockwise();
    if let Some(other) = turn_at(facing).filter(|other| stairs_at(other.opposite()) != Some(facing)) {
        return Some(if is_left(other) { "outer_left" } else { "outer_right" });
    }
    let other = turn_at(facing.opposite()).filter(|&other| stairs_at(other) != Some(facing))?;
    Some(if is_left(other) { "inner_left" } else { "inner_right" })
}
