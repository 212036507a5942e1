//! Limits the CPU time that guests' maps spend on land that is not loaded.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::timing::{Rate, TokenBucket};

/// A token is a microsecond of work. One comes every two microseconds, which is half of a core.
const SURVEY_TIME: Rate = Rate { burst: 10_000, period: Duration::from_micros(2) };

/// The time that all guests' maps share, however far they zoom out. Clones draw on the same budget.
#[derive(Clone)]
pub struct SurveyBudget(Arc<Mutex<TokenBucket>>);

impl Default for SurveyBudget {
    fn default() -> Self {
        Self(Arc::new(Mutex::new(TokenBucket::new(SURVEY_TIME))))
    }
}

impl SurveyBudget {
    /// Charges work that ended at `now`, and returns when the map that did it may start more. That is when all that has
    /// been charged so far is paid off, so busy maps take turns.
    pub fn charge(&self, work: Duration, now: Instant) -> Instant {
        let mut bucket = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        bucket.spend(work.as_micros().try_into().unwrap_or(u32::MAX), now);
        now + bucket.wait(now)
    }

    /// Wraps one map's `survey` so that each call waits for its turn, and is then charged. The waiting is done on the
    /// map's own thread, with no lock held.
    pub fn throttle<In, Out>(self, mut survey: impl FnMut(In) -> Out) -> impl FnMut(In) -> Out {
        let mut next_turn = self.charge(Duration::ZERO, Instant::now());
        move |input| {
            std::thread::sleep(next_turn.saturating_duration_since(Instant::now()));
            let began = Instant::now();
            let output = survey(input);
            next_turn = self.charge(began.elapsed(), Instant::now());
            output
        }
    }
}
