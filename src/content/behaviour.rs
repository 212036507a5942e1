//! The names of the block behaviours, and the properties that each needs. Their rules are in `sim/behaviours`.

use serde::Deserialize;

use super::property::{self, PropertyName};

macro_rules! behaviours {
    ($($(#[$attribute:meta])* $name:ident [$($property:ident),*],)*) => {
        /// Which rules of the simulation a block follows. A block's definition gives it in snake case.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Behaviour {
            $($(#[$attribute])* $name,)*
        }

        impl Behaviour {
            /// The properties that the behaviour's rules read or set. A block that lacks one is refused.
            pub(super) fn required_properties(self) -> &'static [PropertyName] {
                match self {
                    $(Self::$name => &[$(property::$property.name),*],)*
                }
            }
        }
    };
}

impl Behaviour {
    /// Whether the block's slots are all alike, and as many as its `slots` says.
    pub fn has_plain_slots(self) -> bool {
        matches!(
            self,
            Self::Chest | Self::TrappedChest | Self::Hopper | Self::Dropper | Self::Dispenser | Self::Crafter
        )
    }
}

behaviours! {
    #[default]
    Inert [],
    Fluid [LEVEL],
    Leaves [PERSISTENT],
    Sapling [],
    Grass [],
    Crop [AGE],
    Farmland [MOISTURE],
    Stalk [],
    TallPlant [HALF],
    Cluster [],
    CaveVine [BERRIES],
    Lichen [DOWN, EAST, NORTH, SOUTH, UP, WEST],
    Dripstone [THICKNESS, VERTICAL_DIRECTION],
    Slab [TYPE],
    Stairs [FACING, HALF, SHAPE],
    Fence [NORTH, EAST, SOUTH, WEST],
    Door [FACING, HALF, HINGE, OPEN, POWERED],
    Hatch [FACING, OPEN, POWERED],
    Bed [FACING, PART],
    Chest [],
    Furnace [LIT],
    Sign [],
    Wire [NORTH, EAST, SOUTH, WEST, POWER],
    RedstoneTorch [LIT],
    Repeater [DELAY, FACING, LOCKED, POWERED],
    Comparator [FACING, MODE, POWERED],
    Lever [FACE, FACING, POWERED],
    Button [FACE, FACING, POWERED],
    Plate [POWERED],
    Lamp [LIT],
    Battery [],
    Target [POWER],
    Piston [EXTENDED, FACING],
    PistonHead [FACING, TYPE],
    Tnt [],
    MovingPiston [FACING, TYPE],
    Observer [FACING, POWERED],
    Hopper [ENABLED, FACING],
    Dropper [FACING, TRIGGERED],
    Dispenser [FACING, TRIGGERED],
    Crafter [CRAFTING, ORIENTATION, TRIGGERED],
    TrappedChest [],
    NoteBlock [INSTRUMENT, NOTE, POWERED],
    Bulb [LIT, POWERED],
    DaylightDetector [INVERTED, POWER],
    WeightedPlate [POWER],
    Tripwire [ATTACHED, POWERED, NORTH, EAST, SOUTH, WEST],
    TripwireHook [ATTACHED, FACING, POWERED],
    Rail [SHAPE],
    PoweredRail [POWERED, SHAPE],
    ActivatorRail [POWERED, SHAPE],
    DetectorRail [POWERED, SHAPE],
    Spawner [],
    NetherPortal [AXIS],
    EndPortal [],
    EndGateway [],
    EndPortalFrame [EYE, FACING],
    Fire [],
    Campfire [LIT],
    Cake [BITES],
    FlowerPot [],
    Beehive [HONEY_LEVEL],
}
