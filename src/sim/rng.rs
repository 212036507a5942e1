//! The randomness of gameplay.

use std::ops::RangeInclusive;

use glam::DVec3;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::content::{Content, Enchantment, ItemStack, Loot, LootEntry};
use crate::space::BlockPos;

/// A ChaCha stream. Only its raw output is used, as nothing else is stable across versions of `rand`.
#[derive(Clone, Debug, PartialEq)]
pub struct GameRng(ChaCha8Rng);

impl GameRng {
    /// The stream of the world's `seed`, after `rolls` rolls.
    pub fn new(seed: i64, rolls: u64) -> Self {
        // Every saved world depends on this text, so it must not change.
        let mut key = *b"        tuxel's dice of gameplay";
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut stream = ChaCha8Rng::from_seed(key);
        stream.set_word_pos(rolls.into());
        Self(stream)
    }

    /// A stream of the same world that belongs to one block, and does not depend on what has been rolled.
    pub fn of_block(&self, pos: BlockPos) -> Self {
        let mut key = self.0.get_seed();
        key[8..20].copy_from_slice([pos.x, pos.y, pos.z].map(i32::to_le_bytes).as_flattened());
        Self(ChaCha8Rng::from_seed(key))
    }

    pub fn rolls(&self) -> u64 {
        self.0.get_word_pos() as u64
    }

    pub fn roll(&mut self) -> u32 {
        self.0.next_u32()
    }

    pub fn within(&mut self, range: RangeInclusive<u32>) -> u32 {
        let span = u64::from(range.end() - range.start()) + 1;
        range.start() + ((u64::from(self.roll()) * span) >> 32) as u32
    }

    /// An index into a list of `length` things. The list must not be empty.
    pub fn index(&mut self, length: usize) -> usize {
        self.within(0..=length as u32 - 1) as usize
    }

    /// A number that is at least 0 and below 1.
    pub fn fraction(&mut self) -> f64 {
        f64::from(self.roll()) / (1u64 << 32) as f64
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.fraction() < probability
    }

    /// A vector whose coordinates are each from -1 to 1.
    pub fn scatter(&mut self) -> DVec3 {
        DVec3::new(self.fraction(), self.fraction(), self.fraction()) * 2.0 - 1.0
    }

    /// Rolls a table of a chest or of fishing, whose items may be enchanted. A book takes any enchantment.
    pub fn treasure(&mut self, table: &Loot, content: &Content) -> Vec<ItemStack> {
        let mut stacks = Vec::new();
        for drop in &table.drops {
            for stack in self.loot([drop]) {
                let suits = |one: &&Enchantment| drop.item.durability == 0 || stack.takes(one);
                let choices: Vec<_> =
                    if drop.enchant > 0 { content.enchantments().iter().filter(suits).collect() } else { Vec::new() };
                stacks.push(match choices.len() {
                    0 => stack,
                    count => {
                        let enchantment = choices[self.index(count)];
                        let highest = u32::from(drop.enchant.min(enchantment.max_level));
                        stack.enchanted(enchantment, self.within(highest.div_ceil(2)..=highest) as u8)
                    }
                });
            }
        }
        stacks
    }

    pub fn loot<'a>(&mut self, drops: impl IntoIterator<Item = &'a LootEntry>) -> Vec<ItemStack> {
        let mut stacks = Vec::new();
        for drop in drops {
            if self.chance(drop.chance) {
                let count = self.within(u32::from(*drop.count.start())..=u32::from(*drop.count.end()));
                stacks.extend(ItemStack::split_up(drop.item, count));
            }
        }
        stacks
    }
}
