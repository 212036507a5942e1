//! The mouse pointer as a hand in first person: where it points, and which buttons are held.

use std::time::Duration;

use ratatui::layout::Position;

use crate::term::{MouseAction, MouseButton, MouseEvent};

/// After the left button has been down for this long, it goes on to the next block. A click digs just one.
const HOLD_DELAY: Duration = Duration::from_millis(250);

#[derive(Clone, Debug, Default)]
pub struct Pointer {
    /// The cell that is pointed at, or `None` while the keys aim.
    at: Option<Position>,
    /// The cell of a click that no tick has acted on yet. The pointer may have moved on since.
    clicked_at: Option<Position>,
    left_down_since: Option<Duration>,
    is_right_down: bool,
}

impl Pointer {
    pub fn input(&mut self, mouse: &MouseEvent, now: Duration) {
        let at = Position::new(mouse.column, mouse.row);
        match mouse.action {
            MouseAction::Press(MouseButton::Left) => self.left_down_since = Some(now),
            MouseAction::Press(MouseButton::Right) => self.is_right_down = true,
            MouseAction::Release(MouseButton::Left) => self.left_down_since = None,
            MouseAction::Release(MouseButton::Right) => self.is_right_down = false,
            // No button is down, even if its release was lost.
            MouseAction::Move => *self = Self { clicked_at: self.clicked_at, ..Self::default() },
            MouseAction::Press(MouseButton::Middle) | MouseAction::Release(MouseButton::Middle) => {}
            MouseAction::Drag(_) => {}
            MouseAction::WheelUp | MouseAction::WheelDown => return,
        }
        match mouse.action {
            MouseAction::Press(_) => (self.at, self.clicked_at) = (Some(at), Some(at)),
            // The release of a click that closed a menu does not take the aim from the keys.
            MouseAction::Release(_) => {}
            _ => self.at = Some(at),
        }
    }

    /// Gives the aim back to the keys, until the mouse is next used.
    pub fn stop_aiming(&mut self) {
        self.at = None;
    }

    pub fn cell(&self) -> Option<Position> {
        self.at
    }

    /// The cell that this tick aims at.
    pub fn take_aim(&mut self) -> Option<Position> {
        self.clicked_at.take().or(self.at)
    }

    pub fn is_pressed(&self) -> bool {
        self.left_down_since.is_some() || self.is_right_down
    }

    pub fn holds_left(&self, now: Duration) -> bool {
        self.left_down_since.is_some_and(|since| now >= since + HOLD_DELAY)
    }

    pub fn holds_right(&self) -> bool {
        self.is_right_down
    }
}
