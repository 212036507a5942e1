//! The threads that load, generate and light chunks.

use std::num::NonZero;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use rustc_hash::FxHashSet;

use super::source::{ChunkSource, FetchedColumn};
use crate::space::ColumnPos;

/// The most chunks that may be in progress or waiting to be taken. At this many the threads sleep.
const MAX_AHEAD: usize = 64;
const MAX_THREADS: usize = 4;

pub(super) struct Fetcher {
    shared: Arc<Shared>,
    /// The mutex is never locked. It only makes the host `Sync`, for the threads that draw.
    results: Mutex<Receiver<FetchedColumn>>,
    /// The chunks in progress that were read from a row which may have been replaced since.
    invalidated: FxHashSet<ColumnPos>,
    /// What the threads will need, until they are started.
    unstarted: Option<(ChunkSource, Sender<FetchedColumn>)>,
    threads: Vec<JoinHandle<()>>,
}

#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    changed: Condvar,
}

#[derive(Default)]
struct Queue {
    /// The chunks that no thread has begun. The most urgent is last.
    waiting: Vec<ColumnPos>,
    in_progress: FxHashSet<ColumnPos>,
    closed: bool,
}

impl Fetcher {
    /// The threads start when the first chunk is asked for, so a dimension that nobody enters has none.
    pub fn new(source: &ChunkSource) -> Self {
        let (sender, results) = mpsc::channel();
        Self {
            shared: Arc::default(),
            results: Mutex::new(results),
            invalidated: FxHashSet::default(),
            unstarted: Some((source.clone(), sender)),
            threads: Vec::new(),
        }
    }

    /// Starts the threads, leaving one core to the loop.
    fn start(&mut self) {
        let Some((source, sender)) = self.unstarted.take() else { return };
        let count = (thread::available_parallelism().map_or(1, NonZero::get) - 1).clamp(1, MAX_THREADS);
        let spawn = |_| {
            let (shared, source, sender) = (Arc::clone(&self.shared), source.clone(), sender.clone());
            thread::spawn(move || shared.work(&source, &sender))
        };
        self.threads = (0..count).map(spawn).collect();
    }

    /// Replaces the chunks that wait for a thread. The most urgent comes last.
    pub fn set_queue(&mut self, mut chunks: Vec<ColumnPos>) {
        if !chunks.is_empty() {
            self.start();
        }
        let mut queue = self.shared.queue();
        chunks.retain(|pos| !queue.in_progress.contains(pos));
        queue.waiting = chunks;
        self.shared.changed.notify_all();
    }

    /// Notes that a chunk has been unloaded. A copy that is on its way may lack its changes, and so is fetched again.
    pub fn invalidate(&mut self, pos: ColumnPos) {
        if self.shared.queue().in_progress.contains(&pos) {
            self.invalidated.insert(pos);
        }
    }

    pub fn take(&mut self) -> Option<FetchedColumn> {
        loop {
            let fetched = self.results.get_mut().ok()?.try_recv().ok()?;
            let mut queue = self.shared.queue();
            queue.in_progress.remove(&fetched.pos);
            self.shared.changed.notify_one();
            if !self.invalidated.remove(&fetched.pos) {
                return Some(fetched);
            }
            queue.waiting.push(fetched.pos);
        }
    }

    pub fn is_busy(&self) -> bool {
        let queue = self.shared.queue();
        !queue.waiting.is_empty() || !queue.in_progress.is_empty()
    }
}

/// Waits for the threads, which hold the world open.
impl Drop for Fetcher {
    fn drop(&mut self) {
        self.shared.queue().closed = true;
        self.shared.changed.notify_all();
        for thread in self.threads.drain(..) {
            let _ = thread.join();
        }
    }
}

impl Shared {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self, source: &ChunkSource, results: &Sender<FetchedColumn>) {
        while let Some(pos) = self.next_chunk() {
            let _ = results.send(source.fetch(pos));
        }
    }

    fn next_chunk(&self) -> Option<ColumnPos> {
        let must_wait =
            |queue: &mut Queue| !queue.closed && (queue.waiting.is_empty() || queue.in_progress.len() >= MAX_AHEAD);
        let mut queue = self.changed.wait_while(self.queue(), must_wait).unwrap_or_else(PoisonError::into_inner);
        if queue.closed {
            return None;
        }
        let pos = queue.waiting.pop()?;
        queue.in_progress.insert(pos);
        Some(pos)
    }
}
