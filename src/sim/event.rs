//! What the simulation reports. Its caller decides how each looks.

use std::fmt;

use glam::DVec3;

use super::{Damage, PlayerId};
use crate::content::{Block, Goal, Item, ItemStack, ToolKind};
use crate::space::BlockPos;
use crate::world::Replaced;

/// Something that happened, and where.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// The middle of the block, player, mob or explosion that the event is about.
    pub at: DVec3,
    pub kind: EventKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum EventKind {
    /// A deed of the player's came to nothing, or will yield nothing.
    Refused(PlayerId, Refusal),
    Collected(PlayerId, ItemStack),
    WornOut(PlayerId, &'static Item),
    /// The player dug or placed. It holds what was there before, with all that fell or changed at once.
    Edited(PlayerId, Replaced),
    /// The player used a chest, a furnace, a crafting table or a sign.
    Opened(PlayerId, BlockPos),
    Hurt(PlayerId, Damage),
    Died(PlayerId),
    /// The player used a bed, and will now come back to life beside it.
    Homed(PlayerId),
    /// The night was slept through.
    Slept,
    /// The player reached the goal that they were being shown.
    Achieved(PlayerId, &'static Goal),
    Exploded,
    MobDied,
    /// A mob is about to explode, because of the player.
    Hissed(PlayerId),
}

/// Why a player cannot do something. It reads as a sentence without its full stop.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    Dead,
    OutOfReach,
    NothingToDig,
    Unbreakable(&'static Block),
    /// The block, or the loot in it, is of a pack that the world does not have.
    Unknown,
    /// Digging goes on, but will yield nothing.
    NeedsTool(&'static Block, ToolKind),
    EmptyHand,
    NoUse(&'static Item),
    NothingToUse(&'static Block),
    Occupied(&'static Block),
    SomeoneThere,
    Unsupported(&'static Item),
    OutsideWorld,
    NotLoaded,
    Blocked(&'static Block),
    LowCeiling,
    Edge,
    NotHungry,
    NotNight,
    NotCreative,
    NotCarried(&'static Item),
    NoAmmunition,
    NoWater,
    NoRecipe(&'static Item),
    NeedsTable,
    NeedsFurnace,
    /// How many more of each ingredient are needed.
    Missing(Vec<(&'static str, u32)>),
    NoRoom,
    /// What was dug lies at the player's feet.
    InventoryFull,
    WrongSlot(&'static Item),
    ContainerGone,
    /// By the animal's name.
    Sated(&'static str),
    Crowded,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Dead => write!(f, "You are dead"),
            Self::OutOfReach => write!(f, "That is out of reach"),
            Self::NothingToDig => write!(f, "There is nothing to dig within reach"),
            Self::Unbreakable(block) => write!(f, "{} cannot be dug", block.label()),
            Self::Unknown => write!(f, "That is of a missing pack, and stays as it is until --pack brings it back"),
            Self::NeedsTool(block, tool) => {
                let material = ["a", "a", "a stone", "an iron", "a diamond"][usize::from(block.tier)];
                write!(f, "{} yields nothing without {material} {tool}", block.label())
            }
            Self::EmptyHand => write!(f, "Your hand is empty"),
            Self::NoUse(item) => write!(f, "{} cannot be used here", item.label()),
            Self::NothingToUse(block) => write!(f, "{} cannot be used", block.label()),
            Self::Occupied(block) | Self::Blocked(block) => write!(f, "{} is in the way", block.label()),
            Self::SomeoneThere => write!(f, "Someone is standing there"),
            Self::Unsupported(item) => write!(f, "{} cannot stand there", item.label()),
            Self::OutsideWorld => write!(f, "That is outside the world"),
            Self::NotLoaded => write!(f, "The land there has not loaded yet"),
            Self::LowCeiling => write!(f, "There is no room overhead"),
            Self::Edge => write!(f, "Sneaking stops at the edge"),
            Self::NotHungry => write!(f, "You are not hungry"),
            Self::NotNight => write!(f, "You can sleep only at night"),
            Self::NotCreative => write!(f, "That needs creative mode"),
            Self::NotCarried(item) => write!(f, "You have no {}", item.name),
            Self::NoAmmunition => write!(f, "You have no arrows"),
            Self::NoWater => write!(f, "Aim at still water within reach"),
            Self::NoRecipe(item) => write!(f, "No recipe makes {}", item.name),
            Self::NeedsTable => write!(f, "That needs a crafting table nearby"),
            Self::NeedsFurnace => write!(f, "That is made in a furnace"),
            Self::Missing(missing) => {
                let each: Vec<String> = missing.iter().map(|(what, count)| format!("{count} more {what}")).collect();
                write!(f, "You need {}", each.join(" and "))
            }
            Self::InventoryFull => write!(f, "Your inventory is full"),
            Self::NoRoom => write!(f, "There is no room for it"),
            Self::WrongSlot(item) => write!(f, "{} does not go there", item.label()),
            Self::Sated(name) => write!(f, "The {} has had enough for now", name.replace('_', " ")),
            Self::Crowded => write!(f, "It is too crowded here for animals to breed"),
            Self::ContainerGone => write!(f, "It is no longer within reach"),
        }
    }
}

impl std::error::Error for Refusal {}
