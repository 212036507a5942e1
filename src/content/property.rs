//! The block properties that the game's code knows, each with the type of its values.
//!
//! A block's definition names its properties in text. Those names and values are matched to these constants once, when
//! content loads, so code reads `state.get(FACING)` and cannot misspell either.

use std::marker::PhantomData;

use strum::{EnumCount, EnumString, IntoStaticStr, VariantArray};

use crate::space::Face;

/// A known property whose values are read and written as `T`.
#[derive(Clone, Copy)]
pub struct Property<T> {
    pub name: PropertyName,
    value: PhantomData<T>,
}

impl<T> Property<T> {
    const fn new(name: PropertyName) -> Self {
        Self { name, value: PhantomData }
    }
}

/// Declares each property's constant, its [`PropertyName`] and how its values are parsed.
macro_rules! properties {
    ($($(#[$doc:meta])* $constant:ident: $value:ty = $name:ident;)*) => {
        /// A known property without its type. Files write it in snake case, as Minecraft does.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, EnumString, IntoStaticStr)]
        #[strum(serialize_all = "snake_case")]
        pub enum PropertyName {
            $($name,)*
        }

        impl PropertyName {
            /// The code of the value that a file writes as `word`, if the property's type has such a value.
            pub(super) fn code_of(self, word: &str) -> Option<u8> {
                match self {
                    $(Self::$name => <$value>::parse(word).map(PropertyValue::code),)*
                }
            }
        }

        $($(#[$doc])* pub const $constant: Property<$value> = Property::new(PropertyName::$name);)*
    };
}

properties! {
    AGE: u8 = Age;
    ATTACHED: bool = Attached;
    AXIS: Axis = Axis;
    BERRIES: bool = Berries;
    BITES: u8 = Bites;
    CANDLES: u8 = Candles;
    CRAFTING: bool = Crafting;
    /// A repeater's delay, in redstone ticks.
    DELAY: u8 = Delay;
    DISARMED: bool = Disarmed;
    /// The steps from leaves to a log, through other leaves: 1 to 6, or 7 for further or not worked out.
    DISTANCE: u8 = Distance;
    DOWN: Connection = Down;
    EAST: Connection = East;
    EGGS: u8 = Eggs;
    ENABLED: bool = Enabled;
    EXTENDED: bool = Extended;
    EYE: bool = Eye;
    FACE: AttachFace = Face;
    FACING: Face = Facing;
    FLOWER_AMOUNT: u8 = FlowerAmount;
    HALF: Half = Half;
    HANGING: bool = Hanging;
    HINGE: Hinge = Hinge;
    /// How full a hive is, from 0 to 5.
    HONEY_LEVEL: u8 = HoneyLevel;
    /// A note block's instrument. Its values are only read by name.
    INSTRUMENT: u8 = Instrument;
    INVERTED: bool = Inverted;
    /// A fluid's level: 0 for a source, 1 to 7 for ever shallower, and 8 when falling.
    LEVEL: u8 = Level;
    LIT: bool = Lit;
    LOCKED: bool = Locked;
    MODE: ComparatorMode = Mode;
    MOISTURE: u8 = Moisture;
    NORTH: Connection = North;
    /// A note block's pitch, in semitones above its lowest.
    NOTE: u8 = Note;
    OPEN: bool = Open;
    ORIENTATION: Orientation = Orientation;
    PART: BedPart = Part;
    PERSISTENT: bool = Persistent;
    PICKLES: u8 = Pickles;
    POWER: u8 = Power;
    POWERED: bool = Powered;
    /// A standing sign's direction, in sixteenths of a turn.
    ROTATION: u8 = Rotation;
    SEGMENT_AMOUNT: u8 = SegmentAmount;
    SHAPE: BlockShape = Shape;
    SOUTH: Connection = South;
    THICKNESS: Thickness = Thickness;
    TRIGGERED: bool = Triggered;
    TYPE: BlockType = Type;
    UP: Connection = Up;
    /// Which way a pointed block points: up or down.
    VERTICAL_DIRECTION: Face = VerticalDirection;
    WATERLOGGED: bool = Waterlogged;
    WEST: Connection = West;
}

/// The property that says how a fence or a wire joins its neighbour on `side`. `None` for up and down.
#[inline]
pub fn connection(side: Face) -> Option<Property<Connection>> {
    match side {
        Face::North => Some(NORTH),
        Face::East => Some(EAST),
        Face::South => Some(SOUTH),
        Face::West => Some(WEST),
        Face::Up | Face::Down => None,
    }
}

/// A type that a known property's values have. Each value has a one-byte code, which is never saved.
pub trait PropertyValue: Copy {
    fn parse(word: &str) -> Option<Self>;

    fn code(self) -> u8;

    /// `code` must have come from [`Self::code`].
    fn from_code(code: u8) -> Self;
}

/// A word that is no number counts as 1, except that `false` and `none` count as 0.
impl PropertyValue for u8 {
    fn parse(word: &str) -> Option<Self> {
        Some(word.parse().unwrap_or(u8::from(word != "false" && word != "none")))
    }

    #[inline]
    fn code(self) -> u8 {
        self
    }

    #[inline]
    fn from_code(code: u8) -> Self {
        code
    }
}

/// Every word is true but for `false`, `none` and `0`.
impl PropertyValue for bool {
    fn parse(word: &str) -> Option<Self> {
        u8::parse(word).map(|number| number != 0)
    }

    #[inline]
    fn code(self) -> u8 {
        self.into()
    }

    #[inline]
    fn from_code(code: u8) -> Self {
        code != 0
    }
}

impl PropertyValue for Face {
    fn parse(word: &str) -> Option<Self> {
        word.parse().ok()
    }

    #[inline]
    fn code(self) -> u8 {
        self.index() as u8
    }

    #[inline]
    fn from_code(code: u8) -> Self {
        Self::ALL[usize::from(code)]
    }
}

/// Declares enums whose variants, in snake case, are the words that files write.
macro_rules! word_enums {
    ($($(#[$doc:meta])* $name:ident { $($variant:ident),* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
        #[strum(serialize_all = "snake_case")]
        pub enum $name {
            $($variant,)*
        }

        impl PropertyValue for $name {
            fn parse(word: &str) -> Option<Self> {
                word.parse().ok()
            }

            #[inline]
            fn code(self) -> u8 {
                self as u8
            }

            #[inline]
            fn from_code(code: u8) -> Self {
                Self::VARIANTS[usize::from(code)]
            }
        }
    )*};
}

word_enums! {
    /// What a lever or a button is fixed to.
    AttachFace { Floor, Wall, Ceiling }
    Axis { X, Y, Z }
    BedPart { Foot, Head }
    /// A slab is `Bottom`, `Top` or `Double`, a piston's head `Normal` or `Sticky`, and a chest `Single`, `Left`
    /// or `Right`.
    BlockType { Bottom, Top, Double, Normal, Sticky, Single, Left, Right }
    ComparatorMode { Compare, Subtract }
    /// A fence's side is `False` or `True`, a wall's `None`, `Low` or `Tall`, and a wire's `None`, `Side` or `Up`.
    Connection { False, True, None, Low, Tall, Side, Up }
    /// Stairs and trapdoors are `Bottom` or `Top`, and the halves of a door or a tall plant `Lower` and `Upper`.
    Half { Bottom, Top, Lower, Upper }
    Hinge { Left, Right }
    Thickness { TipMerge, Tip, Frustum, Middle, Base }
    /// The first five are those of stairs, and the others those of a rail.
    BlockShape {
        Straight, InnerLeft, InnerRight, OuterLeft, OuterRight, NorthSouth, EastWest, AscendingNorth, AscendingEast,
        AscendingSouth, AscendingWest, NorthEast, SouthEast, SouthWest, NorthWest
    }
    /// The way that a crafter's front faces, and then the way that its top does.
    Orientation {
        NorthUp, EastUp, SouthUp, WestUp, UpNorth, UpEast, UpSouth, UpWest, DownNorth, DownEast, DownSouth, DownWest
    }
}

impl Orientation {
    /// The orientation whose front faces `front`. If that is up or down, its top faces `top`.
    pub fn of(front: Face, top: Face) -> Self {
        let place = |side| Face::COMPASS.iter().position(|&known| known == side).unwrap_or(0);
        Self::VARIANTS[match front {
            Face::Up => 4 + place(top),
            Face::Down => 8 + place(top),
            _ => place(front),
        }]
    }

    pub fn front(self) -> Face {
        match self as usize {
            level @ ..4 => Face::COMPASS[level],
            4..8 => Face::Up,
            _ => Face::Down,
        }
    }
}
