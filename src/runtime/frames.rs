//! Shares the time for drawing among the seats, and the drawing among the cores.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::ScreenStacks;
use super::connection::Connection;

/// After drawing for this long, a pass starts no more frames. Those that are left stay due.
const DRAWING_TIME: Duration = Duration::from_millis(12);

/// The seats that have lately cost least come first. So when there is not time for all, the costly ones lose frames,
/// and nobody loses ticks.
pub(super) fn draw_due(
    connections: &mut [Connection],
    screens: &mut ScreenStacks,
    last_tick: Option<Instant>,
    now: Instant,
) {
    let wanting = connections.iter_mut().filter_map(|seat| seat.wants_frame(last_tick.is_some(), now).then_some(seat));
    let mut due: Vec<_> = wanting.map(|seat| (screens.preferences(seat.id), seat)).collect();
    due.sort_by_cached_key(|(_, seat)| seat.load(now));

    let mut draw_jobs = if due.len() > 1 { screens.draw_jobs() } else { Default::default() };
    let together: Vec<_> = due.extract_if(.., |(_, seat)| draw_jobs.contains_key(&seat.id)).collect();
    let jobs: Vec<_> = together.into_iter().filter_map(|job| Some((draw_jobs.remove(&job.1.id)?, job))).collect();
    drop(draw_jobs);
    in_parallel(jobs, |(painter, (preferences, seat))| seat.draw(preferences, painter, last_tick, now));

    for (preferences, seat) in due {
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
    let (queue, began) = (Mutex::new(jobs.into_iter()), Instant::now());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let take_part = || {
        while let Some(job) = next() {
            work(job);
            if began.elapsed() > DRAWING_TIME {
                break;
            }
        }
    };
    rayon::in_place_scope(|scope| {
        (0..helpers).for_each(|_| scope.spawn(|_| take_part()));
        take_part();
    });
}
