//! A seat in the loop: its link, when its next frame is due, and how it opens, suspends and closes.

use std::time::{Duration, Instant};

use super::{FrameTime, Occupant, Preferences, ScreenStacks, Seat, SeatId};
use crate::screen::{Frame, Redraw};
use crate::term::{Input, Link, TermEvent};
use crate::timing::{Rate, TICK, TICKS_PER_SECOND, TokenBucket};

/// How long a terminal that is being restored may take to answer, beyond its round trip.
const LAST_REPLY_TIMEOUT: Duration = Duration::from_secs(1);
/// A terminal that has never answered is waited for until this long after the seat opened.
const FIRST_REPLY_TIMEOUT: Duration = Duration::from_millis(500);
const MAX_FPS: u32 = 1000;
/// The limit on keys and mouse reports from a remote seat. Any beyond it are dropped.
const REMOTE_EVENTS: Rate = Rate::per_second(400, 1000);
/// The time that a seat's frames have taken counts half as much after this long.
const LOAD_HALF_LIFE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq)]
enum State {
    Playing,
    /// The terminal has been restored. Replies that are still on their way are read and dropped, so that the shell does
    /// not get them.
    Draining {
        until: Instant,
        then_suspend: bool,
    },
    Suspended,
    Gone,
}

pub(super) struct Connection {
    pub id: SeatId,
    pub occupant: Occupant,
    seat: Box<Seat>,
    link: Box<dyn Link>,
    state: State,
    /// The seat has joined its screens and has not left them.
    joined: bool,
    opened: Instant,
    next_frame: Instant,
    /// Something may have changed since the last frame.
    pub stale: bool,
    /// A frame is due, and the terminal cannot take it.
    is_behind: bool,
    /// The limit on input events. The local seat has none.
    events: Option<TokenBucket>,
    /// The time that recent frames took to draw, as it stood at `last_drawn`. It decays by [`LOAD_HALF_LIFE`].
    load: Duration,
    last_drawn: Instant,
}

impl Connection {
    /// Sets up the terminal of a seat that the root screen has accepted.
    pub fn open(
        id: SeatId,
        occupant: Occupant,
        seat: Box<Seat>,
        link: Box<dyn Link>,
        screens: &ScreenStacks,
        now: Instant,
    ) -> Connection {
        let mut connection = Connection {
            events: (occupant != Occupant::Local).then(|| TokenBucket::new(REMOTE_EVENTS)),
            id,
            occupant,
            seat,
            link,
            state: State::Playing,
            joined: true,
            opened: now,
            next_frame: now,
            stale: true,
            is_behind: false,
            load: Duration::ZERO,
            last_drawn: now,
        };
        connection.enter(screens, now);
        connection
    }

    fn enter(&mut self, screens: &ScreenStacks, now: Instant) {
        self.state = State::Playing;
        self.opened = now;
        self.seat.open(screens.preferences(self.id), now);
        self.flush();
    }

    fn flush(&mut self) {
        self.seat.flush(|bytes| self.link.send(bytes));
    }

    pub fn has_left(&self) -> bool {
        !self.joined
    }

    pub fn is_gone(&self) -> bool {
        self.state == State::Gone
    }

    pub fn is_behind(&self) -> bool {
        self.is_behind
    }

    /// Makes the next frame due at once.
    pub fn restart_frames(&mut self, now: Instant) {
        self.next_frame = now;
    }

    pub fn load(&self, now: Instant) -> Duration {
        let half_lives = now.saturating_duration_since(self.last_drawn).div_duration_f32(LOAD_HALF_LIFE);
        self.load.mul_f32(0.5f32.powf(half_lives))
    }

    pub fn ring_bell(&mut self) {
        self.seat.ring_bell();
        self.stale = true;
    }

    pub fn receive(&mut self, input: Input, at: Instant, screens: &mut ScreenStacks) {
        let events = match input {
            Input::Bytes(bytes) => self.seat.receive(&bytes, at),
            Input::Resize(size) => return self.seat.resize(size),
            Input::Suspend => return self.suspend(screens, at),
            Input::Resume => return self.resume(screens, at),
            Input::Terminate => return self.leave(screens, at),
            Input::Dismiss(reason) => return self.kick(&reason, screens, at),
            Input::Closed => {
                self.state = State::Gone;
                return self.leave(screens, at);
            }
        };
        self.send_events(&events, screens, at);
    }

    pub fn expire(&mut self, screens: &mut ScreenStacks, now: Instant) {
        let events = self.seat.expire(now);
        self.send_events(&events, screens, now);
    }

    fn send_events(&mut self, events: &[TermEvent], screens: &mut ScreenStacks, at: Instant) {
        if self.state != State::Playing {
            return;
        }
        for event in events {
            if self.events.as_mut().is_some_and(|events| !events.take(at)) {
                return;
            }
            self.stale = true;
            screens.input(self.id, event, self.seat.capabilities(), at);
        }
    }

    pub fn suspend(&mut self, screens: &mut ScreenStacks, now: Instant) {
        if self.occupant == Occupant::Local && self.state == State::Playing {
            self.send_events(&[TermEvent::Focus(false)], screens, now);
            screens.root.set_suspended(true);
            self.drain(true, now);
        }
    }

