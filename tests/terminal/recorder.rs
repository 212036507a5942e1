//! A screen that notes what the loop does to it, and a loop run on a clock of the test's own.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use tuxel::runtime::{
    FrameTime, LoopActivity, LoopRequest, MainLoop, Occupant, Preferences, Screen, ScreenStacks, Seat, SeatId,
    Transition,
};
use tuxel::screen::{Frame, Redraw, Size};
use tuxel::term::{Capabilities, Input, Link, TermEvent};

use crate::support::landscape::paint_landscape;

#[derive(Default)]
pub struct Recorder {
    pub log: Vec<String>,
    pub ticks: usize,
    pub frames: Vec<FrameTime>,
    pub requests: Vec<LoopRequest>,
    pub preferences: Preferences,
    pub idle: bool,
    pub batched: bool,
    /// Each tick turns the view.
    pub turning: bool,
    pub on_tick: Option<fn(usize)>,
}

impl Screen for Recorder {
    fn join(&mut self, seat: SeatId, occupant: &Occupant) -> Result<()> {
        ensure!(*occupant != Occupant::Remote("banned".into()), "not\x1b you");
        self.log.push(format!("join {}", seat.0));
        Ok(())
    }

    fn leave(&mut self, seat: SeatId) {
        self.log.push(format!("leave {}", seat.0));
    }

    fn input(&mut self, seat: SeatId, event: &TermEvent, _: &Capabilities, _: Instant) -> Transition {
        self.log.push(match event {
            TermEvent::Key(event) => format!("{} {:?}", seat.0, event.key),
            TermEvent::Mouse(event) => format!("{} mouse {},{}", seat.0, event.column, event.row),
            event => format!("{} {event:?}", seat.0),
        });
        Transition::Stay
    }

    fn poll(&mut self, _: Instant) -> Result<LoopActivity> {
        let awake = if self.batched { LoopActivity::Batched { ticks: 3 } } else { LoopActivity::Running };
        Ok(if self.idle { LoopActivity::Idle { wake: None } } else { awake })
    }

    fn tick(&mut self, _: Instant) {
        self.ticks += 1;
        self.on_tick.inspect(|on_tick| on_tick(self.ticks));
    }

    fn next_request(&mut self) -> Option<LoopRequest> {
        self.requests.pop()
    }

    fn preferences(&self, _: SeatId) -> Preferences {
        self.preferences
    }

    fn draw(&mut self, _: SeatId, frame: &mut Frame, moment: FrameTime) -> Redraw {
        self.frames.push(moment);
        if !self.turning && !moment.blank {
            return Redraw::Nothing;
        }
        paint_landscape(&mut frame.picture, self.ticks);
        Redraw::Everything
    }

    fn finish(&mut self) -> Result<()> {
        self.log.push("finish".into());
        Ok(())
    }
}

/// A link whose buffer takes anything, as SSH's seem to.
#[derive(Clone, Default)]
pub struct Wire(Arc<Mutex<Vec<u8>>>);

impl Wire {
    pub fn take(&self) -> Vec<u8> {
        std::mem::take(&mut self.0.lock().unwrap())
    }

    pub fn is_dropped(&self) -> bool {
        Arc::strong_count(&self.0) == 1
    }
}

impl Link for Wire {
    fn is_ready(&self) -> bool {
        true
    }

    fn send(&mut self, bytes: &[u8]) {
        self.0.lock().unwrap().extend_from_slice(bytes);
    }
}

pub struct Bench {
    pub main_loop: MainLoop,
    pub screens: ScreenStacks<Recorder>,
    pub now: Instant,
}

impl Bench {
    pub fn new(root: Recorder) -> Bench {
        Bench { main_loop: MainLoop::default(), screens: ScreenStacks::new(root), now: Instant::now() }
    }

    pub fn admit(&mut self, name: &str, size: Size) -> (SeatId, Wire) {
        let (handle, wire) = (self.main_loop.handle(), Wire::default());
        let id = handle.reserve();
        handle.admit(id, Occupant::Remote(name.into()), Seat::new(size, Capabilities::default()), wire.clone());
        (id, wire)
    }

    pub fn send(&mut self, id: SeatId, bytes: impl Into<Vec<u8>>) {
        self.main_loop.handle().deliver(id, Input::Bytes(bytes.into()), self.now);
    }

    pub fn pass(&mut self) -> Option<Instant> {
        self.main_loop.pass(&mut self.screens, self.now).unwrap()
    }

    /// Wakes only when the loop asks to, and returns how often that was.
    pub fn run_for(&mut self, time: Duration) -> usize {
        let (end, mut passes) = (self.now + time, 1);
        while let Some(wake) = self.pass().filter(|&wake| wake < end) {
            assert!(wake > self.now, "the loop spins");
            (self.now, passes) = (wake, passes + 1);
        }
        self.now = end;
        passes
    }
}
