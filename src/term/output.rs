//! Writes to the terminal on a thread of its own, so that a terminal that stops reading stops nothing else.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, thread};

use super::platform;

#[derive(Default)]
struct Queue {
    bytes: Vec<u8>,
    /// True from when bytes are queued until the last of them is written.
    busy: bool,
    closed: bool,
}

#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    changed: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn write_until_closed(&self) {
        let mut bytes = Vec::new();
        loop {
            let mut queue = self.lock();
            queue.busy = !queue.bytes.is_empty();
            self.changed.notify_all();
            let waited = self.changed.wait_while(queue, |queue| !queue.busy && !queue.closed);
            let mut queue = waited.unwrap_or_else(PoisonError::into_inner);
            if queue.closed {
                return;
            }
            std::mem::swap(&mut bytes, &mut queue.bytes);
            drop(queue);
            // A write fails only when the terminal is gone, and the reader reports that.
            let _ = platform::write(&bytes);
            bytes.clear();
        }
    }
}

pub(super) struct OutputThread(Arc<Shared>);

impl OutputThread {
    pub fn start() -> io::Result<OutputThread> {
        let shared = Arc::new(Shared::default());
        let theirs = Arc::clone(&shared);
        thread::Builder::new().name("output".into()).spawn(move || theirs.write_until_closed())?;
        Ok(OutputThread(shared))
    }

    pub fn send(&self, bytes: &[u8]) {
        let mut queue = self.0.lock();
        queue.bytes.extend_from_slice(bytes);
        queue.busy = true;
        drop(queue);
        self.0.changed.notify_all();
    }

    pub fn is_idle(&self) -> bool {
        !self.0.lock().busy
    }

    /// Waits until everything is written, and returns whether that happened in time.
    pub fn flush(&self, timeout: Duration) -> bool {
        self.0
            .changed
            .wait_timeout_while(self.0.lock(), timeout, |queue| queue.busy)
            .is_ok_and(|(queue, _)| !queue.busy)
    }
}

impl Drop for OutputThread {
    fn drop(&mut self) {
        self.0.lock().closed = true;
        self.0.changed.notify_all();
    }
}
