//! Which tool digs a block.

use super::Inventory;
use crate::content::{Item, ItemStack, State, Tool};

/// A tool with no more uses left than this is about to break.
const LAST_USES: u16 = 5;

/// How the tool for a dig is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ToolChoice {
    #[default]
    Held,
    /// The best that is carried, without changing what is in hand.
    Best,
}

/// The stack's tool, if it is of the kind that digs `state` faster.
pub(super) fn tool_for(stack: ItemStack, state: &State) -> Option<Tool> {
    stack.item.tool.filter(|tool| Some(tool.kind) == state.block.tool)
}

/// Whether digging with `tool`, or with a bare hand, gets the block's drops.
pub(super) fn harvests(tool: Option<Tool>, state: &State) -> bool {
    tool.map_or(0, |tool| tool.tier) >= state.block.tier
}

fn is_about_to_break(stack: ItemStack) -> bool {
    stack.item.durability > 0 && stack.item.durability.saturating_sub(stack.wear) <= LAST_USES
}

impl Inventory {
    /// The slot of the best tool for a block, or `None` if a bare hand is best. The best tool gets the drops and is the
    /// fastest. Of equal tools it is the one in hand, and then the most worn.
    ///
    /// A tool that is about to break is passed over, unless it is in hand and nothing else gets the drops.
    pub(super) fn best_tool(&self, state: &State) -> Option<usize> {
        if self.last_resort(state).is_some_and(|(slot, _)| slot == self.selected) {
            return Some(self.selected);
        }
        let sound = self.tools_for(state).filter(|&(_, stack, _)| !is_about_to_break(stack));
        let rank = |&(slot, stack, tool): &(usize, ItemStack, Tool)| {
            (harvests(Some(tool), state), tool.speed, slot == self.selected, stack.wear)
        };
        sound.reduce(|best, other| if rank(&other) > rank(&best) { other } else { best }).map(|(slot, ..)| slot)
    }

    /// A tool that is about to break and its slot, if only such tools get the block's drops. The one in hand comes first.
    pub(super) fn last_resort(&self, state: &State) -> Option<(usize, &'static Item)> {
        let able = || self.tools_for(state).filter(|&(_, _, tool)| harvests(Some(tool), state));
        if harvests(None, state) || able().any(|(_, stack, _)| !is_about_to_break(stack)) {
            return None;
        }
        able().min_by_key(|&(slot, ..)| slot != self.selected).map(|(slot, stack, _)| (slot, stack.item))
    }

    fn tools_for(&self, state: &State) -> impl Iterator<Item = (usize, ItemStack, Tool)> {
        let stacks = self.slots.iter().enumerate().filter_map(|(slot, stack)| Some((slot, (*stack)?)));
        stacks.filter_map(|(slot, stack)| Some((slot, stack, tool_for(stack, state)?)))
    }
}
