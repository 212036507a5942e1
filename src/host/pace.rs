//! How fast the world goes while it is played: `tick freeze`, `tick step` and `tick rate`. Players keep their own speed.

use std::time::{Duration, Instant};

use super::Host;
use crate::sim::{GAME_TICK, Moving};
use crate::timing::TICKS_PER_SECOND;

/// The game ticks in a second, unless `tick rate` says otherwise.
pub const USUAL_RATE: u32 = TICKS_PER_SECOND / GAME_TICK;
/// A rate above the usual takes at most this long for its extra game ticks, once in every three ticks.
const EXTRA_TIME: Duration = Duration::from_millis(8);

/// None of this is saved, so a world always opens running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    pub is_frozen: bool,
    /// The game ticks in a second.
    pub rate: u32,
    /// The game ticks that a frozen world is still to go on by.
    pub(super) steps: u32,
    /// The time that has passed without a game tick, of which one takes [`USUAL_RATE`].
    credit: u32,
    /// Whether the world moves in the present three ticks. It is decided for all three, so that fluids and machines
    /// stay in step.
    is_moving: bool,
}

impl Default for Pace {
    fn default() -> Self {
        Self { is_frozen: false, rate: USUAL_RATE, steps: 0, credit: 0, is_moving: true }
    }
}

impl Pace {
    /// The game ticks that are due in the next three ticks.
    fn take_due(&mut self) -> u32 {
        self.credit += self.rate;
        let mut due = self.credit / USUAL_RATE;
        self.credit %= USUAL_RATE;
        if self.is_frozen {
            due = due.min(self.steps);
            self.steps -= due;
        }
        due
    }
}

impl Host {
    /// A tick of real time, in which the world goes on as far as its [`Pace`] says.
    pub fn tick(&mut self) {
        if self.sim.ticks.is_multiple_of(GAME_TICK.into()) {
            let due = self.pace.take_due();
            self.pace.is_moving = due > 0;
            self.run_extra_game_ticks(due.saturating_sub(1));
        }
        self.tick_only(if self.pace.is_moving { Moving::All } else { Moving::Players });
    }

    fn run_extra_game_ticks(&mut self, mut count: u32) {
        let deadline = (count > 0).then(|| Instant::now() + EXTRA_TIME);
        while count > 0 && deadline.is_some_and(|deadline| Instant::now() < deadline) {
            (0..GAME_TICK).for_each(|_| self.tick_only(Moving::World));
            count -= 1;
        }
        if self.pace.is_frozen {
            self.pace.steps += count;
        }
    }
}
