//! The choices that a world is played by.

use strum::{Display, EnumString, VariantNames};

use super::GameMode;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Difficulty {
    Peaceful,
    Easy,
    #[default]
    Normal,
    Hard,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The mode that a new player starts in.
    pub mode: GameMode,
    pub difficulty: Difficulty,
    /// A player who dies keeps what they carry.
    pub keep_inventory: bool,
    /// Mobs appear by themselves.
    pub mob_spawning: bool,
}
