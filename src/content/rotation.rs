//! Turning and mirroring a block with the build that it is part of.

use super::property::{AXIS, Axis, BlockType, HINGE, Hinge, ROTATION, SHAPE, StairsShape, TYPE};
use super::state::State;
use crate::space::{Face, Mirror};

impl State {
    /// The same block, turned about the vertical so that what faced north faces `north`.
    pub fn turned(&'static self, north: Face) -> &'static Self {
        Face::COMPASS.into_iter().take_while(|&side| side != north).fold(self, |state, _| state.clockwise())
    }

    /// The same block as the mirror shows it. Mirroring that again gives this state back.
    pub fn mirrored(&'static self, mirror: Mirror) -> &'static Self {
        let mut mirrored = self.facing().map_or(self, |facing| self.with_facing(mirror.face(facing)));
        // `ROTATION` is 0 for south, and counts clockwise in sixteenths of a turn.
        if let Some(rotation @ 0..16) = self.get(ROTATION) {
            let image_of_south = match mirror {
                Mirror::X => 16,
                Mirror::Z => 24,
            };
            mirrored = mirrored.with(ROTATION, (image_of_south - rotation) % 16);
        }
        let [one, other] = mirror.swapped_faces();
        mirrored.with_sides_swapped(one, other).unwrap_or(mirrored).other_handed()
    }

    /// `None` if the block lacks one of the two connections, or if one cannot take the other's value.
    fn with_sides_swapped(&'static self, one: Face, other: Face) -> Option<&'static Self> {
        let (one, other) = (one.name(), other.name());
        self.with_value_named(one, self.value_named(other)?)?.with_value_named(other, self.value_named(one)?)
    }

    /// Swaps left and right in a door's hinge, the corner of stairs and the half of a double chest.
    fn other_handed(&'static self) -> &'static Self {
        let state = match self.get(HINGE) {
            Some(Hinge::Left) => self.with(HINGE, Hinge::Right),
            Some(Hinge::Right) => self.with(HINGE, Hinge::Left),
            None => self,
        };
        let state = match self.get(SHAPE) {
            Some(StairsShape::InnerLeft) => state.with(SHAPE, StairsShape::InnerRight),
            Some(StairsShape::InnerRight) => state.with(SHAPE, StairsShape::InnerLeft),
            Some(StairsShape::OuterLeft) => state.with(SHAPE, StairsShape::OuterRight),
            Some(StairsShape::OuterRight) => state.with(SHAPE, StairsShape::OuterLeft),
            Some(StairsShape::Straight) | None => state,
        };
        match self.get(TYPE) {
            Some(BlockType::Left) => state.with(TYPE, BlockType::Right),
            Some(BlockType::Right) => state.with(TYPE, BlockType::Left),
            _ => state,
        }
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
