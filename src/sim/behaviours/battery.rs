//! A block that always powers its neighbours, such as a block of redstone.

use crate::content::State;
use crate::sim::blocks::{Hooks, Traits};
use crate::sim::redstone::{Component, MAX_POWER};

pub(super) struct BatteryBlock;

impl Hooks for BatteryBlock {
    fn traits(&self, _: &State) -> Traits {
        Traits { reacts_to_neighbors: true, ..Traits::default() }
    }

    fn component(&self, _: &State, inert: Component) -> Component {
        Component { feeds_comparator_side: true, ..inert.giving(MAX_POWER) }
    }
}
