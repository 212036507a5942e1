//! Each seat's stack of screens.

use std::collections::{BTreeMap, VecDeque};
use std::time::Instant;

use anyhow::Result;

use super::{DrawJob, FrameTime, LoopActivity, LoopRequest, Occupant, Preferences, Screen, SeatId, Transition};
use crate::screen::{Frame, Redraw};
use crate::term::{Capabilities, TermEvent};

/// The stacks of all seats. The loop reaches screens only through this.
///
/// The top screen of a stack gets the seat's input and draws its frames. Covered screens are still polled and ticked, so
/// a shared world goes on while one of its players is in the arcade.
pub struct ScreenStacks<Root: ?Sized = dyn Screen> {
    stacks: BTreeMap<SeatId, SeatStack>,
    /// Requests that screens left behind when they were popped.
    requests: VecDeque<LoopRequest>,
    /// Whether the root asked for ticks when it was last polled.
    root_has_ticks: bool,
    /// The screen at the bottom of every stack, which all seats share.
    pub root: Root,
}

struct SeatStack {
    occupant: Occupant,
    /// The screens above the root, from the bottom up. They belong to this seat alone.
    pushed: Vec<PushedScreen>,
    /// The top screen has changed since the last frame, which therefore shows another screen's picture.
    top_changed: bool,
    /// The root has been popped. The seat is about to leave, and its input is dropped.
    is_closed: bool,
}

struct PushedScreen {
    screen: Box<dyn Screen>,
    /// Whether the screen asked for ticks when it was last polled.
    has_ticks: bool,
}

impl<Root: Screen> ScreenStacks<Root> {
    pub fn new(root: Root) -> Self {
        Self { stacks: BTreeMap::new(), requests: VecDeque::new(), root_has_ticks: false, root }
    }
}

impl<Root: Screen + ?Sized> ScreenStacks<Root> {
    /// Gives the seat a stack with the root on it, unless the root refuses the seat.
    pub fn join(&mut self, seat: SeatId, occupant: &Occupant) -> Result<()> {
        self.root.join(seat, occupant)?;
        let stack = SeatStack { occupant: occupant.clone(), pushed: Vec::new(), top_changed: false, is_closed: false };
        self.stacks.insert(seat, stack);
        Ok(())
    }

    /// Has the seat leave each of its screens, from the top down.
    pub fn leave(&mut self, seat: SeatId) {
        let Some(stack) = self.stacks.remove(&seat) else { return };
        for mut pushed in stack.pushed.into_iter().rev() {
            pushed.screen.leave(seat);
        }
        self.root.leave(seat);
    }

    /// Gives the event to the seat's top screen. A transition takes effect at once, before the next event.
    pub fn input(&mut self, seat: SeatId, event: &TermEvent, terminal: &Capabilities, now: Instant) {
        let Some(stack) = self.stacks.get_mut(&seat).filter(|stack| !stack.is_closed) else { return };
        let transition = match stack.pushed.last_mut() {
            Some(top) => top.screen.input(seat, event, terminal, now),
            None => self.root.input(seat, event, terminal, now),
        };
        match transition {
            Transition::Stay => {}
            Transition::Push(screen) => self.push(seat, screen),
            Transition::Pop => self.pop(seat),
            Transition::PopAndForward => {
                self.pop(seat);
                self.input(seat, event, terminal, now);
            }
        }
    }

    fn push(&mut self, seat: SeatId, mut screen: Box<dyn Screen>) {
        let Some(stack) = self.stacks.get_mut(&seat) else { return };
        if screen.join(seat, &stack.occupant).is_ok() {
            stack.pushed.push(PushedScreen { screen, has_ticks: false });
            stack.top_changed = true;
        }
    }

    fn pop(&mut self, seat: SeatId) {
        let Some(stack) = self.stacks.get_mut(&seat) else { return };
        match stack.pushed.pop() {
            Some(PushedScreen { mut screen, .. }) => {
                screen.leave(seat);
                while let Some(request) = screen.next_request() {
                    self.requests.push_back(request);
                }
                stack.top_changed = true;
            }
            None => {
                stack.is_closed = true;
                self.requests.push_back(LoopRequest::Quit(seat));
            }
        }
    }

    /// Polls every screen, and returns the activity that serves them all.
    pub fn poll(&mut self, now: Instant) -> Result<LoopActivity> {
        let mut activity = self.root.poll(now)?;
        self.root_has_ticks = activity.has_ticks();
        for pushed in self.stacks.values_mut().flat_map(|stack| &mut stack.pushed) {
            let own = pushed.screen.poll(now)?;
            pushed.has_ticks = own.has_ticks();
            activity = activity.combine(own);
        }
        Ok(activity)
    }

    /// Ticks the screens that asked for ticks. A paused world stays paused under a game that runs.
    pub fn tick(&mut self, now: Instant) {
        if self.root_has_ticks {
            self.root.tick(now);
        }
        for pushed in self.stacks.values_mut().flat_map(|stack| &mut stack.pushed) {
            if pushed.has_ticks {
                pushed.screen.tick(now);
            }
        }
    }

    pub fn next_request(&mut self) -> Option<LoopRequest> {
        let mut pushed = self.stacks.values_mut().flat_map(|stack| &mut stack.pushed);
        self.requests
            .pop_front()
            .or_else(|| pushed.find_map(|pushed| pushed.screen.next_request()))
            .or_else(|| self.root.next_request())
    }

    /// The preferences of the seat's top screen.
    pub fn preferences(&self, seat: SeatId) -> Preferences {
        match self.stacks.get(&seat).and_then(|stack| stack.pushed.last()) {
            Some(top) => top.screen.preferences(seat),
            None => self.root.preferences(seat),
        }
    }

    /// Has the seat's top screen draw. After a push or a pop, that screen starts from a blank frame.
    pub fn draw(&mut self, seat: SeatId, frame: &mut Frame, mut time: FrameTime) -> Redraw {
        let Some(stack) = self.stacks.get_mut(&seat) else { return Redraw::Nothing };
        let top_changed = std::mem::take(&mut stack.top_changed);
        if top_changed {
            frame.text.reset();
            frame.show_picture = true;
            time.blank = true;
        }
        // An idle screen has nothing to interpolate, although the loop may be ticking for another.
        if !stack.pushed.last().map_or(self.root_has_ticks, |top| top.has_ticks) {
            time.fraction = 1.0;
        }
        let redraw = match stack.pushed.last_mut() {
            Some(top) => top.screen.draw(seat, frame, time),
            None => self.root.draw(seat, frame, time),
        };
        if top_changed { Redraw::Everything } else { redraw }
    }

    /// The root's draw jobs, for the seats whose frames already show the root.
    pub fn draw_jobs(&mut self) -> BTreeMap<SeatId, DrawJob<'_>> {
        let mut jobs = self.root.draw_jobs();
        jobs.retain(|seat, _| self.stacks.get(seat).is_some_and(|stack| stack.pushed.is_empty() && !stack.top_changed));
        jobs
    }
}
