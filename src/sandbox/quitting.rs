//! Ending the game, which waits for a save unless its owner insists.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::Sandbox;
use crate::runtime::{LoopRequest, SeatId};

/// A second quit this long after a refused one ends the game unsaved. A sooner one is a held key's repeat, and by a
/// later one the warning is forgotten.
const FORCE_QUIT_WINDOW: Range<Duration> = Duration::from_secs(1)..Duration::from_secs(30);

impl Sandbox {
    /// Ends the seat. The owner's seat ends the whole game, so it may leave only once the world is saved.
    pub(super) fn quit(&mut self, seat: SeatId, is_owner: bool, now: Instant) {
        if !is_owner || self.save_before_ending(now) {
            self.requests.push_back(LoopRequest::Quit(seat));
        }
    }

    /// Saves, and returns whether the game may end. After a failed save it goes on, unless its owner quits a second
    /// time.
    pub(super) fn save_before_ending(&mut self, now: Instant) -> bool {
        let since_refusal = self.refused_quit.map_or(Duration::MAX, |refused| now.saturating_duration_since(refused));
        if FORCE_QUIT_WINDOW.contains(&since_refusal) {
            return true;
        }
        if since_refusal >= FORCE_QUIT_WINDOW.start {
            let Err(error) = self.host.save_now() else { return true };
            if let Some(owner) = self.sessions.values_mut().find(|session| session.is_owner) {
                owner.ui.close_screens();
            }
            let advice =
                "Mend that and save, or wait a second and quit again to put what is unsaved on any disk with room.";
            self.report_save_error(&format!("Not saved: {error:#}. {advice}"), now);
        }
        self.refused_quit = Some(now);
        false
    }
}
