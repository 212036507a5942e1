//! How seats and their input reach the loop from other threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Instant;

use super::{Occupant, Seat, SeatId};
use crate::term::{Input, Link};

/// Beyond this many waiting messages, senders block.
pub(super) const BACKLOG: usize = 256;

pub(super) enum Message {
    Join(SeatId, Occupant, Box<Seat>, Box<dyn Link>),
    Input(SeatId, Input, Instant),
    Interrupt,
    Wake,
}

/// A handle to the loop, for any thread. Once the loop has ended, what is sent is dropped.
#[derive(Clone)]
pub struct LoopHandle {
    messages: SyncSender<Message>,
    next_seat: Arc<AtomicU64>,
    stopped: Arc<AtomicBool>,
}

impl LoopHandle {
    pub(super) fn new() -> (LoopHandle, Receiver<Message>) {
        let (messages, receiver) = mpsc::sync_channel(BACKLOG);
        (LoopHandle { messages, next_seat: Arc::default(), stopped: Arc::default() }, receiver)
    }

    /// Returns a new id, for a seat that is about to join.
    pub fn reserve(&self) -> SeatId {
        SeatId(self.next_seat.fetch_add(1, Ordering::Relaxed))
    }

    pub fn admit(&self, id: SeatId, occupant: Occupant, seat: Seat, link: impl Link + 'static) {
        let _ = self.messages.send(Message::Join(id, occupant, Box::new(seat), Box::new(link)));
    }

    /// Sends the loop a seat's input, which arrived at `at`. Blocks while the loop is far behind.
    pub fn deliver(&self, id: SeatId, input: Input, at: Instant) {
        let _ = self.messages.send(Message::Input(id, input, at));
    }

    /// Has the loop save, restore every terminal and end. Never blocks.
    pub fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
        // If the queue is full, the loop is awake anyway.
        let _ = self.messages.try_send(Message::Wake);
    }

    /// Asks the loop to stop, which the root screen may refuse. Blocks while the loop is far behind.
    pub fn interrupt(&self) {
        let _ = self.messages.send(Message::Interrupt);
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }
}
