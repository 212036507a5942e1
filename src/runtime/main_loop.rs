//! The fixed-timestep loop.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::Receiver;
use std::thread;
use std::time::Instant;

use anyhow::Result;

use super::connection::Connection;
use super::handle::{BACKLOG, LoopHandle, Message};
use super::{LoopActivity, LoopRequest, Occupant, ScreenStacks, frames};
use crate::timing::TICK;

/// After a stall, at most this many ticks are made up for. The rest of the time is lost.
pub const MAX_CATCH_UP: u32 = 15;

/// Runs screens for any number of seats.
pub struct MainLoop {
    handle: LoopHandle,
    messages: Receiver<Message>,
    /// The message that ended the last wait. The next pass handles it first.
    woken_by: Option<Message>,
    connections: Vec<Connection>,
    /// When the next tick is due, or `None` while idle.
    next_tick: Option<Instant>,
    /// When an idle screen asked to be woken.
    alarm: Option<Instant>,
    /// Whether ticks were batched in the last pass.
    was_batched: bool,
    /// Whether a seat has joined in this pass.
    has_newcomer: bool,
}

impl Default for MainLoop {
    fn default() -> MainLoop {
        let (handle, messages) = LoopHandle::new();
        MainLoop {
            handle,
            messages,
            woken_by: None,
            connections: Vec::new(),
            next_tick: None,
            alarm: None,
            was_batched: false,
            has_newcomer: false,
        }
    }
}

impl MainLoop {
    pub fn handle(&self) -> LoopHandle {
        self.handle.clone()
    }

