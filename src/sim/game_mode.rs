//! The ways that a player can take part in a world.

use strum::{Display, EnumString, VariantNames};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum GameMode {
    #[default]
    Survival,
    Creative,
    /// The player flies through blocks, touches nothing, and is noticed by nothing.
    Spectator,
}
