//! Shares the time for drawing among the seats, and the drawing among the cores.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::ScreenStacks;
use super::connection::Connection;

/// After drawing for this long, a pass starts no more frames. Those that are left stay due.
const DRAWING_TIME: Duration = Duration::from_millis(12);

/// Draws the frames that are due, starting with the seats that have lately cost least. When there is not time for all,
/// the costly seats lose frames, and nobody loses ticks.
pub(super) fn draw_due(
    connections: &mut [Connection],
    screens: &mut ScreenStacks,
    last_tick: Option<Instant>,
    now: Instant,
) {
    let mut due = Vec::new();
    for seat in connections {
        if seat.wants_frame(last_tick.is_some(), now) {
            due.push((screens.preferences(seat.id), seat));
        }
    }
    due.sort_by_cached_key(|(_, seat)| seat.load(now));

    let mut draw_jobs = if due.len() > 1 { screens.draw_jobs() } else { Default::default() };
    let (mut parallel, mut serial) = (Vec::new(), Vec::new());
    for (preferences, seat) in due {
        match draw_jobs.remove(&seat.id) {
            Some(job) => parallel.push((preferences, seat, job)),
            None => serial.push((preferences, seat)),
        }
    }
    drop(draw_jobs);
    in_parallel(parallel, |(preferences, seat, job)| seat.draw(preferences, job, last_tick, now));

    for (preferences, seat) in serial {
        let id = seat.id;
        seat.draw(preferences, |frame, time| screens.draw(id, frame, time), last_tick, now);
    }
}

/// Starts the jobs in their order, on this thread and others, for as long as there is time.
fn in_parallel<T: Send>(jobs: Vec<T>, work: impl Fn(T) + Sync) {
    if jobs.is_empty() {
        return;
    }
    let helpers = jobs.len().min(rayon::current_num_threads()) - 1;
    let queue = Mutex::new(jobs.into_iter());
    let began = Instant::now();
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let run_jobs = || {
        while let Some(job) = next() {
            work(job);
            if began.elapsed() > DRAWING_TIME {
                break;
            }
        }
    };
    rayon::in_place_scope(|scope| {
        for _ in 0..helpers {
            scope.spawn(|_| run_jobs());
        }
        run_jobs();
    });
}
