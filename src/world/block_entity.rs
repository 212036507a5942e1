//! What a block holds beyond its state.

use crate::content::{ItemStack, KeptData, State};

pub const CHEST_SLOTS: usize = 27;

#[derive(Clone, Debug, PartialEq)]
pub enum BlockEntity {
    Container(Container),
    /// A chest that nobody has opened: the name of the loot that the chest will turn out to hold.
    Loot(String),
    /// The name of the mob that a spawner makes.
    Spawner(String),
    /// The name of a mob that the generator has left here, and that comes to life once the column is active.
    Dormant(String),
    Furnace(Furnace),
    Sign(Sign),
    /// The strength of a comparator's output.
    Signal(u8),
    /// The times at which a redstone torch went out: bit `n` of `history` stands for `n` game ticks before number `at`.
    Flicker {
        at: u64,
        history: u64,
    },
    Moving(MovingBlock),
    /// What a block had in Minecraft, where the game has no use for any of it: a command, a banner's patterns.
    Kept(KeptData),
    /// The same where there are items among it, or a comparator reads something of it: a lectern, a jukebox.
    KeptWithItems {
        kept: KeptData,
        strength: u8,
        /// The items in `kept`, which the block drops when it is broken. Nothing else takes them out.
        held: Box<[ItemStack]>,
    },
    /// Marks imported leaves whose `distance` is 7 because their file said so. An export works it out for all others.
    ExactState,
}

/// The slots of a chest, a hopper or the like.
#[derive(Clone, Debug, PartialEq)]
pub struct Container {
    pub slots: Box<[Option<ItemStack>]>,
    /// What else the container had in Minecraft, such as a name.
    pub kept: Option<KeptData>,
    /// For a shulker box, what else it had in Minecraft as an item. It has that again once it is picked up.
    pub kept_of_item: Option<KeptData>,
    /// A hopper's place in the order of turns. `None` until it has been set going.
    pub order: Option<u64>,
    /// The game ticks that an imported hopper is to wait before its first turn.
    pub first_wait: u8,
    /// A bit for each slot of a crafter that is to stay empty.
    pub disabled: u16,
    /// How many players have it open, for a trapped chest or a barrel.
    pub viewers: u8,
}

impl Container {
    pub fn empty(slots: usize) -> Self {
        Self::holding(vec![None; slots].into())
    }

    pub fn holding(slots: Box<[Option<ItemStack>]>) -> Self {
        Self { slots, kept: None, kept_of_item: None, order: None, first_wait: 0, disabled: 0, viewers: 0 }
    }

    pub fn is_disabled(&self, slot: usize) -> bool {
        slot < u16::BITS as usize && self.disabled >> slot & 1 == 1
    }
}

/// A block on its way to where this block entity is. The `facing` of the block there is that of the piston.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MovingBlock {
    pub state: &'static State,
    pub is_extending: bool,
    /// The block is the piston's own head as it extends, or the piston itself as it retracts.
    pub is_source: bool,
    /// How many of its [`Self::STEPS`] the block has come.
    pub steps: u8,
}

impl MovingBlock {
    /// A block moves by half its width in each game tick, and is set down in the one after that.
    pub const STEPS: u8 = 2;
}

/// The lines on each side of a sign. What a player writes is one line on the front.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sign {
    pub front: Vec<String>,
    pub back: Vec<String>,
    /// The sign as Minecraft had it, with its colours and commands.
    pub kept: Option<KeptData>,
}

impl Sign {
    /// The most lines on one side.
    pub const LINES: usize = 4;

    pub fn written(text: impl Into<String>) -> Self {
        Self { front: vec![text.into()], ..Self::default() }
    }

    pub fn front_text(&self) -> String {
        run_together(&self.front)
    }

    /// The text of the front, followed by the text of the back.
    pub fn text(&self) -> String {
        run_together(self.front.iter().chain(&self.back))
    }
}

