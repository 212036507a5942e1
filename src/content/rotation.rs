//! Turning a block with the build that it is part of.

use super::property::{AXIS, Axis, ROTATION};
use super::state::State;
use crate::space::Face;

impl State {
    /// The same block, turned about the vertical so that what faced north faces `north`.
    pub fn turned(&'static self, north: Face) -> &'static Self {
        Face::COMPASS.into_iter().take_while(|&side| side != north).fold(self, |state, _| state.clockwise())
    }

    fn clockwise(&'static self) -> &'static Self {
        let mut turned = self.facing().map_or(self, |facing| self.with_facing(facing.clockwise()));
        turned = match self.get(AXIS) {
            Some(Axis::X) => turned.with(AXIS, Axis::Z),
            Some(Axis::Z) => turned.with(AXIS, Axis::X),
            _ => turned,
        };
        // `ROTATION` counts in sixteenths of a turn.
        turned = turned.with(ROTATION, self.amount(ROTATION).wrapping_add(4) % 16);
        // The sides are copied as words, since a pack may give them values that `Connection` lacks.
        for side in Face::COMPASS {
            if let Some(connection) = self.value_named(side.name()) {
                turned = turned.with_value_named(side.clockwise().name(), connection).unwrap_or(turned);
            }
        }
        turned
    }
}
