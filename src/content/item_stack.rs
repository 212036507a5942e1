//! The contents of one slot.

use super::item::Item;
use super::kept::ItemData;

/// The count is at least 1. It is over a full stack only if the stack was imported so, or was
/// saved before a pack lowered that limit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ItemStack {
    pub item: &'static Item,
    pub count: u8,
    /// The number of uses so far, for an item that wears out.
    pub wear: u16,
    pub data: Option<&'static ItemData>,
}

impl ItemStack {
    /// The most items in any stack, however overfull.
    pub const MAX_COUNT: u8 = 127;

    pub const fn new(item: &'static Item, count: u8) -> Self {
        Self { item, count, wear: 0, data: None }
    }

    /// Splits `count` items into as few stacks as hold them.
    pub fn split_up(item: &'static Item, count: u32) -> impl Iterator<Item = Self> {
        let full = u32::from(item.stack);
        (0..count).step_by(item.stack.into()).map(move |taken| Self::new(item, full.min(count - taken) as u8))
    }

    /// The same stack with another count, or `None` for a count of 0.
    pub fn with_count(self, count: u8) -> Option<Self> {
        (count > 0).then_some(Self { count, ..self })
    }

    /// What a shulker box holds.
    pub fn contents(&self) -> &'static [Option<Self>] {
        self.data.map_or(&[], |data| &data.contents)
    }

    pub fn stacks_with(self, other: Self) -> bool {
        self.item == other.item && self.wear == other.wear && self.data == other.data
    }
}

impl std::fmt::Debug for ItemStack {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} {} (wear {})", self.count, self.item.name, self.wear)
    }
}
