//! A fence, a wall or a pane, which joins its neighbours.

use crate::content::State;
use crate::content::property::{Connection, connection};
use crate::sim::blocks::{BlockContext, BlockSource, Hooks, Notify, Traits};
use crate::space::{BlockPos, Face};

pub(super) struct FenceBlock;

impl Hooks for FenceBlock {
    fn traits(&self, _: &State) -> Traits {
        Traits { reacts_to_neighbors: true, never_falls: true, is_post: true, joins_fences: true, ..Traits::default() }
    }

    fn shaped(&self, blocks: BlockSource, pos: BlockPos, mut state: &'static State) -> &'static State {
        for side in Face::COMPASS {
            state = joined_towards(state, side, blocks(pos.step(side)));
        }
        state
    }

    fn neighbor_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        context.change(pos, self.shaped(&|at| context.get(at), pos, state), Notify::SHAPES);
    }

    /// Only the side that changed is looked at, so the other arms of an imported fence stay as they were built.
    fn shape_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, side: Face) {
        let joined = joined_towards(state, side, context.get(pos.step(side)));
        context.change(pos, joined, Notify::SHAPES);
    }

    fn met_at_border(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, side: Face) {
        if !state.is_connected(side) {
            self.shape_changed(context, pos, state, side);
        }
    }
}

/// The fence with one side made to suit the block `next` to it. A side that suits already stays as it is.
fn joined_towards(fence: &'static State, side: Face, next: &State) -> &'static State {
    let Some(property) = connection(side) else { return fence };
    let joins = next.traits().joins_fences || next.firm.contains(side.opposite());
    if joins == fence.is_connected(side) || next.block.is_unknown {
        return fence;
    }
    // A fence has one value of each pair, and a wall has the other.
    if joins {
        fence.with(property, Connection::True).with(property, Connection::Low)
    } else {
        fence.with(property, Connection::False).with(property, Connection::None)
    }
}
