//! The game on a seat: joins each player's `ui` to one `host`.

mod container_listing;
mod drawing;
mod edit_target;
mod editing_keys;
mod events;
mod folder_listing;
mod governor;
mod guests;
mod guide;
mod hearing;
mod horizon;
mod hosting;
mod importing;
mod lookup;
mod machine_keys;
mod messages;
mod mob_events;
mod paste_preview;
mod player_session;
mod quitting;
mod requests;
mod screenshot;
mod stillness;
mod survey_budget;
mod view_effects;
mod viewer;
mod worlds;

use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;

use self::drawing::Surroundings;
pub use self::editing_keys::command_for_key;
pub use self::governor::EffectsGovernor;
pub use self::guests::GuestLimits;
pub use self::horizon::{horizon_cache, still_picture};
pub use self::hosting::{DEFAULT_MAX_PLAYERS, NO_SERVER, ServerControl};
use self::player_session::PlayerSession;
pub use self::survey_budget::SurveyBudget;
use crate::config::{ConfigFile, Settings, ViewMode};
use crate::host::{Host, LOCAL_PLAYER};
use crate::render::{HorizonCache, Particles};
use crate::runtime::{
    DrawJob, FrameTime, LoopActivity, LoopRequest, Occupant, Preferences, Screen, SeatId, Transition,
};
use crate::save::Saves;
use crate::screen::{Frame, Redraw};
use crate::sim::InventoryAction;
use crate::sound::Soundtrack;
use crate::space::{DimensionId, Face, PerDimension};
use crate::term::{Capabilities, TermEvent};
use crate::ui::{Tone, Ui};

/// How soon a paused game polls again while a map or the horizon is being surveyed, a picture refined or a file read.
const BUSY_POLL: Duration = Duration::from_millis(50);

/// Makes the screen that the menu's "Arcade" pushes, from the seat, a guest's name and the world's folder, the seat's
/// settings and the time. With `None`, the seat stays in the menu.
pub type OpenArcade = Box<dyn FnMut(SeatId, Option<(String, PathBuf)>, Settings, Instant) -> Option<Box<dyn Screen>>>;

/// One open world as a screen. It is at the bottom of every seat's stack.
pub struct Sandbox {
    pub host: Host,
    pub guest_limits: GuestLimits,
    /// Without a server control, the menu cannot open the game to others.
    pub server_control: Option<Box<dyn ServerControl>>,
    pub open_arcade: OpenArcade,
    /// The log gets every error and every piece of advice about the saved world.
    pub log: Box<dyn Fn(&str)>,
    /// What the owner hears. Without it the game is silent. Guests never have one.
    pub soundtrack: Option<Soundtrack>,
    /// The owner has suspended the game. The sound device plays on unless the process is stopped too.
    is_suspended: bool,
    /// Whether the owner's terminal is on another machine, so that they get captions as a guest does.
    pub is_owner_remote: bool,
    saves: Saves,
    /// The file that the owner's changes of settings are written to.
    config: ConfigFile,
    /// The settings that the owner starts with.
    owner_settings: Settings,
    sessions: BTreeMap<SeatId, PlayerSession>,
    particles: PerDimension<Particles>,
    horizons: PerDimension<HorizonCache>,
    guest_surveys: SurveyBudget,
    /// The folder that the file chooser showed last.
    import_folder: Option<PathBuf>,
    requests: VecDeque<LoopRequest>,
    /// The interfaces measure time from this instant.
    epoch: Instant,
    /// When quitting was last refused because the world could not be saved.
    refused_quit: Option<Instant>,
    /// Sound waits for the first frame, so that opening a device cannot delay that.
    has_drawn: bool,
}

