//! What the loop runs: the sandbox, or a small game.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::screen::{Choice, Colors, Frame, Glyphs, Redraw};
use crate::sim::TICKS_PER_SECOND;
use crate::term::{Capabilities, MouseReports, TermEvent};

/// The game time that one call of [`Rules::tick`] stands for.
pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);

/// Names one seat for as long as the loop runs; never used twice.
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

/// How a seat wants to be shown. Read on every pass of the loop, so a change takes effect at once.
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

/// When a frame is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    /// How far to interpolate from the tick before last (0) to the last (1). It is 1 while idle.
    pub fraction: f32,
    /// The frame is new and blank (the first, or after a change of size or mode): all of it must be drawn.
    pub blank: bool,
}

/// Whether game time passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Running,
    /// Time passes, but nothing on any screen moves fast. Ticks are run a few at a time, since waking costs more than
    /// they do. Input still wakes the loop at once.
    Dozing,
    /// No ticks. The loop sleeps until input, a signal or `wake`; then it polls and draws once.
    Idle {
        wake: Option<Instant>,
    },
}

impl Activity {
    pub fn has_ticks(self) -> bool {
        !matches!(self, Self::Idle { .. })
    }
}

/// Something that only the loop can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Bell(SeatId),
    /// Stops the process until `fg`. Ignored for a remote seat.
    Suspend(SeatId),
    /// Ends this seat. The loop ends with the local one.
    Quit(SeatId),
    /// Ends this seat against its occupant's will, and tells them why.
    Dismiss(SeatId, String),
}

/// Does what [`Rules::draw`] does, once, for one seat and on any thread.
pub type Painter<'a> = Box<dyn FnOnce(&mut Frame, Moment) -> Redraw + Send + 'a>;

/// A game. Each pass of the loop calls `input` for what has arrived, `poll`, `tick` as often as is due, `next_request`
/// until there is none, and `draw` for each seat whose frame is due. All of it happens on one thread, but for `painters`.
pub trait Rules {
    /// An error turns the seat away, and is shown to its occupant.
    fn join(&mut self, seat: SeatId, occupant: &Occupant) -> Result<()>;

    /// Called once for each seat that joined, however it ends, and before `finish`.
    fn leave(&mut self, seat: SeatId);

    /// Ctrl+C and Ctrl+Z arrive here as keys; answer them with a [`Request`].
    fn input(&mut self, seat: SeatId, event: &TermEvent, terminal: &Capabilities, now: Instant);

    /// Does the work that goes on even while paused, such as taking in chunks. An error ends the loop.
    fn poll(&mut self, now: Instant) -> Result<Activity>;

    /// Advances by [`TICK`]. `now` is when this tick was due.
    fn tick(&mut self, now: Instant);

    fn next_request(&mut self) -> Option<Request>;

    fn preferences(&self, seat: SeatId) -> Preferences;

    /// Brings `frame`, which is as the last call left it, up to date, and says how much it touched. Any size from 1×1
    /// may come. Not called while the terminal is behind.
    fn draw(&mut self, seat: SeatId, frame: &mut Frame, moment: Moment) -> Redraw;

    /// For those seats that can be drawn at the same time as each other. The loop may use them in place of `draw`.
    fn painters(&mut self) -> BTreeMap<SeatId, Painter<'_>> {
        BTreeMap::new()
    }

    /// Asked when the door is [interrupted](super::Door::interrupt). With false the loop goes on.
    fn may_stop(&mut self, _now: Instant) -> bool {
        true
    }

    /// Saves. Called once when the loop ends: on a request, a signal, a closed window or an error, but not after a
    /// panic, when the state cannot be trusted.
    fn finish(&mut self) -> Result<()>;
}
