//! Harm, and where it came from.

use std::fmt;

use glam::DVec3;

use super::{EntityId, PlayerId};
use crate::content::{Block, Tag};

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
    /// The cloud that a dragon has breathed.
    Breath,
    Poison,
    Wither,
    /// The victim fell out of the world.
    Void,
    Command,
}

impl DamageCause {
    pub fn is_fiery(self) -> bool {
        self == Self::Fire || matches!(self, Self::Block(block) if block.has(Tag::Lava))
    }

    /// Whether the damage comes a little at a time, and neither makes its victim reel nor protects them from more.
    pub fn is_gradual(self) -> bool {
        matches!(self, Self::Poison | Self::Wither | Self::Void)
    }

    /// Whether armour softens the damage.
    pub fn is_blow(self) -> bool {
        !matches!(
            self,
            Self::Fall
                | Self::Drowning
                | Self::Hunger
                | Self::Fire
                | Self::Magic
                | Self::Breath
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
            Self::Mob(name) => {
                let article = if name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
                write!(f, "{article} {}", name.replace('_', " "))
            }
            Self::Player(_) => f.write_str("a player"),
            Self::Magic => f.write_str("magic"),
            Self::Breath => f.write_str("dragon's breath"),
            Self::Poison => f.write_str("poison"),
            Self::Wither => f.write_str("withering"),
            Self::Void => f.write_str("the void"),
            Self::Command => f.write_str("a command"),
        }
    }
}

/// What a shield does against an attack. Armour counts for half against any but a light one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Force {
    Light,
    /// A shield stops it, and is then down for a while.
    Heavy,
    Unblockable,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Damage {
    /// The points of health lost, before armour.
    pub amount: u8,
    pub cause: DamageCause,
    /// The victim is knocked away from here.
    pub from: Option<DVec3>,
    /// How far the victim is knocked, beside a plain blow.
    pub knockback: f64,
    pub force: Force,
    /// The victim burns for this long.
    pub fire_seconds: u8,
    pub is_missile: bool,
    /// The mob that dealt the damage.
    pub attacker: Option<EntityId>,
}

impl Damage {
    pub const fn new(amount: u8, cause: DamageCause) -> Self {
        Self {
            amount,
            cause,
            from: None,
            knockback: 1.0,
            force: Force::Light,
            fire_seconds: 0,
            is_missile: false,
            attacker: None,
        }
    }

    pub const fn from_point(amount: u8, cause: DamageCause, from: DVec3) -> Self {
        Self { from: Some(from), ..Self::new(amount, cause) }
    }

    /// A fall costs a point for each whole block past [`SAFE_FALL`].
    #[inline]
    pub(super) fn of_fall(height: f64) -> Self {
        Self::new((height - SAFE_FALL + 0.01) as u8, DamageCause::Fall)
    }
}