impl Sandbox {
    /// `owner_settings` are those of the local seat, whose changes to them are written to `config`.
    pub fn new(host: Host, saves: Saves, config: ConfigFile, owner_settings: Settings) -> Self {
        Self {
            horizons: PerDimension::from_fn(|dimension| horizon_cache(&host, dimension)),
            host,
            guest_limits: GuestLimits::default(),
            server_control: None,
            open_arcade: Box::new(|_, _, _, _| None),
            log: Box::new(|_| {}),
            soundtrack: None,
            is_suspended: false,
            is_owner_remote: false,
            saves,
            config,
            owner_settings,
            sessions: BTreeMap::new(),
            particles: PerDimension::default(),
            guest_surveys: SurveyBudget::default(),
            import_folder: None,
            requests: VecDeque::new(),
            epoch: Instant::now(),
            refused_quit: None,
            has_drawn: false,
        }
    }

    pub fn particles(&self) -> &PerDimension<Particles> {
        &self.particles
    }

    pub fn horizons(&self) -> &PerDimension<HorizonCache> {
        &self.horizons
    }

    fn since_epoch(&self, now: Instant) -> Duration {
        now.saturating_duration_since(self.epoch)
    }

    /// Whether the world stands still: nobody is playing, or one player is and has paused.
    fn is_paused(&self) -> bool {
        self.sessions.len() <= 1 && self.sessions.values().all(|session| session.ui.pauses())
    }
}

impl Screen for Sandbox {
    fn join(&mut self, seat: SeatId, occupant: &Occupant) -> Result<()> {
        let (name, settings) = match occupant {
            Occupant::Local => (LOCAL_PLAYER, self.owner_settings.clone()),
            Occupant::Remote(name) => (name.as_str(), self.guest_limits.settings()),
        };
        let player = self.host.join(name)?;
        self.broadcast(&format!("{name} joined"), Tone::Good, Instant::now());
        let is_owner = *occupant == Occupant::Local;
        let session = PlayerSession::new(&self.host, player, is_owner, Ui::new(settings), &self.guest_surveys);
        self.sessions.insert(seat, session);
        Ok(())
    }

    fn leave(&mut self, seat: SeatId) {
        let Some(PlayerSession { player, is_owner, .. }) = self.sessions.remove(&seat) else { return };
        if is_owner && self.host.viewed_world().is_none() {
            self.saves.note_played(self.host.name());
        }
        self.broadcast(&format!("{} left", self.host.sim.player(player).name), Tone::Plain, Instant::now());
        self.host.leave(player);
    }

    fn input(&mut self, seat: SeatId, event: &TermEvent, terminal: &Capabilities, now: Instant) -> Transition {
        let time = self.since_epoch(now);
        let Some(session) = self.sessions.get_mut(&seat) else { return Transition::Stay };
        session.stillness.note_activity(self.host.sim.ticks);
        session.has_new_input = true;
        let request = session.with_scene(&self.host, |ui, scene| ui.input(event, terminal, scene, time));
        self.host.note_used_hints(session.player, session.ui.used_hints());
        match request {
            Some(request) => self.handle_request(seat, request, now),
            None => Transition::Stay,
        }
    }

    fn poll(&mut self, now: Instant) -> Result<LoopActivity> {
        for session in self.sessions.values() {
            self.host.set_distance(session.player, session.ui.settings().distance);
        }
        let mut wake = self.host.poll(now);
        self.host.ensure_readable()?;
        self.show_notices(now);
        self.show_events(now);
        self.update_horizons(now);
        let is_surveying = self.horizons.values().any(HorizonCache::is_busy)
            || self.sessions.values().any(|session| session.map_cache.is_busy());
        let is_busy = self.advance_imports(now) | self.advance_lookups() | is_surveying;
        if self.is_paused() {
            self.pause_sound();
            let is_busy = is_busy | self.sessions.values_mut().any(PlayerSession::wants_another_frame);
            let wake = if is_busy { Some(wake.min(now + BUSY_POLL)) } else { (!self.host.is_idle()).then_some(wake) };
            return Ok(LoopActivity::Idle { wake });
        }
        if is_busy {
            wake = wake.min(now + BUSY_POLL);
        }
        let batches = self.sessions.values().map(|session| session.stillness.ticks_per_wake(self.host.sim.ticks));
        Ok(match batches.min() {
            Some(ticks) if ticks > 1 && wake > now + BUSY_POLL => LoopActivity::Batched { ticks },
            _ => LoopActivity::Running,
        })
    }

