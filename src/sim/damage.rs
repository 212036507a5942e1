//! Harm, and where it came from.

use std::fmt;

use glam::DVec3;

use super::PlayerId;
use crate::content::Block;

/// A fall of this many blocks does no harm.
const SAFE_FALL: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DamageCause {
    Fall,
    Drowning,
    Hunger,
    /// The victim touched this block, such as lava or a cactus.
    Block(&'static Block),
    Fire,
    Explosion,
    Arrow,
    /// A mob of this name struck the victim.
    Mob(&'static str),
    Player(PlayerId),
    /// A potion of harming, or the like.
    Magic,
    Poison,
    Wither,
    /// The victim fell out of the world.
    Void,
    Command,
}

impl DamageCause {
    /// Whether armour softens the damage.
    pub fn is_blow(self) -> bool {
        !matches!(
            self,
            Self::Fall
                | Self::Drowning
                | Self::Hunger
                | Self::Fire
                | Self::Magic
                | Self::Poison
                | Self::Wither
                | Self::Void
        )
    }
}

/// The text fits after "hurt by" or "killed by".
impl fmt::Display for DamageCause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Fall => f.write_str("a fall"),
            Self::Drowning => f.write_str("lack of air"),
            Self::Hunger => f.write_str("hunger"),
            Self::Block(block) => f.write_str(&block.name.replace('_', " ")),
            Self::Fire => f.write_str("fire"),
            Self::Explosion => f.write_str("an explosion"),
            Self::Arrow => f.write_str("an arrow"),
            Self::Mob(name) => write!(f, "a {}", name.replace('_', " ")),
            Self::Player(_) => f.write_str("a player"),
            Self::Magic => f.write_str("magic"),
            Self::Poison => f.write_str("poison"),
            Self::Wither => f.write_str("withering"),
            Self::Void => f.write_str("the void"),
            Self::Command => f.write_str("a command"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Damage {
    /// The points of health lost, before armour.
    pub amount: u8,
    pub cause: DamageCause,
    /// The victim is knocked away from here.
    pub from: Option<DVec3>,
}

impl Damage {
    pub const fn new(amount: u8, cause: DamageCause) -> Self {
        Self { amount, cause, from: None }
    }

    pub const fn from_point(amount: u8, cause: DamageCause, from: DVec3) -> Self {
        Self { amount, cause, from: Some(from) }
    }

    /// A fall costs a point for each whole block past [`SAFE_FALL`].
    #[inline]
    pub(super) fn of_fall(height: f64) -> Self {
        Self::new((height - SAFE_FALL + 0.01) as u8, DamageCause::Fall)
    }
}
