//! Whatever opens over the game and takes its input. Screens are stacked, and only the top one is shown.

mod console;
mod death;
mod help;
mod hosting;
mod inventory;
mod keys;
mod map;
mod menu;
mod players;
mod settings;
mod sign;
mod world_forms;
mod worlds;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

pub use console::Console;
pub use death::Death;
pub use help::Help;
pub use inventory::Inventory;
pub use map::MapScreen;
pub use menu::Menu;
pub use players::Players;
pub use sign::SignEditor;

use super::gesture::Gesture;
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
    /// Pictures cannot be shown: there are no half blocks, or no colours.
    pub plain: bool,
}

impl Context<'_> {
    /// The goal to show, unless goals are turned off.
    pub fn goal(&self) -> Option<&'static Goal> {
        self.scene.status.survival?.goal.filter(|_| self.settings.goals)
    }
}

/// What is shown behind a screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Behind {
    DimmedWorld,
    World,
    WorldAndHud,
    Map(MapViewport),
}

/// What becomes of a screen.
pub enum Step {
    Stay,
    /// Closes it.
    Back,
    /// Closes every screen.
    Resume,
    Open(Box<dyn UiScreen>),
    Replace(Box<dyn UiScreen>),
    /// It stays, and gets the reply.
    Ask(Request),
    /// It closes, and the request is made.
    Finish(Request),
}

impl Step {
    /// `then` if the request worked; otherwise stays and keeps the cause in `error`.
    fn unless_failed(reply: &Reply, error: &mut Option<String>, then: Self) -> Self {
        *error = reply.error().map(str::to_owned);
        if error.is_some() { Self::Stay } else { then }
    }
}

pub trait UiScreen: Send {
    /// Any gesture but Esc.
    fn input(&mut self, gesture: &Gesture, context: &Context) -> Step;

    fn draw(&mut self, buffer: &mut Buffer, context: &Context);

    fn escape(&mut self) -> Step {
        Step::Back
    }

    fn right_click(&mut self, _at: Position, _: &Context) -> Step {
        self.escape()
    }

    fn opening_request(&self) -> Option<Request> {
        None
    }

    /// If this closes the screen, the one below gets the reply too.
    fn reply(&mut self, _: &Reply) -> Step {
        Step::Stay
    }

    fn behind(&self, _window: Rect) -> Behind {
        Behind::DimmedWorld
    }

    /// Whether a solo game stands still meanwhile.
    fn pauses(&self) -> bool {
        true
    }
}
