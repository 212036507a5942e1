//! Turning a block with the build that it is part of.

use super::state::State;
use crate::space::Face;

impl State {
    /// The same block, turned about the vertical so that what faced north faces `north`.
    pub fn turned(&'static self, north: Face) -> &'static Self {
        Face::COMPASS.into_iter().take_while(|&side| side != north).fold(self, |state, _| state.clockwise())
    }

    fn clockwise(&'static self) -> &'static Self {
        let mut turned = self.facing().map_or(self, |facing| self.with_facing(facing.clockwise()));
        turned = match self.word("axis") {
            Some("x") => turned.with_word("axis", "z"),
            Some("z") => turned.with_word("axis", "x"),
            _ => turned,
        };
        // `ROTATION` counts in sixteenths of a turn.
        turned = turned.with_number("rotation", self.number("rotation").wrapping_add(4) % 16);
        for side in Face::COMPASS {
            turned = self.word(side.name()).map_or(turned, |link| turned.with_word(side.clockwise().name(), link));
        }
        turned
    }
}
