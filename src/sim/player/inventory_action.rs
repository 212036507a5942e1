//! What a player does in menus, between ticks.

use super::{HOTBAR_SLOTS, PlayerId, Slot};
use crate::content::{Item, Recipe};
use crate::sim::{Refusal, Sim};
use crate::space::BlockPos;

#[derive(Clone, Debug, PartialEq)]
pub enum InventoryAction {
    /// Takes a hotbar slot in hand.
    Select(usize),
    /// Up to `count` items, as many as fit. A whole stack swaps with one that it cannot join.
    Move {
        from: Slot,
        to: Slot,
        count: u8,
    },
    /// A stack goes where it most likely belongs: into or out of the `open` container, onto the body, or between the
    /// hotbar and the rest.
    Send {
        from: Slot,
        open: Option<BlockPos>,
    },
    /// The chest there, or else what is carried beyond the hotbar.
    Sort(Option<BlockPos>),
    Throw {
        from: Slot,
        count: u8,
    },
    /// In creative, fills a slot with any item.
    Conjure {
        item: &'static Item,
        slot: usize,
    },
    Craft {
        recipe: &'static Recipe,
        times: u32,
    },
    WriteSign(BlockPos, String),
    Respawn,
}

impl Sim {
    /// What is refused changes nothing.
    pub fn perform(&mut self, id: PlayerId, action: InventoryAction) -> Result<(), Refusal> {
        match action {
            InventoryAction::Select(slot) => self.player_mut(id).inventory.selected = slot % HOTBAR_SLOTS,
            InventoryAction::Move { from, to, count } => self.move_items(id, from, to, count)?,
            InventoryAction::Send { from, open } => self.send_items(id, from, open)?,
            InventoryAction::Sort(chest) => self.sort_items(id, chest)?,
            InventoryAction::Throw { from, count } => self.throw(id, from, count)?,
            InventoryAction::Conjure { item, slot } => self.conjure(id, item, slot)?,
            InventoryAction::Craft { recipe, times } => self.craft(id, recipe, times)?,
            InventoryAction::WriteSign(pos, text) => self.write_sign(id, pos, &text)?,
            InventoryAction::Respawn => self.respawn(id),
        }
        self.check_goals(id, None);
        Ok(())
    }
}
