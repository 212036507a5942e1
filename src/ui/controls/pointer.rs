//! The mouse pointer as a hand in first person: where it points, and which buttons are held.

use std::time::Duration;

use ratatui::layout::Position;

use crate::term::{MouseAction, MouseButton, MouseEvent};

/// After the left button has been down for this long, it goes on to the next block. A click digs just one.
const HOLD_DELAY: Duration = Duration::from_millis(250);
/// A pointer that has moved fewer columns or rows than this may only have been nudged, or be where the window opened.
const MIN_TRAVEL: u16 = 2;
/// Such a pointer aims for this long, and only until a key is pressed.
const NUDGE_TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, Default)]
pub struct Pointer {
    /// The cell that is pointed at, or `None` while the keys aim.
    at: Option<Position>,
    /// Where the pointer lay while the keys aimed, or where it was first reported.
    rest: Option<Position>,
    /// When the aim goes back to the keys, if the pointer has not really been used.
    lapses_at: Option<Duration>,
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
            MouseAction::Move => self.let_go(),
            MouseAction::Press(MouseButton::Middle) | MouseAction::Release(MouseButton::Middle) => {}
            MouseAction::Drag(_) => {}
            MouseAction::WheelUp | MouseAction::WheelDown => return,
        }
        match mouse.action {
            MouseAction::Press(_) => {
                self.at = Some(at);
                self.clicked_at = Some(at);
                self.lapses_at = None;
            }
            // The release of a click that closed a menu does not take the aim from the keys.
            MouseAction::Release(_) => {}
            _ => self.move_to(at, now),
        }
    }

    fn move_to(&mut self, at: Position, now: Duration) {
        let rest = *self.rest.get_or_insert(at);
        if at.x.abs_diff(rest.x).max(at.y.abs_diff(rest.y)) >= MIN_TRAVEL {
            self.lapses_at = None;
        } else if self.at.is_none() {
            self.lapses_at = Some(now + NUDGE_TIME);
        }
        self.at = Some(at);
    }

    pub fn let_go(&mut self) {
        self.left_down_since = None;
        self.is_right_down = false;
    }

    /// Gives the aim back to the keys if the pointer has only been nudged.
    pub fn note_key(&mut self) {
        if self.lapses_at.is_some() {
            self.stop_aiming();
        }
    }

    /// Gives the aim back to the keys, until the mouse is next used.
    pub fn stop_aiming(&mut self) {
        self.rest = self.at.take().or(self.rest);
        self.lapses_at = None;
    }

    pub fn cell(&self) -> Option<Position> {
        self.at
    }

    /// The cell that this tick aims at.
    pub fn take_aim(&mut self, now: Duration) -> Option<Position> {
        if self.lapses_at.is_some_and(|lapse| now >= lapse) {
            self.stop_aiming();
        }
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