    /// Runs until a [`LoopHandle`] stops it, the local seat leaves or a screen fails. Then it saves and restores every
    /// terminal. After a panic it only restores them, and the panic goes on.
    pub fn run(mut self, screens: &mut ScreenStacks) -> Result<()> {
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
            let played = self.play(screens);
            for connection in &mut self.connections {
                connection.leave(screens, Instant::now());
            }
            let finished = screens.root.finish();
            match (played, finished) {
                (Err(first), Err(second)) => Err(second.context(format!("{first:#}; and then"))),
                (played, finished) => played.and(finished),
            }
        }));
        self.drain();
        outcome.unwrap_or_else(|panic| panic::resume_unwind(panic))
    }

    fn play(&mut self, screens: &mut ScreenStacks) -> Result<()> {
        while !self.handle.is_stopped() {
            let wake = self.pass(screens, Instant::now())?;
            match wake {
                _ if self.handle.is_stopped() => {}
                Some(wake) if self.can_put_off_input() => thread::sleep(wake.saturating_duration_since(Instant::now())),
                _ => self.wait(wake),
            }
        }
        Ok(())
    }

    /// Whether input could not show before the next tick or frame, which is soon. Waking for each key and each ack would
    /// then only cost time.
    fn can_put_off_input(&self) -> bool {
        self.next_tick.is_some() && !self.was_batched && !self.connections.iter().any(Connection::is_behind)
    }

    fn wait(&mut self, until: Option<Instant>) {
        self.woken_by = match until {
            Some(until) => self.messages.recv_timeout(until.saturating_duration_since(Instant::now())).ok(),
            None => self.messages.recv().ok(),
        };
    }

    /// Does all that is due at `now`, and returns when more will be, unless input comes first.
    pub fn pass(&mut self, screens: &mut ScreenStacks, now: Instant) -> Result<Option<Instant>> {
        let mut woken = self.alarm.is_some_and(|alarm| now >= alarm);
        // A flood of input must leave time for ticks.
        for _ in 0..BACKLOG {
            let Some(message) = self.woken_by.take().or_else(|| self.messages.try_recv().ok()) else { break };
            self.receive(message, screens, now)?;
            woken = true;
        }
        for connection in &mut self.connections {
            connection.expire(screens, now);
            connection.stale |= woken;
        }

        // The first poll sets other threads to work, which would keep the first frame waiting for a core.
        if std::mem::take(&mut self.has_newcomer) && self.next_tick.is_none() {
            frames::draw_due(&mut self.connections, screens, Some(now), now);
        }
        let activity = screens.poll(now)?;
        let was_batched = std::mem::replace(&mut self.was_batched, matches!(activity, LoopActivity::Batched { .. }));
        match activity {
            LoopActivity::Idle { wake } => {
                self.next_tick = None;
                self.alarm = wake;
            }
            LoopActivity::Running | LoopActivity::Batched { .. } => {
                let oldest = now.checked_sub(TICK * (MAX_CATCH_UP - 1)).unwrap_or(now);
                let mut due = self.next_tick.unwrap_or(now).max(oldest);
                while due <= now {
                    screens.tick(due);
                    due += TICK;
                }
                // Input has ended a stillness. Nothing was moving to the old beat, so a new one starts now.
                if was_batched && woken && activity == LoopActivity::Running {
                    screens.tick(now);
                    due = now + TICK;
                    self.connections.iter_mut().for_each(|connection| connection.restart_frames(now));
                }
                self.next_tick = Some(due);
                self.alarm = None;
            }
        }
        self.serve_requests(screens, now);

        frames::draw_due(&mut self.connections, screens, self.next_tick.map(|next| next - TICK), now);
        let seat_wake = self.connections.iter_mut().filter_map(|connection| connection.next_wake(now)).min();
        let wake = match (activity, self.next_tick) {
            (LoopActivity::Batched { ticks }, Some(next_tick)) => Some(next_tick + TICK * (ticks - 1)),
            _ => [seat_wake, self.next_tick, self.alarm].into_iter().flatten().min(),
        };
        if self.connections.iter().any(|connection| connection.occupant == Occupant::Local && connection.has_left()) {
            self.handle.stop();
        }
        self.connections.retain(|connection| !connection.is_gone());
        Ok(wake)
    }

    fn receive(&mut self, message: Message, screens: &mut ScreenStacks, now: Instant) -> Result<()> {
        match message {
            Message::Join(id, occupant, seat, mut link) => match screens.join(id, &occupant) {
                Ok(()) => {
                    self.connections.push(Connection::open(id, occupant, seat, link, screens, now));
                    self.has_newcomer = true;
                }
                Err(error) if occupant == Occupant::Local => return Err(error),
                Err(error) => link.dismiss(&format!("{error:#}")),
            },
            Message::Input(id, input, at) => {
                if let Some(connection) = self.connections.iter_mut().find(|connection| connection.id == id) {
                    connection.receive(input, at, screens);
                }
            }
            Message::Interrupt if screens.root.may_stop(now) => self.handle.stop(),
            Message::Interrupt | Message::Wake => {}
        }
        Ok(())
    }

    fn serve_requests(&mut self, screens: &mut ScreenStacks, now: Instant) {
        while let Some(request) = screens.next_request() {
            let (LoopRequest::Bell(id) | LoopRequest::Suspend(id) | LoopRequest::Quit(id) | LoopRequest::Kick(id, _)) =
                request;
            let Some(connection) = self.connections.iter_mut().find(|connection| connection.id == id) else { continue };
            match request {
                LoopRequest::Bell(_) => connection.ring_bell(),
                LoopRequest::Suspend(_) => connection.suspend(screens, now),
                LoopRequest::Quit(_) => connection.leave(screens, now),
                LoopRequest::Kick(_, reason) => connection.kick(&reason, screens, now),
            }
        }
    }

    /// Restores every terminal and waits for their last replies.
    fn drain(&mut self) {
        for connection in &mut self.connections {
            connection.close(Instant::now());
        }
        loop {
            // Replies that came in during the save count, however long it took.
            let waiting = self.woken_by.take().into_iter().chain(self.messages.try_iter().take(BACKLOG));
            for message in waiting {
                if let Message::Input(id, input, at) = message
                    && let Some(connection) = self.connections.iter_mut().find(|connection| connection.id == id)
                {
                    connection.discard_input(input, at);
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
