//! What a block holds beyond its state.

use crate::content::ItemStack;

pub const CHEST_SLOTS: usize = 27;

#[derive(Clone, Debug, PartialEq)]
pub enum BlockEntity {
    Chest(Box<[Option<ItemStack>; CHEST_SLOTS]>),
    /// A chest that nobody has opened: the name of the loot that the chest will turn out to hold.
    Loot(String),
    Furnace(Furnace),
    Sign(Sign),
    /// The strength of a comparator's output.
    Signal(u8),
    /// The times at which a redstone torch went out: bit `n` of `history` stands for `n` redstone ticks before number
    /// `at`.
    Flicker {
        at: u64,
        history: u32,
    },
}

/// The lines on each side of a sign. What a player writes is one line on the front.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sign {
    pub front: Vec<String>,
    pub back: Vec<String>,
}

impl Sign {
    /// The most lines on one side.
    pub const LINES: usize = 4;

    pub fn written(text: impl Into<String>) -> Self {
        Self { front: vec![text.into()], back: Vec::new() }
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
}

impl Furnace {
    pub const INPUT: usize = 0;
    pub const FUEL: usize = 1;
    pub const OUTPUT: usize = 2;
    /// The ticks that smelting one item takes.
    pub const COOK_TICKS: u32 = 300;
}

/// What a comparator reads of a container with `slots` slots, which holds as much as `stacks` full stacks: 0 when the
/// container is empty, and from 1 for one item to 15 when every slot is full.
pub fn fullness_signal(stacks: f64, slots: usize) -> u8 {
    if stacks > 0.0 { 1 + (stacks * 14.0 / slots as f64) as u8 } else { 0 }
}

impl BlockEntity {
    /// The contents, counted in full stacks.
    pub fn full_stacks(&self) -> f64 {
        let shares = self.slots().iter().flatten().map(|stack| f64::from(stack.count) / f64::from(stack.item.stack));
        shares.map(|share| share.min(1.0)).sum()
    }

    /// The item slots. Empty for a block entity that holds no items.
    pub fn slots(&self) -> &[Option<ItemStack>] {
        match self {
            Self::Chest(slots) => &slots[..],
            Self::Furnace(furnace) => &furnace.slots,
            Self::Loot(_) | Self::Sign(_) | Self::Signal(_) | Self::Flicker { .. } => &[],
        }
    }

    pub fn slots_mut(&mut self) -> &mut [Option<ItemStack>] {
        match self {
            Self::Chest(slots) => &mut slots[..],
            Self::Furnace(furnace) => &mut furnace.slots,
            Self::Loot(_) | Self::Sign(_) | Self::Signal(_) | Self::Flicker { .. } => &mut [],
        }
    }
}
