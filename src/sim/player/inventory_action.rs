//! What a player does in menus, between ticks.

use super::{HOTBAR_SLOTS, PlayerContext, Slot};
use crate::content::{Goal, Item, Recipe};
use crate::sim::{ContainerId, Counter, Offer, Refusal};
use crate::space::BlockPos;

#[derive(Clone, Debug, PartialEq)]
pub enum InventoryAction {
    /// Takes a hotbar slot in hand.
    Select(usize),
    /// Moves up to `count` items, as many as fit. A whole stack swaps with one that it cannot join.
    Move {
        from: Slot,
        to: Slot,
        count: u8,
    },
    /// Moves a stack to where it most likely belongs: into or out of the `open` container, onto the body, or between the
    /// hotbar and the rest.
    Send {
        from: Slot,
        open: Option<ContainerId>,
    },
    /// Moves all that fits from the container there into the inventory.
    TakeAll(ContainerId),
    /// Moves into the container there the items of which it holds some already. The hotbar keeps its own.
    StoreMatching(ContainerId),
    /// Sorts the chest there, or else what is carried beyond the hotbar.
    Sort(Option<ContainerId>),
    Throw {
        from: Slot,
        count: u8,
    },
    /// In creative, fills a slot with any item.
    Conjure {
        item: &'static Item,
        slot: usize,
    },
    /// Follows a recipe `times` times or not at all, and first crafts the ingredients that are not carried.
    Craft {
        recipe: &'static Recipe,
        times: u32,
    },
    /// Shuts or opens an empty slot of the crafter there.
    ToggleSlot(BlockPos, usize),
    /// The player has left the screen of the block that they opened.
    Close,
    WriteSign(BlockPos, String),
    Respawn,
    /// Takes an offer that a villager or a workstation makes.
    Accept(Counter, Box<Offer>),
    /// Has the HUD follow this goal, or else whichever comes next.
    Follow(Option<&'static Goal>),
}

impl PlayerContext<'_> {
    /// An action that is refused changes nothing.
    pub fn perform(&mut self, action: InventoryAction) -> Result<(), Refusal> {
        match action {
            InventoryAction::Select(slot) => self.player_mut().inventory.selected = slot % HOTBAR_SLOTS,
            InventoryAction::Move { from, to, count } => self.move_items(from, to, count)?,
            InventoryAction::Send { from, open } => self.quick_move(from, open)?,
            InventoryAction::TakeAll(pos) => self.take_all(pos)?,
            InventoryAction::StoreMatching(pos) => self.store_matching(pos)?,
            InventoryAction::Sort(chest) => self.sort_items(chest)?,
            InventoryAction::Throw { from, count } => self.throw(from, count)?,
            InventoryAction::Conjure { item, slot } => self.pick_creative(item, slot)?,
            InventoryAction::Craft { recipe, times } => self.craft_in_steps(recipe, times)?,
            InventoryAction::ToggleSlot(pos, slot) => self.toggle_slot(pos, slot)?,
            InventoryAction::Close => self.close(),
            InventoryAction::WriteSign(pos, text) => self.write_sign(pos, &text)?,
            InventoryAction::Accept(counter, offer) => self.accept(counter, &offer)?,
            InventoryAction::Follow(goal) => self.player_mut().followed = goal.map(|goal| goal.name.clone()),
            InventoryAction::Respawn => self.respawn(),
        }
        self.check_goals(None);
        Ok(())
    }
}
