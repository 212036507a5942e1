//! A crust that covers some sides of its space, and needs a firm block behind each.

use crate::content::State;
use crate::content::property::{Connection, DOWN, Property, UP, connection};
use crate::sim::blocks::{BlockContext, Hooks, PlacementSite, Traits};
use crate::space::{BlockPos, Face};
use crate::world::World;

pub(super) struct LichenBlock;

impl Hooks for LichenBlock {
    fn traits(&self, _: &State) -> Traits {
        Traits { reacts_to_neighbors: true, ..Traits::default() }
    }

    fn placed(&self, world: &World, site: PlacementSite, state: &'static State) -> &'static State {
        let mut sides = [site.towards.opposite()].into_iter().chain(Face::ALL);
        sides
            .find(|&side| is_backed(world, site.pos, side))
            .map_or(state, |side| state.with(cover(side), Connection::True))
    }

    fn neighbor_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        let is_covered = |state: &State, side| state.get(cover(side)) == Some(Connection::True);
        let lost =
            Face::ALL.into_iter().filter(|&side| is_covered(state, side) && !is_backed(context.world(), pos, side));
        let left = lost.fold(state, |state, side| state.with(cover(side), Connection::False));
        if left == state || Face::ALL.into_iter().any(|side| is_covered(left, side)) {
            context.set_block(pos, left);
        } else {
            context.break_block(pos);
        }
    }
}

/// The property that says whether a side is covered.
fn cover(side: Face) -> Property<Connection> {
    connection(side).unwrap_or(if side == Face::Up { UP } else { DOWN })
}

fn is_backed(world: &World, pos: BlockPos, side: Face) -> bool {
    let behind = pos.step(side);
    !world.contains(behind) || world.get(behind).firm.contains(side.opposite()) || world.get(behind).block.is_unknown
}