fn run_together<'a>(lines: impl IntoIterator<Item = &'a String>) -> String {
    lines.into_iter().map(|line| line.trim()).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Furnace {
    /// The stacks, by [`Furnace::INPUT`], [`Furnace::FUEL`] and [`Furnace::OUTPUT`].
    pub slots: [Option<ItemStack>; 3],
    /// Ticks until the fire goes out.
    pub fire: u32,
    /// The value of `fire` when the last fuel was lit.
    pub full_fire: u32,
    /// Ticks that the input has cooked for.
    pub cooked: u32,
    /// What else the furnace had in Minecraft.
    pub kept: Option<KeptData>,
}

impl Furnace {
    pub const INPUT: usize = 0;
    pub const FUEL: usize = 1;
    pub const OUTPUT: usize = 2;
    /// The ticks that smelting one item takes.
    pub const COOK_TICKS: u32 = 300;
}

/// What some slots hold, counted in full stacks. An overfull stack counts for more than one.
pub fn full_stacks(slots: &[Option<ItemStack>]) -> f64 {
    slots.iter().flatten().map(|stack| f64::from(stack.count) / f64::from(stack.item.stack)).sum()
}

/// What a comparator reads of a container with `slots` slots, which holds as much as `stacks` full stacks: 0 when the
/// container is empty, and from 1 for one item to 15 when every slot is full.
pub fn fullness_signal(stacks: f64, slots: usize) -> u8 {
    if stacks > 0.0 { 1 + (stacks * 14.0 / slots as f64).min(14.0) as u8 } else { 0 }
}

impl BlockEntity {
    /// A container that holds `slots`.
    pub fn holding(slots: &[Option<ItemStack>]) -> Self {
        Self::Container(Container::holding(slots.into()))
    }

    /// The block's own data from Minecraft, apart from that of its items.
    pub fn kept(&self) -> Option<&KeptData> {
        match self {
            Self::Container(Container { kept, .. })
            | Self::Furnace(Furnace { kept, .. })
            | Self::Sign(Sign { kept, .. }) => kept.as_ref(),
            Self::Kept(kept) | Self::KeptWithItems { kept, .. } => Some(kept),
            Self::Loot(_)
            | Self::Spawner(_)
            | Self::Dormant(_)
            | Self::Signal(_)
            | Self::Flicker { .. }
            | Self::Moving(_)
            | Self::ExactState => None,
        }
    }

    /// The bytes of all data from Minecraft, that of its items included.
    pub fn kept_bytes(&self) -> usize {
        let stacks = self.slots().iter().flatten().flat_map(|stack| stack.contents().iter().flatten().chain([stack]));
        let of_items = stacks.filter_map(|stack| stack.data?.kept.as_ref());
        self.kept().into_iter().chain(of_items).map(|data| data.nbt.len()).sum()
    }

    /// The items that fall out when the block is broken.
    pub fn spilled(&self) -> impl Iterator<Item = ItemStack> {
        let held = if let Self::KeptWithItems { held, .. } = self { &**held } else { &[] };
        self.slots().iter().flatten().chain(held).copied()
    }

    /// The item slots. Empty for a block entity that holds no items.
    pub fn slots(&self) -> &[Option<ItemStack>] {
        match self {
            Self::Container(container) => &container.slots,
            Self::Furnace(furnace) => &furnace.slots,
            Self::Loot(_)
            | Self::Spawner(_)
            | Self::Dormant(_)
            | Self::Sign(_)
            | Self::Signal(_)
            | Self::Flicker { .. }
            | Self::Moving(_)
            | Self::Kept(_)
            | Self::KeptWithItems { .. }
            | Self::ExactState => &[],
        }
    }

    pub fn slots_mut(&mut self) -> &mut [Option<ItemStack>] {
        match self {
            Self::Container(container) => &mut container.slots,
            Self::Furnace(furnace) => &mut furnace.slots,
            Self::Loot(_)
            | Self::Spawner(_)
            | Self::Dormant(_)
            | Self::Sign(_)
            | Self::Signal(_)
            | Self::Flicker { .. }
            | Self::Moving(_)
            | Self::Kept(_)
            | Self::KeptWithItems { .. }
            | Self::ExactState => &mut [],
        }
    }
}
