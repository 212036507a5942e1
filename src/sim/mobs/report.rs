//! What mobs have to tell players.

use std::fmt;

use crate::sim::PlayerId;

#[derive(Clone, Debug, PartialEq)]
pub enum MobEvent {
    /// A mob is readying an attack on the player, which these words warn of.
    Warned(PlayerId, &'static str),
}

/// Why a player cannot do something with a mob. It reads as a sentence without its full stop.
#[derive(Clone, Debug, PartialEq)]
pub enum MobRefusal {
    /// The animal of this name is not tame.
    Wild(&'static str),
}

impl fmt::Display for MobRefusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Wild(name) => write!(f, "The {} is not tame", name.replace('_', " ")),
        }
    }
}
