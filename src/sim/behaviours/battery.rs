//! A block that always powers its neighbours, such as a block of redstone.

use crate::content::State;
use crate::sim::blocks::{Hooks, Traits};
use crate::sim::redstone::{Component, MAX_POWER};
use crate::space::FaceSet;

pub(super) struct BatteryBlock;

impl Hooks for BatteryBlock {
    fn traits(&self, _: &State) -> Traits {
        Traits { reacts_to_neighbors: true, ..Traits::default() }
    }

    fn component(&self, _: &State, inert: Component) -> Component {
        Component { is_on: true, level: MAX_POWER, weak: FaceSet::ALL, feeds_comparator_side: true, ..inert }
    }
}
