//! Turning and mirroring a block with the build that it is part of.
//!
//! Properties are changed as words, so that the blocks of packs and mods turn by the same rules as the game's own.

use super::state::State;
use crate::space::{Face, Symmetry};

/// The properties whose values are made of directions, or of left and right: `ascending_east`, `inner_left`.
const DIRECTED: [&str; 6] = ["facing", "hinge", "orientation", "shape", "side_chain", "type"];

impl State {
    /// The same block, turned about the vertical so that what faced north faces `north`.
    pub fn turned(&'static self, north: Face) -> &'static Self {
        self.transformed(Symmetry::north_to(north))
    }

    /// A property stays as it is if the block has no value for its image.
    pub(super) fn transformed(&'static self, symmetry: Symmetry) -> &'static Self {
        if symmetry == Symmetry::NONE {
            return self;
        }
        self.properties().fold(self, |state, (name, value)| {
            let (name, value) = transformed_property(name, value, symmetry);
            // A rail's two ends have only one order: `north_south`, `south_east`.
            let reversed = || value.rsplit('_').collect::<Vec<_>>().join("_");
            state.with_value_named(name, &value).or_else(|| state.with_value_named(name, &reversed())).unwrap_or(state)
        })
    }
}

/// The name and the value that a property has once its block is turned or mirrored.
pub(super) fn transformed_property<'a>(name: &'a str, value: &'a str, symmetry: Symmetry) -> (&'a str, String) {
    let image = |word: &'a str| match word {
        "left" if symmetry.is_mirrored() => "right",
        "right" if symmetry.is_mirrored() => "left",
        _ => word.parse().map_or(word, |face| symmetry.face(face).name()),
    };
    let is_crosswise = symmetry.quarters() % 2 == 1;
    match (name, value) {
        ("axis", "x") if is_crosswise => (name, "z".to_owned()),
        ("axis", "z") if is_crosswise => (name, "x".to_owned()),
        // `rotation` counts clockwise in sixteenths of a turn.
        ("rotation", _) => match value.parse::<u8>() {
            Ok(rotation @ 0..16) => {
                (name, (symmetry.yaw(f64::from(rotation) * 22.5) / 22.5).rem_euclid(16.0).to_string())
            }
            _ => (name, value.to_owned()),
        },
        _ if DIRECTED.contains(&name) => (name, value.split('_').map(image).collect::<Vec<_>>().join("_")),
        _ => (name.parse().map_or(name, |side| symmetry.face(side).name()), value.to_owned()),
    }
}
