//! What mobs have to tell players.

use std::fmt;

use crate::content::{Answer, Item, Species};
use crate::sim::{EventKind, PlayerId};
use crate::space::Face;

/// The warning of an attack that a mob has begun to ready.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Warning {
    pub species: &'static Species,
    /// The words that follow the mob's name.
    pub text: &'static str,
    /// What to do about it, unless the player has been told often enough.
    pub answer: Option<Answer>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum MobEvent {
    Warned(PlayerId, Warning),
    /// The player stands in a harmful cloud.
    InCloud(PlayerId),
    /// The player's shield stopped an attack.
    Blocked(PlayerId),
    /// A heavy attack knocked the player's shield aside.
    GuardBroken(PlayerId),
    /// The item was used up in place of the player's life.
    Saved(PlayerId, &'static Item),
    /// A shell or scales turned the player's blow or arrow.
    Glanced(PlayerId, &'static Species),
    /// A wild animal took a treat from the player, and needs this many more to be tame.
    Treated(PlayerId, &'static Species, u8),
    Tamed(PlayerId, &'static Species),
    /// The player has told a pet to sit, or to follow.
    Commanded {
        player: PlayerId,
        species: &'static Species,
        is_sitting: bool,
    },
    Saddled(PlayerId),
    PetDied(PlayerId, &'static Species),
    BossSlain(&'static Species),
    /// A villager or a guard has come to live in a village.
    Arrived(&'static Species),
    SiegeBegan,
    WaveCame {
        wave: u8,
        from: Face,
    },
    SiegeEnded {
        is_won: bool,
    },
    /// Something appeared, vanished or broke, in a puff of this colour.
    Puffed([u8; 3]),
    /// A shock or a splash spread over the ground, this many blocks each way.
    Shocked {
        rgb: [u8; 3],
        radius: f32,
    },
}

impl From<MobEvent> for EventKind {
    fn from(event: MobEvent) -> Self {
        Self::Mob(event)
    }
}

/// Why a player cannot do something with a mob. It reads as a sentence without its full stop.
#[derive(Clone, Debug, PartialEq)]
pub enum MobRefusal {
    /// The animal is not tame.
    Wild(&'static Species),
    /// The animal belongs to the player of this name.
    Owned(&'static Species, String),
    Unsaddled(&'static Species),
    TooYoung(&'static Species),
    Shorn(&'static Species),
    /// A thrown pearl found no safe ground, and has come back.
    NoLanding,
}

impl fmt::Display for MobRefusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = |species: &Species| species.name.replace('_', " ");
        match self {
            Self::Wild(species) => match species.tamed_with.first() {
                Some(treat) => {
                    write!(f, "The {} is wild. A treat for it: {}", name(species), treat.name.replace('_', " "))
                }
                None => write!(f, "The {} is wild", name(species)),
            },
            Self::Owned(species, owner) => write!(f, "That is {owner}'s {}", name(species)),
            Self::Unsaddled(species) => write!(f, "The {} needs a saddle", name(species)),
            Self::TooYoung(species) => write!(f, "The {} is too young", name(species)),
            Self::Shorn(species) => write!(f, "The {}'s coat has not grown back", name(species)),
            Self::NoLanding => write!(f, "There was no safe ground there, so the pearl came back"),
        }
    }
}
