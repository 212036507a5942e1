//! Turning the view with the mouse, with no button.
//!
//! No terminal can lock the pointer, so movement alone cannot turn the view all the way round. In both kinds of
//! [`MouseLook`], the view keeps turning while the pointer rests at an edge.

use std::time::Duration;

use glam::{BVec2, DVec2};
use ratatui::layout::{Position, Rect};

use super::TICK_SECONDS;
use crate::config::{MouseLook, Settings};

/// The share of the view's width or height, at each edge, in which the pointer turns the view.
const EDGE_SHARE: f64 = 0.08;
const FREE_EDGE_SHARE: f64 = 0.04;
/// The pointer can cross an edge within this time without turning the view, as on its way to the hotbar.
const EDGE_DELAY: Duration = Duration::from_millis(150);
/// Degrees a second that the outermost cells turn, sideways and up or down.
const EDGE_SPEED: DVec2 = DVec2::new(190.0, 100.0);
/// The innermost cells of an edge turn at this share of that speed.
const SLOWEST_SHARE: f64 = 0.25;
/// The most degrees that an edge turns after the pointer last moved. A terminal does not say that the pointer has left
/// its window, and the view must not then spin for ever.
const UNATTENDED_TURN: DVec2 = DVec2::new(360.0, 60.0);
/// Degrees that moving across the whole window turns, in free look.
const WINDOW_DEGREES: f64 = 240.0;
/// The share of a movement that each tick turns by, which smooths over the jump from cell to cell.
const SMOOTHING: f64 = 0.45;

/// Angles are in degrees to the right (x) and upwards (y).
#[derive(Clone, Debug, Default)]
pub struct MouseTurn {
    last: Option<Position>,
    /// Whether the pointer has been away from the edges. One that comes in from outside the window turns nothing.
    has_been_inside: bool,
    /// How hard the pointer pushes at the edges, from -1 to 1 each way.
    push: DVec2,
    push_starts: Duration,
    push_left: DVec2,
    /// Movement that the view has yet to follow.
    pending: DVec2,
}

impl MouseTurn {
    /// Handles the pointer's arrival at a cell of `view`. Returns whether that turns the view.
    pub fn moved(&mut self, at: Position, view: Rect, look: MouseLook, now: Duration) -> bool {
        let from = self.last.replace(at);
        let push = match look {
            MouseLook::Edges => edge_push(at, view, EDGE_SHARE),
            MouseLook::Free => edge_push(at, view, FREE_EDGE_SHARE),
            MouseLook::Off => DVec2::ZERO,
        };
        if let Some(from) = from.filter(|_| look == MouseLook::Free) {
            // A cell is about twice as high as it is wide.
            let cells = |at: Position| DVec2::new(at.x.into(), -2.0 * f64::from(at.y));
            let movement = cells(at) - cells(from);
            // Coming back from an edge does not undo the turn.
            let is_retreat = (movement * self.push).cmplt(DVec2::ZERO) & push.cmpne(DVec2::ZERO);
            self.pending += DVec2::select(is_retreat, DVec2::ZERO, movement) * WINDOW_DEGREES / f64::from(view.width);
        }
        self.has_been_inside |= push == DVec2::ZERO;
        if self.push == DVec2::ZERO {
            self.push_starts = if look == MouseLook::Edges { now + EDGE_DELAY } else { now };
        }
        self.push = if self.has_been_inside { push } else { DVec2::ZERO };
        self.push_left = UNATTENDED_TURN;
        self.push != DVec2::ZERO || self.pending != DVec2::ZERO
    }

    /// Stops the turn at an edge, until the pointer moves again.
    pub fn pause(&mut self) {
        self.push = DVec2::ZERO;
    }

    /// The turn of this tick. `scale` multiplies the player's sensitivity.
    pub fn take(&mut self, settings: &Settings, scale: f64, now: Duration) -> DVec2 {
        let scale = scale * f64::from(settings.sensitivity) / 100.0;
        let followed = if self.pending.length() < 0.1 { self.pending } else { self.pending * SMOOTHING };
        self.pending -= followed;
        let is_pushing = BVec2::splat(now >= self.push_starts);
        let pushed = DVec2::select(is_pushing, self.push * EDGE_SPEED * scale * f64::from(TICK_SECONDS), DVec2::ZERO);
        let pushed = pushed.clamp(-self.push_left, self.push_left);
        self.push_left -= pushed.abs();
        followed * scale + pushed
    }
}

/// How hard a pointer at a cell pushes at the edges, each of which is `share` of the view deep.
fn edge_push(at: Position, view: Rect, share: f64) -> DVec2 {
    let along = |place: u16, size: u16| {
        let depth = (f64::from(size) * share).round().max(1.0);
        let push_at = |cells_from_edge: u16| match f64::from(cells_from_edge) {
            cells if cells >= depth => 0.0,
            cells => 1.0 - (1.0 - SLOWEST_SHARE) * cells / (depth - 1.0).max(1.0),
        };
        push_at(size.saturating_sub(place + 1)) - push_at(place)
    };
    DVec2::new(along(at.x, view.width), -along(at.y, view.height))
}
