//! The interface between the loop and a game.

use std::collections::BTreeMap;
use std::time::Instant;

use anyhow::Result;

use crate::screen::{Choice, Colors, Frame, Glyphs, Redraw};
use crate::term::{Capabilities, MouseReports, TermEvent};

/// Identifies one seat for as long as the loop runs. No id is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SeatId(pub u64);

/// Who takes a seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Occupant {
    /// Whoever started the program, at its own terminal.
    Local,
    /// Someone connected from elsewhere, by name.
    Remote(String),
}

/// How a seat wants to be shown. The loop reads them for every frame, so a change takes effect at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preferences {
    pub glyphs: Choice<Glyphs>,
    pub colors: Choice<Colors>,
    /// The most frames a second.
    pub fps: u32,
    pub mouse: MouseReports,
}

impl Default for Preferences {
    fn default() -> Preferences {
        Preferences { glyphs: Choice::Auto, colors: Choice::Auto, fps: 60, mouse: MouseReports::Drag }
    }
}

/// Where a frame lies between two ticks, and whether it starts blank.
#[derive(Clone, Copy, Debug)]
pub struct FrameTime {
    /// How far to interpolate from the tick before last (0) to the last (1). It is 1 while idle.
    pub fraction: f32,
    /// The frame is new and blank (the first, or after a change of size or mode): all of it must be drawn.
    pub blank: bool,
}

/// Whether game time passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopActivity {
    Running,
    /// Time passes, but nothing on any screen moves fast. Ticks are run this many at a time, since waking costs more than
    /// they do. Input still wakes the loop at once.
    Batched {
        ticks: u32,
    },
    /// No ticks. The loop sleeps until input, a signal or `wake`; then it polls and draws once.
    Idle {
        wake: Option<Instant>,
    },
}

impl LoopActivity {
    pub fn has_ticks(self) -> bool {
        !matches!(self, Self::Idle { .. })
    }

    /// The activity of a loop that serves two screens. It is idle only if both are, and then until the earlier wake.
    pub(super) fn combine(self, other: Self) -> Self {
        match (self, other) {
            (Self::Idle { wake: one }, Self::Idle { wake: other }) => {
                Self::Idle { wake: [one, other].into_iter().flatten().min() }
            }
            _ => Self::Running,
        }
    }
}

/// Something that a screen asks the loop to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LoopRequest {
    Bell(SeatId),
    /// Stops the process until `fg`. The loop ignores this for a remote seat.
    Suspend(SeatId),
    /// Ends this seat. The loop ends with the local one.
    Quit(SeatId),
    /// Disconnects this seat, and tells its occupant why.
    Kick(SeatId, String),
}

/// What an input event does to its seat's stack of screens.
pub enum Transition {
    Stay,
    /// Covers the screen with another, for this seat only.
    Push(Box<dyn Screen>),
    /// Closes the screen. Popping the last screen ends the seat.
    Pop,
    /// Closes the screen and gives the same event to the one below. Ctrl+C uses it, so that a world is saved first.
    PopAndForward,
}

/// Does what [`Screen::draw`] does, once, for one seat and on any thread.
pub type DrawJob<'a> = Box<dyn FnOnce(&mut Frame, FrameTime) -> Redraw + Send + 'a>;

/// A game that takes a seat's whole terminal: the sandbox, or a session of the arcade. The root screen of
/// [`ScreenStacks`](super::ScreenStacks) serves every seat, and a pushed screen serves one.
///
/// Each pass of the loop calls `input` for what has arrived, `poll`, `tick` as often as is due, `next_request` until
/// there is none, and `draw` for each seat whose frame is due. Everything but the draw jobs runs on the loop's thread.
pub trait Screen {
    /// Adds a seat. An error from the root turns the seat away, and is shown to its occupant. An error from a screen
    /// that is being pushed leaves the stack as it was.
    fn join(&mut self, seat: SeatId, occupant: &Occupant) -> Result<()>;

    /// Removes a seat. It is called once for each seat that joined, however that ends, and before `finish`.
    fn leave(&mut self, seat: SeatId);

    /// Handles an event of a seat that has this screen on top. Ctrl+C and Ctrl+Z arrive as keys.
    fn input(&mut self, seat: SeatId, event: &TermEvent, terminal: &Capabilities, now: Instant) -> Transition;

    /// Does the work that goes on even while paused, such as taking in chunks. An error ends the loop.
    fn poll(&mut self, now: Instant) -> Result<LoopActivity>;

    /// Advances by one [`TICK`](crate::timing::TICK). `now` is when the tick was due.
    fn tick(&mut self, now: Instant);

    fn next_request(&mut self) -> Option<LoopRequest>;

    fn preferences(&self, seat: SeatId) -> Preferences;

    /// Updates `frame`, which is as the last call left it, and returns how much changed. The frame may have any size
    /// from 1×1. No frames are drawn while the terminal is behind.
    fn draw(&mut self, seat: SeatId, frame: &mut Frame, time: FrameTime) -> Redraw;

    /// A job for each seat that can be drawn in parallel with the others. The loop may run these in place of `draw`.
    /// Only the root is asked.
    fn draw_jobs(&mut self) -> BTreeMap<SeatId, DrawJob<'_>> {
        BTreeMap::new()
    }

    /// Notes that the local player is suspending the game, or has resumed it. Only the root is told.
    fn set_suspended(&mut self, _is_suspended: bool) {}

    /// Whether the loop may stop after [`LoopHandle::interrupt`](super::LoopHandle::interrupt). Only the root is asked.
    fn may_stop(&mut self, _now: Instant) -> bool {
        true
    }

    /// Saves. The loop calls it on the root as it ends: on a request, a signal, a closed window or an error. It is not
    /// called after a panic, when the state cannot be trusted.
    fn finish(&mut self) -> Result<()> {
        Ok(())
    }
}
