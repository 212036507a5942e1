//! Moving items into and out of slots, for inventories and containers alike.

use crate::content::{Item, ItemStack};
use crate::sorting::sort_by_key;

/// Tops up the stacks that match, then fills the first empty slot. Returns what did not fit.
pub fn stow(slots: &mut [Option<ItemStack>], stack: ItemStack) -> Option<ItemStack> {
    let left = slots.iter_mut().filter(|slot| slot.is_some()).try_fold(stack, |left, slot| put(slot, left))?;
    slots.iter_mut().try_fold(left, |left, slot| put(slot, left))
}

/// Adds a stack to a slot. Returns what did not fit.
pub fn put(slot: &mut Option<ItemStack>, stack: ItemStack) -> Option<ItemStack> {
    let there = match *slot {
        Some(there) if !there.stacks_with(stack) => return Some(stack),
        there => there.map_or(0, |there| there.count),
    };
    let moved = stack.count.min(stack.item.stack.saturating_sub(there));
    *slot = stack.with_count(there + moved);
    stack.with_count(stack.count - moved)
}

/// Removes and returns up to `count` items.
pub fn take(slot: &mut Option<ItemStack>, count: u8) -> Option<ItemStack> {
    let stack = (*slot)?;
    *slot = stack.with_count(stack.count.saturating_sub(count));
    stack.with_count(count.min(stack.count))
}

/// Wears what is in a slot by one use, and returns the item if that was its last.
pub fn wear(slot: &mut Option<ItemStack>) -> Option<&'static Item> {
    let stack = slot.as_mut().filter(|stack| stack.item.durability > 0)?;
    stack.wear = stack.wear.saturating_add(1);
    slot.take_if(|stack| stack.wear >= stack.item.durability).map(|stack| stack.item)
}

/// Merges the stacks that can be merged, and orders them by name.
pub fn sort(slots: &mut [Option<ItemStack>]) {
    let mut stacks: Vec<ItemStack> = slots.iter_mut().filter_map(Option::take).collect();
    sort_by_key(&mut stacks, |stack| (&stack.item.name, stack.wear));
    let mut filled = 0;
    for stack in stacks {
        // What is left stays whole, even if it is more than a pack now lets a slot hold.
        slots[filled] = slots[..filled].last_mut().map_or(Some(stack), |last| put(last, stack));
        filled += usize::from(slots[filled].is_some());
    }
}
