//! The mouse's buttons in play: telling a click from a hold, and either from a drag.

use std::time::Duration;

use glam::DVec2;
use ratatui::layout::Position;

use crate::term::{MouseAction, MouseButton, MouseEvent};

/// After the left button has been down and still for this long, it counts as held rather than as the start of a drag.
const HOLD_DELAY: Duration = Duration::from_millis(250);
/// The share of a drag that each tick turns by, which smooths over the jump from cell to cell.
const SMOOTHING: f64 = 0.45;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Left {
    #[default]
    Up,
    DownSince(Duration),
    Dragging,
    Holding,
}

#[derive(Clone, Debug, Default)]
pub struct Pointer {
    at: Position,
    left: Left,
    right_is_down: bool,
    /// Columns dragged to the right and upwards that the view has yet to follow. A row counts as two.
    dragged: DVec2,
}

impl Pointer {
    /// Handles a mouse event, and returns whether the event ends a left click: a short press with no drag.
    pub fn input(&mut self, mouse: &MouseEvent, now: Duration) -> bool {
        let from = std::mem::replace(&mut self.at, Position::new(mouse.column, mouse.row));
        match mouse.action {
            MouseAction::Press(MouseButton::Left) => self.left = Left::DownSince(now),
            MouseAction::Press(MouseButton::Right) => self.right_is_down = true,
            MouseAction::Release(MouseButton::Right) => self.right_is_down = false,
            MouseAction::Release(MouseButton::Left) => {
                return matches!(std::mem::take(&mut self.left), Left::DownSince(_));
            }
            // A drag that began in a menu arrives with no press before it.
            MouseAction::Drag(MouseButton::Left) if self.left == Left::Up => self.left = Left::Dragging,
            MouseAction::Drag(_) if from != self.at => {
                let cells = |at: Position| DVec2::new(at.x.into(), -2.0 * f64::from(at.y));
                self.dragged += cells(self.at) - cells(from);
                if let Left::DownSince(_) = self.left {
                    self.left = Left::Dragging;
                }
            }
            _ => {}
        }
        false
    }

    /// Returns whether the left button has just become held.
    pub fn begins_hold(&mut self, now: Duration) -> bool {
        let begins = matches!(self.left, Left::DownSince(since) if now >= since + HOLD_DELAY);
        if begins {
            self.left = Left::Holding;
        }
        begins
    }

    pub fn holds_left(&self) -> bool {
        self.left == Left::Holding
    }

    pub fn holds_right(&self) -> bool {
        self.right_is_down
    }

    /// The columns of drag to follow in this tick.
    pub fn take_drag(&mut self) -> DVec2 {
        let taken = if self.dragged.length() < 0.1 { self.dragged } else { self.dragged * SMOOTHING };
        self.dragged -= taken;
        taken
    }
}