    fn resume(&mut self, screens: &mut ScreenStacks, now: Instant) {
        match self.state {
            State::Suspended => {}
            // The process was stopped without warning, so the terminal's modes may or may not still be set.
            State::Playing => {
                self.send_events(&[TermEvent::Focus(false)], screens, now);
                self.seat.close(now);
            }
            State::Draining { .. } | State::Gone => return,
        }
        screens.root.set_suspended(false);
        self.link.resume();
        self.enter(screens, now);
        self.send_events(&[TermEvent::Focus(true)], screens, now);
    }

    pub fn leave(&mut self, screens: &mut ScreenStacks, now: Instant) {
        let joined = self.joined;
        self.close(now);
        if joined {
            screens.leave(self.id);
        }
    }

    pub fn kick(&mut self, reason: &str, screens: &mut ScreenStacks, now: Instant) {
        if self.joined {
            self.leave(screens, now);
            self.link.dismiss(reason);
        }
    }

    /// Starts to restore the terminal, without telling the screens that the seat has left.
    pub fn close(&mut self, now: Instant) {
        self.joined = false;
        match &mut self.state {
            State::Playing => self.drain(false, now),
            State::Draining { then_suspend, .. } => *then_suspend = false,
            State::Suspended | State::Gone => self.state = State::Gone,
        }
    }

    fn drain(&mut self, then_suspend: bool, now: Instant) {
        self.seat.close(now);
        self.flush();
        let until =
            self.seat.round_trip().map_or(self.opened + FIRST_REPLY_TIMEOUT, |trip| now + trip + LAST_REPLY_TIMEOUT);
        self.state = State::Draining { until, then_suspend };
    }

    /// Reads and drops what still comes from a terminal that is being restored.
    pub fn discard_input(&mut self, input: Input, at: Instant) {
        match input {
            Input::Bytes(bytes) => {
                self.seat.receive(&bytes, at);
            }
            Input::Closed => self.state = State::Gone,
            _ => {}
        }
    }

    /// Suspends or ends the seat once its last replies are in. Until then, returns when to give up on them.
    pub fn finish_draining(&mut self, now: Instant) -> Option<Instant> {
        let State::Draining { until, then_suspend } = self.state else { return None };
        if self.seat.expects_replies() && now < until {
            return Some(until);
        }
        self.state = if then_suspend { State::Suspended } else { State::Gone };
        if then_suspend {
            self.link.suspend();
        }
        None
    }

    /// Whether a frame is due, and the terminal can take it.
    pub fn wants_frame(&mut self, is_ticking: bool, now: Instant) -> bool {
        self.stale |= is_ticking;
        let is_due = self.state == State::Playing && self.stale && now >= self.next_frame;
        self.is_behind = is_due && !(self.link.is_ready() && self.seat.has_room(now));
        self.flush();
        is_due && !self.is_behind
    }

    /// When this seat next needs the loop, as of the last [`Self::wants_frame`] and any frame since.
    pub fn next_wake(&mut self, now: Instant) -> Option<Instant> {
        if self.state != State::Playing {
            return self.finish_draining(now);
        }
        let frame = if self.is_behind {
            // An ack wakes the loop, but a finished write does not. The longer the terminal lags, the less often it is
            // checked.
            now + ((now - self.next_frame) / 4).clamp(TICK / 4, Duration::from_millis(250))
        } else {
            self.next_frame
        };
        [self.stale.then_some(frame), self.seat.deadline()].into_iter().flatten().min()
    }

    /// Sends the frame that `paint` makes. `last_tick` is when the latest tick was due, or `None` while idle.
    pub fn draw(
        &mut self,
        preferences: Preferences,
        paint: impl FnOnce(&mut Frame, FrameTime) -> Redraw,
        last_tick: Option<Instant>,
        now: Instant,
    ) {
        let fps = preferences.fps.clamp(1, MAX_FPS);
        let began = Instant::now();
        let fraction = match last_tick {
            // A rate that divides the ticks' is locked to them: each frame shows the newest state, with no lag.
            Some(tick) if TICKS_PER_SECOND.is_multiple_of(fps) => {
                // A frame that comes a tick late does not put off the next.
                let was_late = fps < TICKS_PER_SECOND && tick > self.next_frame + TICK / 2;
                self.next_frame = tick + TICK * (TICKS_PER_SECOND / fps - u32::from(was_late));
                1.0
            }
            _ => {
                let period = Duration::from_secs(1) / fps;
                self.next_frame = (self.next_frame + period).max(now + period / 2);
                last_tick.map_or(1.0, |tick| now.saturating_duration_since(tick).div_duration_f32(TICK).min(1.0))
            }
        };
        self.seat.present(preferences, now, |frame, blank| paint(frame, FrameTime { fraction, blank }));
        self.flush();
        self.stale = last_tick.is_some() || !self.seat.is_settled();
        self.load = self.load(now) + began.elapsed();
        self.last_drawn = now;
    }
}
