//! Why the game has stopped walking or digging for the player. It stays on the HUD while the player stays there.

use std::time::Duration;

use glam::DVec3;

const SHOWN_FOR: Duration = Duration::from_secs(12);
/// The reason no longer holds for a player who is this many blocks away.
const RANGE: f64 = 1.5;

pub struct Halt {
    pub reason: String,
    position: DVec3,
    until: Duration,
}

impl Halt {
    pub fn new(reason: String, position: DVec3, now: Duration) -> Self {
        Self { reason, position, until: now + SHOWN_FOR }
    }

    pub fn is_over(&self, position: DVec3, now: Duration) -> bool {
        now >= self.until || position.distance(self.position) > RANGE
    }
}
