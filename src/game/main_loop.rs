//! The fixed-timestep loop.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::Receiver;
use std::time::Instant;

use anyhow::Result;

use super::connection::Connection;
use super::handle::{BACKLOG, LoopHandle, Message};
use super::{Activity, Occupant, Request, Rules, TICK, frames};

/// After a stall, at most this many ticks are made up for. The rest of the time is lost.
pub const MAX_CATCH_UP: u32 = 15;
/// Ticks to a waking while dozing: as often as the renderer moves figures before a still camera.
const DOZE: u32 = 3;

/// Runs a set of [`Rules`] for any number of seats.
pub struct MainLoop {
    handle: LoopHandle,
    messages: Receiver<Message>,
    /// Taken from the queue while waiting.
    woken_by: Option<Message>,
    connections: Vec<Connection>,
    /// `None` while idle.
    next_tick: Option<Instant>,
    /// When idle rules asked to be woken.
    alarm: Option<Instant>,
}

impl Default for MainLoop {
    fn default() -> MainLoop {
        let (handle, messages) = LoopHandle::new();
        MainLoop { handle, messages, woken_by: None, connections: Vec::new(), next_tick: None, alarm: None }
    }
}

impl MainLoop {
    pub fn handle(&self) -> LoopHandle {
        self.handle.clone()
    }

    /// Runs until the door is told to stop, the local seat leaves or the rules fail. Then it saves and puts every
    /// terminal back. After a panic it only puts them back, and the panic goes on.
    pub fn run(mut self, rules: &mut dyn Rules) -> Result<()> {
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
            let played = self.play(rules);
            for connection in &mut self.connections {
                connection.leave(rules, Instant::now());
            }
            let finished = rules.finish();
            match (played, finished) {
                (Err(first), Err(second)) => Err(second.context(format!("{first:#}; and then"))),
                (played, finished) => played.and(finished),
            }
        }));
        self.drain();
        outcome.unwrap_or_else(|panic| panic::resume_unwind(panic))
    }

    fn play(&mut self, rules: &mut dyn Rules) -> Result<()> {
        while !self.handle.is_stopped() {
            let wake = self.pass(rules, Instant::now())?;
            if !self.handle.is_stopped() {
                self.wait(wake);
            }
        }
        Ok(())
    }

    fn wait(&mut self, until: Option<Instant>) {
        self.woken_by = match until {
            Some(until) => self.messages.recv_timeout(until.saturating_duration_since(Instant::now())).ok(),
            None => self.messages.recv().ok(),
        };
    }

    /// Does all that is due at `now`, and returns when more will be, unless input comes first.
    pub fn pass(&mut self, rules: &mut dyn Rules, now: Instant) -> Result<Option<Instant>> {
        let mut stirred = self.alarm.is_some_and(|alarm| now >= alarm);
        // A flood of input must leave time for ticks.
        for _ in 0..BACKLOG {
            let Some(message) = self.woken_by.take().or_else(|| self.messages.try_recv().ok()) else { break };
            self.receive(message, rules, now)?;
            stirred = true;
        }
        for connection in &mut self.connections {
            connection.expire(rules, now);
            connection.stale |= stirred;
        }

        let activity = rules.poll(now)?;
        (self.next_tick, self.alarm) = match activity {
            Activity::Idle { wake } => (None, wake),
            Activity::Running | Activity::Dozing => {
                let oldest = now.checked_sub(TICK * (MAX_CATCH_UP - 1)).unwrap_or(now);
                let mut due = self.next_tick.unwrap_or(now).max(oldest);
                while due <= now {
                    rules.tick(due);
                    due += TICK;
                }
                (Some(due), None)
            }
        };
        self.serve_requests(rules, now);

        frames::draw_due(&mut self.connections, rules, self.next_tick.map(|next| next - TICK), now);
        let wakes = self.connections.iter_mut().filter_map(|connection| connection.next_wake(now));
        let dozes_until = self.next_tick.filter(|_| activity == Activity::Dozing).map(|next| next + TICK * (DOZE - 1));
        let wake = dozes_until.or(wakes.chain(self.next_tick).chain(self.alarm).min());
        if self.connections.iter().any(|connection| connection.occupant == Occupant::Local && connection.has_left()) {
            self.handle.stop();
        }
        self.connections.retain(|connection| !connection.is_gone());
        Ok(wake)
    }

    fn receive(&mut self, message: Message, rules: &mut dyn Rules, now: Instant) -> Result<()> {
        match message {
            Message::Join(id, occupant, seat, mut link) => match rules.join(id, &occupant) {
                Ok(()) => self.connections.push(Connection::open((id, occupant, seat, link), rules, now)),
                Err(error) if occupant == Occupant::Local => return Err(error),
                Err(error) => link.dismiss(&format!("{error:#}")),
            },
            Message::Input(id, input, at) => {
                if let Some(connection) = self.connections.iter_mut().find(|connection| connection.id == id) {
                    connection.receive(input, at, rules);
                }
            }
            Message::Interrupt if rules.may_stop(now) => self.handle.stop(),
            Message::Interrupt | Message::Wake => {}
        }
        Ok(())
    }

    fn serve_requests(&mut self, rules: &mut dyn Rules, now: Instant) {
        while let Some(request) = rules.next_request() {
            let (Request::Bell(id) | Request::Suspend(id) | Request::Quit(id) | Request::Dismiss(id, _)) = request;
            let Some(connection) = self.connections.iter_mut().find(|connection| connection.id == id) else { continue };
            match request {
                Request::Bell(_) => connection.ring(),
                Request::Suspend(_) => connection.suspend(rules, now),
                Request::Quit(_) => connection.leave(rules, now),
                Request::Dismiss(_, reason) => connection.dismiss(&reason, rules, now),
            }
        }
    }

    /// Puts every terminal back and waits for their last replies.
    fn drain(&mut self) {
        self.connections.iter_mut().for_each(|connection| connection.close(Instant::now()));
        loop {
            // Replies that came in during the save count, however long it took.
            let waiting = self.woken_by.take().into_iter().chain(self.messages.try_iter().take(BACKLOG));
            for message in waiting {
                if let Message::Input(id, input, at) = message
                    && let Some(connection) = self.connections.iter_mut().find(|connection| connection.id == id)
                {
                    connection.swallow(input, at);
                }
            }
            let now = Instant::now();
            match self.connections.iter_mut().filter_map(|connection| connection.finish_draining(now)).min() {
                Some(until) => self.wait(Some(until)),
                None => return self.connections.clear(),
            }
        }
    }
}
