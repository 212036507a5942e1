//! Why a player cannot do something.

use std::fmt;

use super::MobRefusal;
use crate::content::{Block, Item, Station, ToolKind};

/// A refusal reads as a sentence without its full stop.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    Dead,
    Spectating,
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
    /// The item is an imported container, which may have contents that placing it would lose.
    HoldsData(&'static Item),
    OutsideWorld,
    NotLoaded,
    Blocked(&'static Block),
    LowCeiling,
    Edge,
    /// Going on would be a fall of this many blocks.
    Drop(u32),
    /// Going on would touch this block, such as lava.
    Harmful(&'static Block),
    LavaBehind,
    /// Only this tool gets the block's drops, and it has few uses left.
    AboutToBreak(&'static Item),
    NotHungry,
    NotNight,
    NoNights,
    NotCreative,
    NotCarried(&'static Item),
    NoAmmunition,
    NoWater,
    NoRail,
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
    /// The animal of this name has been fed too lately to breed.
    Sated(&'static str),
    Crowded,
    Mob(MobRefusal),
    /// An offer cannot be taken, for this reason.
    Declined(String),
    NeedsStation(Station),
    InPortal,
    RecallBroken,
    FrameFull,
    NoStronghold,
    OnlyInOverworld,
    NoBite,
    NoWaterAhead,
    NothingToHook,
    NotGliding,
    NoWall,
    NoPortalHere,
    FrameUnfinished,
    NoPlaceForFire,
    WouldBoil,
}

impl Refusal {
    /// Why a recipe of this station cannot be followed by crafting.
    pub(super) fn not_crafted(station: Station) -> Self {
        if station == Station::Furnace { Self::NeedsFurnace } else { Self::NeedsStation(station) }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Dead => write!(f, "You are dead"),
            Self::Spectating => write!(f, "A spectator can only look"),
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
            Self::HoldsData(item) => write!(f, "This {} would lose what it had in Minecraft", item.label()),
            Self::OutsideWorld => write!(f, "That is outside the world"),
            Self::NotLoaded => write!(f, "The land there has not loaded yet"),
            Self::LowCeiling => write!(f, "There is no room overhead"),
            Self::Edge => write!(f, "Sneaking stops at the edge"),
            Self::Drop(blocks) => write!(f, "That way is a drop of {blocks} blocks"),
            Self::Harmful(block) => write!(f, "That way is {}", block.label().to_lowercase()),
            Self::LavaBehind => write!(f, "There is lava behind that block"),
            Self::AboutToBreak(tool) => write!(f, "Your {} is about to break: hold it and tap to use it", tool.label()),
            Self::NotHungry => write!(f, "You are not hungry"),
            Self::NotNight => write!(f, "You can sleep only at night"),
            Self::NoNights => write!(f, "There is no night to sleep through in this dimension"),
            Self::NotCreative => write!(f, "That needs creative mode"),
            Self::NotCarried(item) => write!(f, "You have no {}", item.name),
            Self::NoAmmunition => write!(f, "You have no arrows"),
            Self::NoWater => write!(f, "Aim at still water within reach"),
            Self::NoRail => write!(f, "Aim at a rail within reach"),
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
            Self::Declined(reason) => f.write_str(reason),
            Self::NeedsStation(station) => write!(f, "That is made at {}", station.label()),
            Self::InPortal => write!(f, "You are in a portal"),
            Self::RecallBroken => write!(f, "The stone needs you to hold it and stand still, unhurt"),
            Self::FrameFull => write!(f, "That frame has its eye"),
            Self::NoStronghold => {
                write!(f, "This land has no stronghold: use eyes on a ring of 12 obsidian around 3 by 3")
            }
            Self::OnlyInOverworld => write!(f, "The eye finds its way only in the overworld"),
            Self::NoBite => write!(f, "Nothing had bitten yet"),
            Self::NoWaterAhead => write!(f, "Face open water to cast"),
            Self::NothingToHook => write!(f, "There is no block for the hook within 32 blocks"),
            Self::NotGliding => write!(f, "A rocket is for gliding with wings"),
            Self::WouldBoil => write!(f, "Water would boil away in the Nether"),
            Self::NoWall => write!(f, "Aim at a free wall within reach"),
            Self::NoPortalHere => write!(f, "No portal lights in the End"),
            Self::FrameUnfinished => write!(f, "A frame needs an opening at least 2 wide and 3 high, closed all round"),
            Self::NoPlaceForFire => write!(f, "A fire needs firm ground"),
            Self::Mob(refusal) => refusal.fmt(f),
            Self::ContainerGone => write!(f, "It is no longer within reach"),
        }
    }
}

impl std::error::Error for Refusal {}
