//! A door, which is two blocks high and opens by hand or by power.

use super::shared::opening;
use crate::content::property::{HALF, HINGE, Half, Hinge, POWERED};
use crate::content::{State, Tag};
use crate::sim::blocks::{BlockContext, Hooks, PlacementSite, UseResult};
use crate::sim::redstone::Component;
use crate::space::BlockPos;
use crate::world::World;

pub(super) struct DoorBlock;

impl Hooks for DoorBlock {
    /// The second of a pair of doors opens the other way.
    fn placed(&self, world: &World, site: PlacementSite, state: &'static State) -> &'static State {
        let on_the_left = world.get(site.pos.step(site.look.compass().counterclockwise()));
        if on_the_left.block == state.block { state.with(HINGE, Hinge::Right) } else { state }
    }

    fn other_half(&self, pos: BlockPos, state: &State) -> Option<BlockPos> {
        Some(if state.get(HALF) == Some(Half::Upper) { pos.below() } else { pos.above() })
    }

    fn component(&self, state: &State, inert: Component) -> Component {
        inert.switched(state.is(POWERED))
    }

    fn power_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        opening::follow_power(context, pos, state);
    }

    fn has_use(&self, state: &State) -> bool {
        !state.has(Tag::Locked)
    }

    fn used(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) -> UseResult {
        opening::toggle(context, pos, state)
    }
}
