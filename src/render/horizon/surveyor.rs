//! The thread that makes the horizon's tiles.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use super::HorizonTile;
use crate::content::Content;
use crate::world::{OutlineArea, StackOutline};

pub(super) struct Surveyor {
    shared: Arc<(Mutex<SurveyQueue>, Condvar)>,
    thread: Option<JoinHandle<()>>,
}

#[derive(Default)]
struct SurveyQueue {
    /// The areas that have no tile. The most urgent is last.
    missing: Vec<OutlineArea>,
    /// The areas whose land has changed, which go first.
    changed: Vec<OutlineArea>,
    in_progress: Option<OutlineArea>,
    finished: Vec<(OutlineArea, HorizonTile)>,
    is_closed: bool,
}

impl Surveyor {
    pub fn start(
        content: &'static Content,
        outline: impl Fn(OutlineArea) -> Vec<StackOutline> + Send + 'static,
    ) -> Self {
        let shared = Arc::<(Mutex<SurveyQueue>, Condvar)>::default();
        let own = Arc::clone(&shared);
        let thread = thread::spawn(move || {
            let mut finished = None;
            while let Some(area) = next_area(&own, finished.take()) {
                finished = Some((area, HorizonTile::new(content, &outline(area))));
            }
        });
        Self { shared, thread: Some(thread) }
    }

    /// Replaces the missing areas that wait to be surveyed. The most urgent comes last.
    pub fn set_missing(&self, mut areas: Vec<OutlineArea>) {
        let mut queue = self.queue();
        areas.retain(|&area| queue.in_progress != Some(area));
        queue.missing = areas;
        self.shared.1.notify_one();
    }

    /// Surveys an area again, even if it is being surveyed now.
    pub fn add_changed(&self, area: OutlineArea) {
        let mut queue = self.queue();
        if !queue.changed.contains(&area) {
            queue.changed.push(area);
        }
        self.shared.1.notify_one();
    }

    /// The tiles that have been made since the last call, oldest first.
    pub fn take_finished(&self) -> Vec<(OutlineArea, HorizonTile)> {
        std::mem::take(&mut self.queue().finished)
    }

    /// Whether a tile is still to be made or taken.
    pub fn is_busy(&self) -> bool {
        let queue = self.queue();
        queue.has_work() || queue.in_progress.is_some() || !queue.finished.is_empty()
    }

    fn queue(&self) -> MutexGuard<'_, SurveyQueue> {
        self.shared.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Waits for the thread, which holds the world open.
impl Drop for Surveyor {
    fn drop(&mut self) {
        self.queue().is_closed = true;
        self.shared.1.notify_one();
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

impl SurveyQueue {
    fn has_work(&self) -> bool {
        !self.missing.is_empty() || !self.changed.is_empty()
    }
}

/// Hands in a tile and waits for the next area. Returns `None` when the thread is to end.
fn next_area(
    (queue, changed): &(Mutex<SurveyQueue>, Condvar),
    finished: Option<(OutlineArea, HorizonTile)>,
) -> Option<OutlineArea> {
    let mut queue = queue.lock().unwrap_or_else(PoisonError::into_inner);
    queue.finished.extend(finished);
    queue.in_progress = None;
    let must_wait = |queue: &mut SurveyQueue| !queue.is_closed && !queue.has_work();
    let mut queue = changed.wait_while(queue, must_wait).unwrap_or_else(PoisonError::into_inner);
    if !queue.is_closed {
        queue.in_progress = queue.changed.pop().or_else(|| queue.missing.pop());
    }
    queue.in_progress
}
