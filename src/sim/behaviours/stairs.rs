//! Stairs, which make a corner with other stairs that are at right angles to them.

use crate::content::property::{BlockShape, HALF, SHAPE};
use crate::content::{Behaviour, State};
use crate::sim::blocks::{BlockContext, BlockSource, Hooks, Notify, Traits};
use crate::space::{BlockPos, Face};

pub(super) struct StairsBlock;

impl Hooks for StairsBlock {
    fn traits(&self, _: &State) -> Traits {
        Traits { reacts_to_neighbors: true, never_falls: true, ..Traits::default() }
    }

    fn shaped(&self, blocks: BlockSource, pos: BlockPos, state: &'static State) -> &'static State {
        state.with(SHAPE, corner(blocks, pos, state).unwrap_or(BlockShape::Straight))
    }

    fn neighbor_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        context.change(pos, self.shaped(&|at| context.get(at), pos, state), Notify::SHAPES);
    }

    fn met_at_border(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, side: Face) {
        if side.is_horizontal() && context.get(pos.step(side)).behaviour() == Behaviour::Stairs {
            self.neighbor_changed(context, pos, state);
        }
    }
}

fn corner(blocks: BlockSource, pos: BlockPos, state: &State) -> Option<BlockShape> {
    let facing = state.facing()?;
    let stairs_at = |side: Face| {
        let next = blocks(pos.step(side));
        next.facing().filter(|_| next.behaviour() == Behaviour::Stairs && next.get(HALF) == state.get(HALF))
    };
    let turn_at = |side: Face| stairs_at(side).filter(|other| other.axis() != facing.axis());
    let is_left = |other: Face| other == facing.counterclockwise();
    if let Some(other) = turn_at(facing).filter(|other| stairs_at(other.opposite()) != Some(facing)) {
        return Some(if is_left(other) { BlockShape::OuterLeft } else { BlockShape::OuterRight });
    }
    let other = turn_at(facing.opposite()).filter(|&other| stairs_at(other) != Some(facing))?;
    Some(if is_left(other) { BlockShape::InnerLeft } else { BlockShape::InnerRight })
}
