//! Limits on what a guest, who plays from another terminal, may cost the host.

use std::time::Instant;

use anyhow::{Result, bail, ensure};

use super::Sandbox;
use crate::config::{Change, Setting, Settings, Value};
use crate::runtime::SeatId;
use crate::screen::{Choice, Glyphs};
use crate::timing::{Rate, TokenBucket};
use crate::ui::Request;

const CHAT: Rate = Rate::per_second(1, 5);
const COMMANDS: Rate = Rate::per_second(5, 20);
/// The furthest horizon that a guest may have, in blocks.
const MAX_HORIZON: u32 = 2048;

/// The most that a guest's settings may ask for, since it is the host that draws their frames.
#[derive(Clone, Copy, Debug)]
pub struct GuestLimits {
    pub fps: u32,
    /// The view distance, in blocks.
    pub distance: u32,
}

impl Default for GuestLimits {
    fn default() -> Self {
        Self { fps: 30, distance: 96 }
    }
}

impl GuestLimits {
    pub(super) fn settings(self) -> Settings {
        Settings { fps: self.fps, distance: self.distance, ..Settings::default() }
    }

    /// The change that brings `settings` back within the limits, and the message that says why.
    fn correction(self, settings: &Settings) -> Option<(Change, String)> {
        let (setting, value, limit) = if settings.fps > self.fps {
            (Setting::Fps, Value::Number(self.fps), format!("at most {} frames a second", self.fps))
        } else if settings.distance > self.distance {
            (Setting::Distance, Value::Number(self.distance), format!("at most {} blocks", self.distance))
        } else if settings.horizon > MAX_HORIZON {
            (Setting::Horizon, Value::Number(MAX_HORIZON), format!("a horizon of at most {MAX_HORIZON} blocks"))
        } else {
            return None;
        };
        Some((Change::Setting(setting, value), format!("This server draws {limit}")))
    }

    /// The glyphs that a guest gets. Pixel images are refused, since they cost too much to draw and to send.
    pub(super) fn glyphs(wanted: Choice<Glyphs>) -> Choice<Glyphs> {
        if matches!(wanted, Choice::Fixed(Glyphs::Pixels | Glyphs::Sixel)) { Choice::Auto } else { wanted }
    }
}

/// How often one guest may chat and give commands.
pub(super) struct RateLimits {
    chat: TokenBucket,
    commands: TokenBucket,
}

impl Default for RateLimits {
    fn default() -> Self {
        Self { chat: TokenBucket::new(CHAT), commands: TokenBucket::new(COMMANDS) }
    }
}

impl Sandbox {
    /// Fails if the seat is a guest's and may not make this request now. A setting that is too high is put back.
    pub(super) fn enforce_guest_limits(&mut self, seat: SeatId, request: &Request, now: Instant) -> Result<()> {
        let Some(guest) = self.sessions.get_mut(&seat).filter(|session| !session.is_owner) else { return Ok(()) };
        match request {
            Request::Say(_) => ensure!(guest.rate_limits.chat.take(now), "Not sent: you may say one line a second"),
            Request::Run(_)
            | Request::Edit(_)
            | Request::Machine(_)
            | Request::Save
            | Request::SetDifficulty(_)
            | Request::SetRule(..)
            | Request::ListPlaces
            | Request::Search(_)
            | Request::GoTo(_) => {
                ensure!(guest.rate_limits.commands.take(now), "Too many commands at once")
            }
            Request::Configure(_) => {
                if let Some((correction, why)) = self.guest_limits.correction(guest.ui.settings()) {
                    guest.ui.configure(&correction);
                    bail!(why);
                }
            }
            _ => {}
        }
        Ok(())
    }
}
