//! The threads that help to draw a large picture.

use std::sync::{LazyLock, mpsc};
use std::thread;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// One thread for each core but the caller's. `None` with one core, or if the threads cannot be started.
///
/// The pool is apart from rayon's global pool, so that a picture never waits behind loading or generating.
static HELPERS: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    if cores == 1 {
        return None;
    }
    ThreadPoolBuilder::new().num_threads(cores - 1).thread_name(|_| "draw".into()).build().ok()
});

/// Calls `work` on at most `threads` threads at once, this thread included, and returns when every call has.
pub fn run_on(threads: usize, work: &(dyn Fn() + Sync)) {
    if threads <= 1 {
        return work();
    }
    let Some(pool) = &*HELPERS else { return work() };
    pool.in_place_scope(|scope| {
        let (running, all_done) = mpsc::channel::<()>();
        for _ in 0..(threads - 1).min(pool.current_num_threads()) {
            let running = running.clone();
            scope.spawn(move |_| {
                work();
                drop(running);
            });
        }
        drop(running);
        work();
        // A caller on a thread of the global pool would take on that pool's jobs while it waited for the scope to end.
        // So it waits here instead, until every sender is dropped.
        let _ = all_done.recv();
    });
}
