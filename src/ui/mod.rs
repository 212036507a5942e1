//! Everything that a player presses and reads: the controls, the HUD, the menus and the console line.
//!
//! The interface reads no clock and changes nothing outside itself. Times are passed in, measured from any fixed start.
//! What the player does comes out as an [`Intent`] for each tick, and as a [`Request`] for the caller to carry out.

mod bearing;
pub mod controls;
mod editing;
pub mod events;
mod hud;
mod input;
mod journey;
mod map_markers;
mod pause;
mod play_input;
mod request;
mod scene;
mod screen_stack;
mod screens;
mod status;
mod viewing;
pub mod viewport;
pub mod widgets;
mod window;

use std::collections::BTreeSet;
use std::time::Duration;

use glam::DVec3;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

pub use bearing::Bearing;
pub use editing::{Edit, Editing};
pub use hud::Tone;
pub use journey::{BossStatus, Countdown, JourneyStatus};
pub use pause::Pause;
pub use request::{
    FolderEntry, FolderListing, HostingOptions, HostingState, JoinInstructions, MachineKey, NewWorldOptions, Reply,
    Request, WorldEntry,
};
pub use scene::Scene;
pub use status::{Clock, PROGRESS_STEPS, ProbeTrace, Status, SurvivalStatus};
pub use viewing::{ContainerListing, ListedPlace, ListedPlaces, ListedStack, ViewerLists};
pub use window::{SMALLEST_WINDOW, dim, draw_too_small};

use crate::config::{Change, Settings, ViewMode};
use crate::content::Item;
use crate::render::map::MapViewport;
use crate::screen::{Colors, Glyphs, Mode};
use crate::sim::Intent;
use crate::sound::CaptionLine;
use crate::term::{Key, MouseReports};
use controls::Controls;
use hud::{Halt, Hints, Messages};
use screens::{Background, Context, DeathScreen, UiScreen};
use widgets::text;
use window::is_too_small;

/// What the caller draws under the interface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Backdrop {
    Nothing,
    World { view: ViewMode, minimap: Option<MapViewport> },
    Map(MapViewport),
}

/// One player's interface.
pub struct Ui {
    settings: Settings,
    controls: Controls,
    screens: Vec<Box<dyn UiScreen>>,
    pause: Pause,
    messages: Messages,
    captions: Vec<CaptionLine>,
    hints: Hints,
    halt: Option<Halt>,
    /// The lines that the console can recall, oldest first.
    history: Vec<String>,
    /// Whether the terminal reports the releases of keys.
    key_releases: bool,
    /// Whether the player was dead in the last tick.
    is_dead: bool,
    /// The item that was in hand in the last tick.
    held: Option<&'static Item>,
    /// The key that may have opened the top screen, until another is pressed.
    last_opener: Option<Key>,
    /// The window's area when the interface was last drawn.
    window: Rect,
    /// See [`Context::plain`].
    plain: bool,
    /// The part of the HUD that opens the menu, as it was last drawn.
    menu_button: Rect,
    /// The status that was last drawn, or `None` if anything else has changed since.
    shown: Option<Status>,
}

impl Ui {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            controls: Controls::default(),
            screens: Vec::new(),
            pause: Pause::Off,
            messages: Messages::default(),
            captions: Vec::new(),
            hints: Hints::default(),
            halt: None,
            history: Vec::new(),
            key_releases: false,
            is_dead: false,
            held: None,
            last_opener: None,
            window: Rect::new(0, 0, 80, 24),
            plain: false,
            menu_button: Rect::ZERO,
            shown: None,
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Applies a change of settings that did not come from the player's input.
    pub fn configure(&mut self, change: &Change) {
        self.settings.apply(change);
        self.shown = None;
    }

    pub fn has_screen(&self) -> bool {
        !self.screens.is_empty()
    }

    /// Whether the game should be paused, if this is its only player.
    pub fn pauses(&self) -> bool {
        self.pause.is_on() || self.screens.iter().any(|screen| screen.pauses()) || is_too_small(self.window)
    }

    pub fn mouse_reports(&self) -> MouseReports {
        if !self.settings.mouse {
            MouseReports::Off
        } else if self.screens.is_empty() && self.settings.view == ViewMode::TopDown {
            MouseReports::Drag
        } else {
            MouseReports::Motion
        }
    }

    /// The cell at which the pointer aims in first person, or `None` if the aim is at the middle of the view.
    pub fn pointed_cell(&self) -> Option<Position> {
        self.controls.pointed_cell(&self.settings)
    }

    /// Ends any walk that goes on with no key held, and shows why the game has stopped the player at `position`.
    pub fn halt(&mut self, reason: String, position: DVec3, now: Duration) {
        if self.controls.is_auto_walking() || self.halt.as_ref().is_none_or(|shown| shown.reason != reason) {
            self.shown = None;
        }
        self.controls.stop_walking(now);
        self.halt = Some(Halt::new(reason, position, now));
    }

