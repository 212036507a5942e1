//! Opening and closing the screens over the game.

use std::time::Duration;

use super::screens::{
    ContainerScreen, EndingScreen, InventoryScreen, ScreenChange, SignEditor, UiScreen, WorkshopScreen,
};
use super::{ContainerListing, Reply, Request, Tone, Ui};
use crate::content::Behaviour;
use crate::sim::{ContainerId, Counter, EntityId, joined_chest};
use crate::space::BlockPos;
use crate::world::{BlockEntity, World};

impl Ui {
    /// Handles the reply to a request. A failure goes to the screen that asked or, with no screen open, to the
    /// messages.
    pub fn reply(&mut self, reply: &Reply, now: Duration) {
        self.shown = None;
        if self.screens.is_empty()
            && let Some(cause) = reply.error()
        {
            self.say(cause, Tone::Bad, now);
        }
        while let Some(screen) = self.screens.last_mut() {
            let change = screen.reply(reply);
            let passed_down = matches!(change, ScreenChange::Back);
            self.apply_change(change);
            if !passed_down {
                break;
            }
        }
    }

    /// Opens the screen for a chest, a furnace, a sign or a workstation that the player has used.
    pub fn open_block(&mut self, pos: BlockPos, world: &World) {
        let (state, block_entity) = (world.get(pos), world.block_entity(pos));
        // What an import has left in a brewing stand is to be taken out first.
        let holds_items = block_entity.is_some_and(|entity| entity.slots().iter().any(Option::is_some));
        self.open(match (block_entity, state.behaviour()) {
            _ if state.block.workstation.is_some() && !holds_items => {
                Box::new(WorkshopScreen::new(Counter::Block(pos)))
            }
            (Some(BlockEntity::Sign(sign)), _) => Box::new(SignEditor::new(pos, &sign.front_text())),
            (_, Behaviour::Sign) => Box::new(SignEditor::new(pos, "")),
            (Some(_), _) => {
                let halves = joined_chest(world, pos).map_or(vec![pos], Vec::from);
                Box::new(InventoryScreen::at_container(halves.into_iter().map(ContainerId::Block)))
            }
            (None, _) => Box::new(InventoryScreen::at_table()),
        });
    }

    pub fn open_cart(&mut self, cart: EntityId) {
        self.open(Box::new(InventoryScreen::at_container([ContainerId::Cart(cart)])));
    }

    pub fn open_trades(&mut self, villager: EntityId) {
        self.open(Box::new(WorkshopScreen::new(Counter::Villager(villager))));
    }

    pub fn show_ending(&mut self) {
        self.open(Box::new(EndingScreen));
    }

    pub fn show_container(&mut self, listing: ContainerListing) {
        self.open(Box::new(ContainerScreen::new(listing)));
    }

    pub fn close_screens(&mut self) {
        self.screens.clear();
        self.shown = None;
    }

    pub(super) fn apply_change(&mut self, change: ScreenChange) -> Option<Request> {
        match change {
            ScreenChange::Stay => {}
            ScreenChange::Back => {
                self.screens.pop();
            }
            ScreenChange::Resume => self.screens.clear(),
            ScreenChange::Open(screen) => return self.open(screen),
            ScreenChange::Replace(screen) => {
                self.screens.pop();
                return self.open(screen);
            }
            ScreenChange::Ask(request) => return Some(request),
            ScreenChange::Finish(request) => {
                self.screens.pop();
                return Some(request);
            }
        }
        None
    }

    pub(super) fn open(&mut self, screen: Box<dyn UiScreen>) -> Option<Request> {
        self.shown = None;
        self.controls.release_all();
        let request = screen.opening_request();
        self.screens.push(screen);
        request
    }
}
