//! Pausing, by the pause key or when the window loses the focus, and the "Paused" panel.

use ratatui::buffer::Buffer;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::widgets::{panel, text, theme};
use crate::config::{Action, Bindings};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pause {
    #[default]
    Off,
    Manual,
    /// The window lost the focus. The pause ends when the focus returns, or on any key in case the terminal does not
    /// report the return.
    Unfocused,
}

impl Pause {
    pub fn is_on(self) -> bool {
        self != Self::Off
    }

    pub fn toggle(&mut self) {
        *self = if self.is_on() { Self::Off } else { Self::Manual };
    }

    /// Ends the pause, and returns whether there was one.
    pub fn end(&mut self) -> bool {
        std::mem::take(self).is_on()
    }

    pub fn lose_focus(&mut self) {
        if !self.is_on() {
            *self = Self::Unfocused;
        }
    }

    /// Ends a pause that a loss of focus began, and returns whether there was one.
    pub fn regain_focus(&mut self) -> bool {
        *self == Self::Unfocused && self.end()
    }

    /// Draws the "Paused" panel, if the game is paused.
    pub fn draw(self, buffer: &mut Buffer, keys: &Bindings) {
        if self.is_on() {
            let legend = text::legend(&[(text::keys_of(Action::Pause, keys).as_str(), "resume"), ("Esc", "menu")]);
            let area = panel::draw(buffer, "", (24, 1), legend);
            Line::styled("Paused", theme::KEY).centered().render(area, buffer);
        }
    }
}