    fn tick(&mut self, now: Instant) {
        let time = self.since_epoch(now);
        let mut top_down_walkers = Vec::new();
        let mut pasting_seats = Vec::new();
        let mut looking_seats = Vec::new();
        for (&seat, session) in &mut self.sessions {
            let mut intent = session.with_scene(&self.host, |ui, scene| ui.tick(scene, time));
            session.effects.note(&intent, self.host.sim.ticks);
            session.stillness.note_tick(&intent, self.host.sim.player(session.player), self.host.sim.ticks);
            if session.ui.settings().view == ViewMode::TopDown && intent.walk.length() > 0.1 {
                top_down_walkers.push((seat, Face::nearest(intent.walk)));
            }
            session.update_preview(&self.host);
            session.update_guide(&self.host);
            if session.take_paste_press(&mut intent) {
                pasting_seats.push(seat);
            }
            if session.viewer.is_some() && viewer::take_look_press(&mut intent) {
                looking_seats.push(seat);
            }
            self.host.sim.set_intent(session.player, intent);
            if self.host.sim.player(session.player).opened().is_some() && !session.ui.has_screen() {
                _ = self.host.sim.acting(session.player).perform(InventoryAction::Close);
            }
        }
        for seat in pasting_seats {
            self.paste(seat, now);
        }
        let was_night = self.host.sim.sky.is_night();
        self.host.tick();
        for seat in looking_seats {
            self.look_inside(seat, now);
        }
        for dimension in DimensionId::ALL {
            self.particles[dimension].spawn_splashes(&self.host.sim, dimension);
        }
        for (seat, side) in top_down_walkers {
            self.explain_obstacle(seat, side, now);
        }
        if self.host.sim.sky.is_night() && !was_night {
            self.warn_of_night(now);
        }
        self.show_notices(now);
        self.show_events(now);
        self.listen();
    }

    fn next_request(&mut self) -> Option<LoopRequest> {
        self.requests.pop_front()
    }

    fn preferences(&self, seat: SeatId) -> Preferences {
        let Some(session) = self.sessions.get(&seat) else { return Preferences::default() };
        let &Settings { colors, fps, .. } = session.ui.settings();
        Preferences { glyphs: session.glyphs(), colors, fps, mouse: session.ui.mouse_reports() }
    }

    fn draw(&mut self, seat: SeatId, frame: &mut Frame, time: FrameTime) -> Redraw {
        self.has_drawn = true;
        let surroundings = Surroundings::new(&self.host, &self.particles, &self.horizons);
        match self.sessions.get_mut(&seat) {
            Some(session) => session.draw(surroundings, frame, time),
            None => Redraw::Nothing,
        }
    }

    /// Guests' frames are drawn in parallel. The owner has no job, so their frame is never put off for lack of time.
    fn draw_jobs(&mut self) -> BTreeMap<SeatId, DrawJob<'_>> {
        let surroundings = Surroundings::new(&self.host, &self.particles, &self.horizons);
        let mut jobs = BTreeMap::<SeatId, DrawJob>::new();
        for (&seat, session) in &mut self.sessions {
            if !session.is_owner {
                jobs.insert(seat, Box::new(move |frame, time| session.draw(surroundings, frame, time)));
            }
        }
        jobs
    }

    fn set_suspended(&mut self, is_suspended: bool) {
        self.is_suspended = is_suspended;
        if is_suspended {
            self.pause_sound();
        }
    }

    fn may_stop(&mut self, now: Instant) -> bool {
        self.save_before_ending(now)
    }

    fn finish(&mut self) -> Result<()> {
        self.soundtrack = None;
        self.host.save_or_rescue()
    }
}
