//! A seat in the loop: its link, when its next frame is due, and how it comes and goes.

use std::time::{Duration, Instant};

use super::{FrameTime, Occupant, Preferences, ScreenStacks, Seat, SeatId};
use crate::screen::{Frame, Redraw};
use crate::term::{Input, Link, Report, TermEvent};
use crate::timing::{Rate, TICK, TICKS_PER_SECOND, TokenBucket};

/// How long a terminal that is being put back may take to answer, beyond its round trip.
const LAST_REPLIES: Duration = Duration::from_secs(1);
/// For a terminal that has never answered, its first replies are awaited until this long after they were asked for.
const FIRST_REPLIES: Duration = Duration::from_millis(500);
const MAX_FPS: u32 = 1000;
/// Keys and mouse reports from a remote seat. More are dropped.
const REMOTE_EVENTS: Rate = Rate::per_second(400, 1000);
/// The time that a seat's frames have taken counts half as much after this long.
const LOAD_HALF_LIFE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq)]
enum State {
    Playing,
    /// The terminal has been put back, and replies still on their way are being swallowed, so that no shell gets them.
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
    /// Between the rules' `join` and `leave`.
    joined: bool,
    opened: Instant,
    next_frame: Instant,
    /// Something may have changed since the last frame.
    pub stale: bool,
    /// A frame is due, and the terminal cannot take it.
    is_behind: bool,
    /// `None` where input has no limit.
    events: Option<TokenBucket>,
    /// The time that its frames have lately taken, and when the last was drawn.
    load: (Duration, Instant),
}

impl Connection {
    /// For a seat that the rules have accepted.
    pub fn open(
        (id, occupant, seat, link): (SeatId, Occupant, Box<Seat>, Box<dyn Link>),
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
            load: (Duration::ZERO, now),
        };
        connection.enter(screens, now);
        connection
    }

    fn enter(&mut self, screens: &ScreenStacks, now: Instant) {
        (self.state, self.opened) = (State::Playing, now);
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

    pub fn load(&self, now: Instant) -> Duration {
        let (load, at) = self.load;
        load.mul_f32(0.5f32.powf(now.saturating_duration_since(at).div_duration_f32(LOAD_HALF_LIFE)))
    }

    pub fn ring(&mut self) {
        self.seat.ring();
        self.stale = true;
    }

    pub fn receive(&mut self, input: Input, at: Instant, screens: &mut ScreenStacks) {
        let events = match input {
            Input::Bytes(bytes) => self.seat.receive(&bytes, at),
            Input::Event(event) => Vec::from_iter(self.seat.interpret(Report::Event(event), at)),
            Input::Resize(size) => return self.seat.resize(size),
            Input::Suspend => return self.suspend(screens, at),
            Input::Resume => return self.resume(screens, at),
            Input::Terminate => return self.leave(screens, at),
            Input::Dismiss(reason) => return self.dismiss(&reason, screens, at),
            Input::Closed => {
                self.state = State::Gone;
                return self.leave(screens, at);
            }
        };
        self.report(&events, screens, at);
    }

    pub fn expire(&mut self, screens: &mut ScreenStacks, now: Instant) {
        let events = self.seat.expire(now);
        self.report(&events, screens, now);
    }

    fn report(&mut self, events: &[TermEvent], screens: &mut ScreenStacks, at: Instant) {
        for event in events.iter().filter(|_| self.state == State::Playing) {
            if self.events.as_mut().is_some_and(|events| !events.take(at)) {
                return;
            }
            self.stale = true;
            screens.input(self.id, event, self.seat.capabilities(), at);
        }
    }

    pub fn suspend(&mut self, screens: &mut ScreenStacks, now: Instant) {
        if self.occupant == Occupant::Local && self.state == State::Playing {
            self.report(&[TermEvent::Focus(false)], screens, now);
            self.drain(true, now);
        }
    }

    fn resume(&mut self, screens: &mut ScreenStacks, now: Instant) {
        match self.state {
            State::Suspended => {}
            // It was stopped without warning, and what it set up may or may not be left.
            State::Playing => {
                self.report(&[TermEvent::Focus(false)], screens, now);
                self.seat.close(now);
            }
            State::Draining { .. } | State::Gone => return,
        }
        self.link.resume();
        self.enter(screens, now);
        self.report(&[TermEvent::Focus(true)], screens, now);
    }

    pub fn leave(&mut self, screens: &mut ScreenStacks, now: Instant) {
        let joined = self.joined;
        self.close(now);
        if joined {
            screens.leave(self.id);
        }
    }

    pub fn dismiss(&mut self, reason: &str, screens: &mut ScreenStacks, now: Instant) {
        if self.joined {
            self.leave(screens, now);
            self.link.dismiss(reason);
        }
    }

    /// Leaves without a word to the rules.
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
        let until = self.seat.round_trip().map_or(self.opened + FIRST_REPLIES, |trip| now + trip + LAST_REPLIES);
        self.state = State::Draining { until, then_suspend };
    }

    /// Takes what may still come from a terminal that is being put back.
    pub fn swallow(&mut self, input: Input, at: Instant) {
        match input {
            Input::Bytes(bytes) => drop(self.seat.receive(&bytes, at)),
            Input::Closed => self.state = State::Gone,
            _ => {}
        }
    }

    /// Moves on once the last replies are in. Returns when to give up on them, if it still waits.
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

    /// When it next needs the loop, as of the last [`Self::wants_frame`] and any frame since.
    pub fn next_wake(&mut self, now: Instant) -> Option<Instant> {
        if self.state != State::Playing {
            return self.finish_draining(now);
        }
        let frame = if self.is_behind {
            // A receipt wakes the loop, but a finished write does not. Look less often the longer it takes.
            now + ((now - self.next_frame) / 4).clamp(TICK / 4, Duration::from_millis(250))
        } else {
            self.next_frame
        };
        self.stale.then_some(frame).into_iter().chain(self.seat.deadline()).min()
    }

    /// Sends the frame that `paint` makes. `last_tick` is when the latest tick was due, or `None` while idle.
    pub fn draw(
        &mut self,
        preferences: Preferences,
        paint: impl FnOnce(&mut Frame, FrameTime) -> Redraw,
        last_tick: Option<Instant>,
        now: Instant,
    ) {
        let (fps, began) = (preferences.fps.clamp(1, MAX_FPS), Instant::now());
        let fraction = match last_tick {
            // A rate that divides the ticks' is locked to them: each frame shows the newest state, with no lag.
            Some(tick) if TICKS_PER_SECOND.is_multiple_of(fps) => {
                // One that comes a tick late does not put off the next.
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
        self.load = (self.load(now) + began.elapsed(), now);
    }
}
