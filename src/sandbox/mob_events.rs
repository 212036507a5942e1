//! Turns what mobs do into messages.

use std::time::Instant;

use glam::DVec3;

use super::Sandbox;
use super::events::direction_words;
use crate::sim::MobEvent;
use crate::space::Look;
use crate::ui::Tone;

impl Sandbox {
    /// Returns `None` if the event's player has left.
    pub(super) fn show_mob_event(&mut self, event: MobEvent, at: DVec3, now: Instant) -> Option<()> {
        match event {
            MobEvent::Warned(id, words) => {
                let player = self.host.sim.players.get(&id)?;
                let side = direction_words(player.look, Look::along(at - player.body.position).yaw);
                self.show_toast(id, &format!("{words}{side}!"), Tone::Bad, now);
            }
        }
        Some(())
    }
}
