//! How long one player's view has kept still, which says how seldom the loop may wake for it.

use crate::sim::{Intent, Player};

/// A view counts as still this many ticks after it last moved, which is longer than any swing or flash.
const STILL_TICKS: u64 = 45;
/// Before a still camera the renderer moves rain and near figures once in this many ticks, and all else half as often.
const LIVELY_BATCH: u32 = 3;
const CALM_BATCH: u32 = 2 * LIVELY_BATCH;

/// Times are in the world's ticks.
#[derive(Default)]
pub(super) struct Stillness {
    /// When the player last pressed something, moved or was hurt.
    active_at: u64,
    /// When a block last changed, or a frame last showed something that moves quickly.
    lively_at: u64,
    /// The world's revision at the last frame.
    revision: u64,
}

impl Stillness {
    pub fn note_activity(&mut self, now: u64) {
        self.active_at = now;
    }

    pub fn note_tick(&mut self, intent: &Intent, player: &Player, now: u64) {
        if intent.look != player.look || player.body.position != player.body.previous || player.dig.is_some() {
            self.active_at = now;
        }
    }

    pub fn note_frame(&mut self, has_quick_motion: bool, revision: u64, now: u64) {
        if std::mem::replace(&mut self.revision, revision) != revision || has_quick_motion {
            self.lively_at = now;
        }
    }

    pub fn ticks_per_wake(&self, now: u64) -> u32 {
        if now <= self.active_at + STILL_TICKS {
            1
        } else if now <= self.lively_at + STILL_TICKS {
            LIVELY_BATCH
        } else {
            CALM_BATCH
        }
    }
}
