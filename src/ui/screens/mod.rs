//! The screens that open over the game and take its input. Screens are stacked, and only the top one is shown.

mod advancements;
mod console;
mod container_listing;
mod death;
mod delete_world;
mod ending;
mod file_chooser;
mod help;
mod hosting;
mod inventory;
mod keys;
mod map;
mod menu;
mod new_world;
mod places;
mod players;
mod rename_world;
mod settings;
mod sign;
mod workshop;
mod world_form;
mod world_rules;
mod worlds;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

pub use advancements::AdvancementsScreen;
pub use console::Console;
pub use container_listing::ContainerScreen;
pub use death::DeathScreen;
pub use ending::EndingScreen;
pub use file_chooser::FileChooser;
pub use help::HelpScreen;
pub use inventory::InventoryScreen;
pub use map::MapScreen;
pub use menu::Menu;
pub use places::{PlaceList, SearchScreen};
pub use players::PlayerList;
pub use sign::SignEditor;
pub use workshop::WorkshopScreen;

use super::events::MenuInput;
use super::hud::Messages;
use super::{Reply, Request, Scene};
use crate::config::Settings;
use crate::content::Goal;
use crate::render::map::MapViewport;

/// What a screen can see.
pub struct Context<'a> {
    pub scene: &'a Scene<'a>,
    pub settings: &'a Settings,
    pub messages: &'a Messages,
    pub key_releases: bool,
    /// Whether icons must be drawn as glyphs, because there are no half blocks or no colours.
    pub plain: bool,
}

impl Context<'_> {
    /// The goal to show, unless goals are turned off.
    pub fn goal(&self) -> Option<&'static Goal> {
        if self.settings.goals { self.scene.status.survival?.goal } else { None }
    }
}

/// What is shown behind a screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Background {
    DimmedWorld,
    World,
    WorldAndHud,
    Map(MapViewport),
}

/// What happens to the stack of screens after an input or a reply.
pub enum ScreenChange {
    Stay,
    /// Closes this screen.
    Back,
    /// Closes every screen.
    Resume,
    Open(Box<dyn UiScreen>),
    Replace(Box<dyn UiScreen>),
    /// Makes the request. The screen stays open and gets the reply.
    Ask(Request),
    /// Closes this screen and makes the request.
    Finish(Request),
}

impl ScreenChange {
    /// Returns `then` if the request worked. Otherwise returns `Stay`, and keeps the cause in `error`.
    fn unless_failed(reply: &Reply, error: &mut Option<String>, then: Self) -> Self {
        *error = reply.error().map(str::to_owned);
        if error.is_some() { Self::Stay } else { then }
    }
}

pub trait UiScreen: Send {
    /// Handles any input but Esc.
    fn input(&mut self, input: &MenuInput, context: &Context) -> ScreenChange;

    fn draw(&mut self, buffer: &mut Buffer, context: &Context);

    fn escape(&mut self) -> ScreenChange {
        ScreenChange::Back
    }

    fn right_click(&mut self, _at: Position, _: &Context) -> ScreenChange {
        self.escape()
    }

    fn opening_request(&self) -> Option<Request> {
        None
    }

    /// Handles the reply to a request. If that closes the screen, the screen below gets the reply too.
    fn reply(&mut self, _: &Reply) -> ScreenChange {
        ScreenChange::Stay
    }

    fn background(&self, _window: Rect) -> Background {
        Background::DimmedWorld
    }

    /// Whether a solo game is paused while this screen is open.
    fn pauses(&self) -> bool {
        true
    }
}
