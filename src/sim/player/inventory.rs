//! What a player carries and wears.

use crate::content::{Ability, Item, ItemStack, ItemUse, Perk};
use crate::sim::slots::{stow, take};

pub const HOTBAR_SLOTS: usize = 9;
pub const CARRIED_SLOTS: usize = 36;
pub const ARMOR_SLOTS: usize = 4;

/// How much an item deserves a place in the hotbar, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum HotbarRank {
    /// The item does nothing in the hand.
    Material,
    Rubble,
    Handy,
}

impl HotbarRank {
    fn of(item: &Item) -> Self {
        let has_use = item.r#use.is_some_and(|r#use| r#use != ItemUse::Ammunition);
        match item.places {
            _ if item.tool.is_some() || item.food > 0 || has_use => Self::Handy,
            Some(block) if block.is_rubble => Self::Rubble,
            Some(_) => Self::Handy,
            None => Self::Material,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Inventory {
    /// The hotbar comes first.
    pub slots: [Option<ItemStack>; CARRIED_SLOTS],
    /// The armour that is worn, from head to feet.
    pub armor: [Option<ItemStack>; ARMOR_SLOTS],
    /// The hotbar slot in hand.
    pub selected: usize,
}

impl Default for Inventory {
    fn default() -> Self {
        Self { slots: [None; CARRIED_SLOTS], armor: [None; ARMOR_SLOTS], selected: 0 }
    }
}

impl Inventory {
    pub fn held(&self) -> Option<ItemStack> {
        self.slots[self.selected]
    }

    /// Adds a stack to what is carried, and returns what did not fit. With a full hotbar, something handy that is new
    /// to the hotbar takes the place of a material or of rubble there, but never of what is in hand.
    pub fn stow(&mut self, stack: ItemStack) -> Option<ItemStack> {
        let first_empty = self.slots.iter().position(Option::is_none);
        let left = stow(&mut self.slots, stack);
        let is_in_hotbar = self.slots[..HOTBAR_SLOTS].iter().flatten().any(|other| other.item == stack.item);
        if let Some(new) = first_empty.filter(|&slot| self.slots[slot].is_some())
            && !is_in_hotbar
            && HotbarRank::of(stack.item) == HotbarRank::Handy
            && let Some(displaced) = self.least_handy_slot()
        {
            self.slots.swap(new, displaced);
        }
        left
    }

    /// The hotbar slot that can best be given up: the last of those with the lowest rank.
    fn least_handy_slot(&self) -> Option<usize> {
        let others = (0..HOTBAR_SLOTS).rev().filter(|&slot| slot != self.selected);
        let ranked = others.filter_map(|slot| Some((slot, HotbarRank::of(self.slots[slot]?.item))));
        ranked.filter(|&(_, rank)| rank < HotbarRank::Handy).min_by_key(|&(_, rank)| rank).map(|(slot, _)| slot)
    }

    /// All that is carried or worn.
    pub fn stacks(&self) -> impl Iterator<Item = ItemStack> {
        self.slots.iter().chain(&self.armor).flatten().copied()
    }

    /// How many of any of `items` are carried.
    pub fn count(&self, items: &[&'static Item]) -> u32 {
        self.slots
            .iter()
            .flatten()
            .filter(|stack| items.contains(&stack.item))
            .map(|stack| u32::from(stack.count))
            .sum()
    }

    /// Removes and returns up to `count` of any of `items`, from the last slots first, so that the hotbar keeps its own.
    pub fn remove(&mut self, items: &[&'static Item], mut count: u32) -> Vec<ItemStack> {
        let mut removed = Vec::new();
        for slot in self.slots.iter_mut().rev().filter(|slot| slot.is_some_and(|stack| items.contains(&stack.item))) {
            if let Some(taken) = take(slot, count.try_into().unwrap_or(u8::MAX)) {
                count -= u32::from(taken.count);
                removed.push(taken);
            }
        }
        removed
    }

    /// Takes an item in hand, from the hotbar or into it. Returns false if none is carried.
    pub fn hold(&mut self, item: &'static Item) -> bool {
        let Some(slot) = self.slots.iter().position(|slot| slot.is_some_and(|stack| stack.item == item)) else {
            return false;
        };
        if slot < HOTBAR_SLOTS {
            self.selected = slot;
        } else {
            self.selected = self.slots[..HOTBAR_SLOTS].iter().position(Option::is_none).unwrap_or(self.selected);
            self.slots.swap(slot, self.selected);
        }
        true
    }

    /// The amount of a perk that all the worn armour has together.
    pub fn armor_perk(&self, perk: Perk) -> f64 {
        self.armor.iter().flatten().map(|worn| worn.perk(perk)).sum()
    }

    /// The first carried slot whose item gives the ability.
    pub fn slot_with(&self, ability: Ability) -> Option<usize> {
        self.slots.iter().position(|slot| slot.is_some_and(|stack| stack.item.ability == Some(ability)))
    }

    /// Whether anything gives the ability. Armour does so only while it is worn, and other items from any slot.
    pub fn has(&self, ability: Ability) -> bool {
        let gives = |stack: &ItemStack| stack.item.ability == Some(ability);
        self.armor.iter().flatten().any(gives)
            || self.slots.iter().flatten().any(|stack| gives(stack) && stack.item.armor.is_none())
    }

    /// Each point takes 4% off a blow.
    pub fn armor_points(&self) -> u8 {
        let worn = self.armor.iter().flatten().filter_map(|stack| stack.item.armor);
        worn.fold(0u8, |sum, armor| sum.saturating_add(armor.points)).min(20)
    }

    /// Uses up one of what is in hand. If that was the last, more of the same takes its place.
    pub(super) fn spend_held(&mut self) {
        let Some(spent) = take(&mut self.slots[self.selected], 1) else { return };
        if self.held().is_none()
            && let Some(spare) = self.slots.iter().rposition(|slot| slot.is_some_and(|stack| stack.item == spent.item))
        {
            self.slots.swap(self.selected, spare);
        }
    }
}