    /// The key hints that the player has no more need of, by names that can be saved.
    pub fn used_hints(&self) -> &BTreeSet<String> {
        &self.hints.used
    }

    pub fn note_used_hints(&mut self, names: &BTreeSet<String>) {
        self.hints.used.extend(names.iter().cloned());
    }

    /// Adds to the messages, which the console keeps.
    pub fn say(&mut self, text: &str, tone: Tone, now: Duration) {
        self.messages.say(text, tone, now);
        self.shown = None;
    }

    /// Shows a toast in place of the last toast.
    pub fn show_toast(&mut self, text: &str, tone: Tone, now: Duration) {
        if self.messages.show_toast(text, tone, now) {
            self.shown = None;
        }
    }

    pub fn clear_toast(&mut self) {
        self.messages.clear_toast();
        self.shown = None;
    }

    /// Shows these captions in place of the last ones, oldest first.
    pub fn show_captions(&mut self, lines: Vec<CaptionLine>) {
        if self.captions != lines {
            self.captions = lines;
            self.shown = None;
        }
    }

    /// What the player means to do in the tick that is due at `now`.
    pub fn tick(&mut self, scene: &Scene, now: Duration) -> Intent {
        // Messages do not expire during a pause. An open screen is always redrawn, since what it shows may change with
        // the world.
        if (!self.pauses() && self.messages.expire(now)) || !self.screens.is_empty() {
            self.shown = None;
        }
        if self.halt.take_if(|halt| halt.is_over(scene.position(), now)).is_some() {
            self.shown = None;
        }
        let was_dead = std::mem::replace(&mut self.is_dead, scene.player.is_dead());
        if was_dead != self.is_dead || (self.is_dead && self.screens.is_empty()) {
            self.close_screens();
            if self.is_dead {
                self.open(Box::<DeathScreen>::default());
            }
        }
        self.explain_held_item(scene, now);
        // A pause ends when another player joins, since the world then runs.
        let is_unpaused = !scene.is_solo && self.pause.end();
        let shows_others = self.settings.minimap && !scene.is_solo;
        if is_unpaused || shows_others {
            self.shown = None;
        }
        self.controls.tick(scene, &self.settings, now)
    }

    /// Says how an item is used as the player takes it in hand, if the item has a text and hints are on.
    fn explain_held_item(&mut self, scene: &Scene, now: Duration) {
        let held = scene.player.inventory.held().map(|stack| stack.item);
        let is_new = std::mem::replace(&mut self.held, held) != held;
        if let Some(item) = held.filter(|item| is_new && self.settings.hints && !item.text.is_empty()) {
            self.show_toast(&text::with_keys(&item.text, &self.settings.keys), Tone::Plain, now);
        }
    }

    /// Has the interface drawn again, because something in the scene that is no part of the status has changed.
    pub fn redraw(&mut self) {
        self.shown = None;
    }

    /// Whether [`Self::draw`] would draw anything other than it last did.
    pub fn is_stale(&self, status: &Status) -> bool {
        self.shown.as_ref() != Some(status)
    }

    pub fn backdrop(&self, window: Rect, scene: &Scene) -> Backdrop {
        if is_too_small(window) {
            return Backdrop::Nothing;
        }
        let view = self.settings.view;
        match self.background(window) {
            Background::Map(map) => Backdrop::Map(map),
            Background::WorldAndHud => {
                Backdrop::World { view, minimap: hud::minimap::viewport(window, scene, &self.settings) }
            }
            Background::World | Background::DimmedWorld => Backdrop::World { view, minimap: None },
        }
    }

    /// Draws over the backdrop. `buffer` starts at the window's corner.
    pub fn draw(&mut self, buffer: &mut Buffer, scene: &Scene, mode: Mode) {
        self.window = buffer.area;
        self.shown = Some(scene.status.clone());
        if is_too_small(buffer.area) {
            return draw_too_small(buffer, SMALLEST_WINDOW);
        }
        let background = self.background(buffer.area);
        self.plain = mode.glyphs == Glyphs::Ascii || mode.colors == Colors::None;
        let Self { settings, messages, screens, .. } = self;
        let context = Context { scene, settings, messages, key_releases: self.key_releases, plain: self.plain };
        match background {
            Background::WorldAndHud => {
                self.menu_button = hud::draw(buffer, &context, &self.controls, self.halt.as_ref())
            }
            Background::DimmedWorld => dim(buffer),
            Background::World | Background::Map(_) => {}
        }
        if let Some(screen) = screens.last_mut() {
            return screen.draw(buffer, &context);
        }
        hud::draw_messages(buffer, &context, &self.hints, &self.captions);
        self.pause.draw(buffer, &settings.keys);
    }

    fn background(&self, window: Rect) -> Background {
        self.screens.last().map_or(Background::WorldAndHud, |screen| screen.background(window))
    }
}
