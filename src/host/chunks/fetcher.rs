//! The threads that load, generate and light chunks.

use std::num::NonZero;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use rustc_hash::FxHashSet;

use super::source::{Arrival, Land};
use crate::space::ChunkPos;

/// Chunks that are being fetched or wait to be taken. At this many the threads rest.
const MAX_AHEAD: usize = 64;
const MAX_THREADS: usize = 4;

pub(super) struct Fetcher {
    shared: Arc<Shared>,
    /// The lock is never taken. It lets the threads that draw share the host.
    arrivals: Mutex<Receiver<Arrival>>,
    /// Fetched from a row that may have been replaced since.
    outdated: FxHashSet<ChunkPos>,
    threads: Vec<JoinHandle<()>>,
}

#[derive(Default)]
struct Shared {
    orders: Mutex<Orders>,
    changed: Condvar,
}

#[derive(Default)]
struct Orders {
    /// The most urgent is last.
    waiting: Vec<ChunkPos>,
    begun: FxHashSet<ChunkPos>,
    closed: bool,
}

impl Fetcher {
    /// It leaves one core to the loop.
    pub fn start(land: &Land) -> Self {
        let (shared, (sender, arrivals)) = (Arc::<Shared>::default(), mpsc::channel());
        let count = (thread::available_parallelism().map_or(1, NonZero::get) - 1).clamp(1, MAX_THREADS);
        let spawn = |_| {
            let (shared, land, sender) = (Arc::clone(&shared), land.clone(), sender.clone());
            thread::spawn(move || shared.work(&land, &sender))
        };
        let threads = (0..count).map(spawn).collect();
        Self { shared, arrivals: Mutex::new(arrivals), outdated: FxHashSet::default(), threads }
    }

    /// Replaces all orders that are not begun. The most urgent comes last.
    pub fn order(&self, mut chunks: Vec<ChunkPos>) {
        let mut orders = self.shared.orders();
        chunks.retain(|pos| !orders.begun.contains(pos));
        orders.waiting = chunks;
        self.shared.changed.notify_all();
    }

    /// For a chunk that has left the world with changes: a copy that is on its way lacks them.
    pub fn outdate(&mut self, pos: ChunkPos) {
        if self.shared.orders().begun.contains(&pos) {
            self.outdated.insert(pos);
        }
    }

    pub fn take(&mut self) -> Option<Arrival> {
        loop {
            let arrival = self.arrivals.get_mut().ok()?.try_recv().ok()?;
            let mut orders = self.shared.orders();
            orders.begun.remove(&arrival.pos);
            self.shared.changed.notify_one();
            if !self.outdated.remove(&arrival.pos) {
                return Some(arrival);
            }
            orders.waiting.push(arrival.pos);
        }
    }

    pub fn is_busy(&self) -> bool {
        let orders = self.shared.orders();
        !orders.waiting.is_empty() || !orders.begun.is_empty()
    }
}

/// Waits for the threads, which hold the world open.
impl Drop for Fetcher {
    fn drop(&mut self) {
        self.shared.orders().closed = true;
        self.shared.changed.notify_all();
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}

impl Shared {
    fn orders(&self) -> MutexGuard<'_, Orders> {
        self.orders.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self, land: &Land, arrivals: &Sender<Arrival>) {
        while let Some(pos) = self.next_order() {
            let _ = arrivals.send(land.fetch(pos));
        }
    }

    fn next_order(&self) -> Option<ChunkPos> {
        let rests =
            |orders: &mut Orders| !orders.closed && (orders.waiting.is_empty() || orders.begun.len() >= MAX_AHEAD);
        let mut orders = self.changed.wait_while(self.orders(), rests).unwrap_or_else(PoisonError::into_inner);
        let pos = orders.waiting.pop().filter(|_| !orders.closed)?;
        orders.begun.insert(pos);
        Some(pos)
    }
}
