//! What someone who plays from elsewhere may cost the host, and how the game is opened to them.

use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};

use super::Sandbox;
use crate::config::{Change, Setting, Settings, Value};
use crate::game::{Rate, Roster, SeatId, TokenBucket};
use crate::screen::{Choice, Glyphs};
use crate::ui::{HostingPlan, HostingState, Reply, Request};

/// How many may play from elsewhere at once, unless the host says otherwise.
pub const USUAL_PLAYERS: u16 = 32;
pub const NO_SERVER: &str =
    "this tuxel was built without its server; build it again without --no-default-features, or with --features server";

const CHAT: Rate = Rate::per_second(1, 5);
const COMMANDS: Rate = Rate::per_second(5, 20);

/// Lets others into a running game.
pub trait ServerControl {
    fn open(&mut self, plan: HostingPlan, roster: Roster) -> Result<()>;

    /// Sends away all who came. Never blocks.
    fn close(&mut self);

    fn state(&self) -> HostingState;
}

/// The most that a visitor's settings may ask for, since it is the host that draws their frames.
#[derive(Clone, Copy, Debug)]
pub struct GuestLimits {
    pub fps: u32,
    /// In blocks.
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

    /// The change that undoes what is too much in `settings`, and why.
    fn correction(self, settings: &Settings) -> Option<(Change, String)> {
        let (setting, value, limit) = if settings.fps > self.fps {
            (Setting::Fps, Value::Number(self.fps), format!("at most {} frames a second", self.fps))
        } else if settings.distance > self.distance {
            (Setting::Distance, Value::Number(self.distance), format!("at most {} blocks", self.distance))
        } else {
            return None;
        };
        Some((Change::Setting(setting, value), format!("This server draws {limit}")))
    }

    /// A stream of images is too much to draw and to send.
    pub(super) fn glyphs(wanted: Choice<Glyphs>) -> Choice<Glyphs> {
        if wanted == Choice::Fixed(Glyphs::Pixels) { Choice::Auto } else { wanted }
    }
}

/// Has all visitors' maps together take at most half of one core, however far they zoom out.
pub(super) fn survey_in_turn<T>(survey: impl FnOnce() -> T) -> T {
    static TURN: Mutex<()> = Mutex::new(());
    let (turn, began) = (TURN.lock().unwrap_or_else(PoisonError::into_inner), Instant::now());
    let (surveyed, took) = (survey(), began.elapsed());
    std::thread::sleep(took);
    drop(turn);
    // The lock is not fair, so the next in line is given time to take it.
    std::thread::sleep(took / 8);
    surveyed
}

/// How often one visitor may speak and give commands.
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
    /// Fails if a visitor may not do this now. A setting that is too high is put back.
    pub(super) fn restrain(&mut self, seat: SeatId, request: &Request, now: Instant) -> Result<()> {
        let Some(visitor) = self.participants.get_mut(&seat).filter(|seated| !seated.is_owner) else { return Ok(()) };
        match request {
            Request::Say(_) => ensure!(visitor.rate_limits.chat.take(now), "Not sent: you may say one line a second"),
            Request::Run(_) | Request::Edit(_) | Request::Save => {
                ensure!(visitor.rate_limits.commands.take(now), "Too many commands at once")
            }
            Request::Configure(_) => {
                if let Some((correction, why)) = self.guest_limits.correction(visitor.ui.settings()) {
                    visitor.ui.configure(&correction);
                    bail!(why);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Replies with how things stand afterwards.
    pub(super) fn control_server(&mut self, request: &Request) -> Result<Reply> {
        let server_control = self.server_control.as_mut().context(NO_SERVER)?;
        match *request {
            Request::StartHosting(plan) => {
                self.host.roster.ensure_whole()?;
                server_control.open(plan, self.host.roster.clone())?;
            }
            Request::StopHosting => server_control.close(),
            _ => {}
        }
        Ok(Reply::Hosting(server_control.state()))
    }

    pub(super) fn is_open_to_others(&self) -> bool {
        self.server_control.as_ref().is_some_and(|server_control| server_control.state().invitation.is_some())
    }
}
