//! The kinds of terrain that a world can be created with.

use strum::{Display, EnumString};

use crate::space::Heights;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Terrain {
    #[default]
    Natural,
    Classic,
    Flat,
    Void,
}

impl Terrain {
    pub fn heights(self) -> Heights {
        match self {
            Self::Natural | Self::Void => Heights::ALL,
            Self::Classic | Self::Flat => Heights::FROM_ZERO,
        }
    }

    /// Whether the land is made of biomes, so that packs shape it and mobs belong in it.
    pub fn has_landscape(self) -> bool {
        matches!(self, Self::Natural | Self::Classic)
    }

    /// The version of the generator that makes this terrain in a new world. A world records the version that it was
    /// made with, and keeps that version for ever.
    pub fn generator_version(self) -> u32 {
        match self {
            Self::Classic | Self::Flat => 1,
            Self::Natural | Self::Void => 2,
        }
    }
}
