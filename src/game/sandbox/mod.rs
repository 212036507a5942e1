//! The sandbox: the rules that join one open world to any number of seats.

mod building;
mod drawing;
mod markers;
mod news;
mod requests;
mod screenshot;
mod visitors;
mod worlds;

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::viewport::Viewport;
use super::{Activity, Host, LOCAL_PLAYER, Moment, Occupant, Painter, Preferences, Request, Rules, SeatId};
use crate::config::{ConfigFile, Settings, ViewMode};
use crate::render::map::MapCache;
use crate::save::Saves;
use crate::screen::{Frame, Redraw};
use crate::sim::PlayerId;
use crate::space::Face;
use crate::term::{Capabilities, TermEvent};
use crate::ui::{Scene, Tone, Ui};
use building::Preview;
use drawing::Feedback;
pub use visitors::{GuestLimits, NO_SERVER, ServerControl, USUAL_PLAYERS};
use visitors::{RateLimits, survey_in_turn};

/// How soon a paused game looks again at a map that is still being surveyed.
const MAP_POLL: Duration = Duration::from_millis(50);

pub struct Sandbox {
    pub host: Host,
    pub guest_limits: GuestLimits,
    /// Without one, the menu cannot open the game to others.
    pub server_control: Option<Box<dyn ServerControl>>,
    /// Is told of trouble with the saved world.
    pub log: Box<dyn Fn(&str)>,
    saves: Saves,
    /// The local player's.
    config: ConfigFile,
    settings: Settings,
    participants: BTreeMap<SeatId, Participant>,
    requests: VecDeque<Request>,
    for_arcade: Vec<SeatId>,
    /// The interface counts time from here.
    epoch: Instant,
    /// When the game was last asked to end and went on, since a save failed.
    refused_quit: Option<Instant>,
}

/// Whoever is in one seat.
struct Participant {
    player: PlayerId,
    /// At the program's own terminal.
    is_owner: bool,
    ui: Ui,
    viewport: Viewport,
    atlas: MapCache,
    feedback: Feedback,
    preview: Option<Preview>,
    rate_limits: RateLimits,
}

impl Participant {
    fn new(host: &Host, player: PlayerId, is_owner: bool, settings: Settings) -> Self {
        let land = host.land();
        let atlas =
            MapCache::new(move |pos| Some(if is_owner { land.chunk(pos) } else { survey_in_turn(|| land.chunk(pos)) }));
        Self {
            player,
            is_owner,
            ui: Ui::new(settings),
            viewport: Viewport::default(),
            atlas,
            feedback: Feedback::default(),
            preview: None,
            rate_limits: RateLimits::default(),
        }
    }

    fn scene<'a>(&self, host: &'a Host) -> Scene<'a> {
        let mut scene = Scene { world_name: host.name(), is_owner: self.is_owner, ..Scene::of(&host.sim, self.player) };
        scene.status.editing = self.editing(host).map(|(editing, _)| editing);
        scene
    }

    fn with_scene<T>(&mut self, host: &Host, act: impl FnOnce(&mut Ui, &Scene) -> T) -> T {
        let (scene, tile_at) = (self.scene(host), |cell| self.viewport.tile_at(cell));
        act(&mut self.ui, &Scene { tile_at: &tile_at, ..scene })
    }
}

impl Sandbox {
    /// `settings` are the local player's, whose changes are written to `config`.
    pub fn new(host: Host, saves: Saves, config: ConfigFile, settings: Settings) -> Self {
        Self {
            host,
            guest_limits: GuestLimits::default(),
            server_control: None,
            log: Box::new(|_| {}),
            saves,
            config,
            settings,
            participants: BTreeMap::new(),
            requests: VecDeque::new(),
            for_arcade: Vec::new(),
            epoch: Instant::now(),
            refused_quit: None,
        }
    }

    /// A seat that has chosen the arcade in its menu, with its settings. Taking it there is up to the caller.
    pub fn next_for_arcade(&mut self) -> Option<(SeatId, Settings)> {
        let seat = self.for_arcade.pop()?;
        Some((seat, self.participants.get(&seat)?.ui.settings().clone()))
    }

    fn since_epoch(&self, now: Instant) -> Duration {
        now.saturating_duration_since(self.epoch)
    }

    /// Only someone who plays alone can stop the world.
    fn is_paused(&self) -> bool {
        self.participants.len() <= 1 && self.participants.values().all(|participant| participant.ui.pauses())
    }
}

impl Rules for Sandbox {
    fn join(&mut self, seat: SeatId, occupant: &Occupant) -> Result<()> {
        let (name, settings) = match occupant {
            Occupant::Local => (LOCAL_PLAYER, self.settings.clone()),
            Occupant::Remote(name) => (name.as_str(), self.guest_limits.settings()),
        };
        let player = self.host.join(name)?;
        self.tell_all(&format!("{name} joined"), Tone::Good, Instant::now());
        self.participants.insert(seat, Participant::new(&self.host, player, *occupant == Occupant::Local, settings));
        Ok(())
    }

    fn leave(&mut self, seat: SeatId) {
        let Some(Participant { player, .. }) = self.participants.remove(&seat) else { return };
        self.tell_all(&format!("{} left", self.host.sim.player(player).name), Tone::Plain, Instant::now());
        self.host.leave(player);
    }

    fn input(&mut self, seat: SeatId, event: &TermEvent, terminal: &Capabilities, now: Instant) {
        let time = self.since_epoch(now);
        let Some(participant) = self.participants.get_mut(&seat) else { return };
        participant.feedback.stirred_at = self.host.sim.ticks;
        if let Some(request) = participant.with_scene(&self.host, |ui, scene| ui.input(event, terminal, scene, time)) {
            self.answer(seat, request, now);
        }
    }

    fn poll(&mut self, now: Instant) -> Result<Activity> {
        for participant in self.participants.values() {
            self.host.set_distance(participant.player, participant.ui.settings().distance);
        }
        let wake = self.host.poll(now);
        self.host.ensure_readable()?;
        self.spread_news(now);
        let is_surveying = self.participants.values().any(|participant| participant.atlas.is_busy());
        let wake = if is_surveying { wake.min(now + MAP_POLL) } else { wake };
        Ok(if self.is_paused() {
            Activity::Idle { wake: Some(wake).filter(|_| !self.host.is_at_rest()) }
        } else if self.participants.values().all(|seated| seated.feedback.is_calm(self.host.sim.ticks))
            && wake > now + MAP_POLL
        {
            Activity::Dozing
        } else {
            Activity::Running
        })
    }

    fn tick(&mut self, now: Instant) {
        let time = self.since_epoch(now);
        let (mut pushes, mut pastes) = (Vec::new(), Vec::new());
        for (&seat, participant) in &mut self.participants {
            let mut intent = participant.with_scene(&self.host, |ui, scene| ui.tick(scene, time));
            participant.feedback.note(&intent, self.host.sim.player(participant.player), self.host.sim.ticks);
            if participant.ui.settings().view == ViewMode::TopDown && intent.walk.length() > 0.1 {
                pushes.push((seat, Face::nearest(intent.walk)));
            }
            pastes.extend(participant.takes_placing(&self.host, &mut intent).then_some(seat));
            self.host.sim.steer(participant.player, intent);
        }
        pastes.into_iter().for_each(|seat| self.paste(seat, now));
        let was_night = self.host.sim.sky.is_night();
        self.host.tick();
        pushes.into_iter().for_each(|(seat, side)| self.explain_obstacle(seat, side, now));
        if self.host.sim.sky.is_night() && !was_night {
            self.warn_of_night(now);
        }
        self.spread_news(now);
    }

    fn next_request(&mut self) -> Option<Request> {
        self.requests.pop_front()
    }

    fn preferences(&self, seat: SeatId) -> Preferences {
        self.participants.get(&seat).map_or_else(Preferences::default, |Participant { ui, is_owner, .. }| {
            let &Settings { glyphs, colors, fps, .. } = ui.settings();
            let glyphs = if *is_owner { glyphs } else { GuestLimits::glyphs(glyphs) };
            Preferences { glyphs, colors, fps, mouse: ui.mouse_reports() }
        })
    }

    fn draw(&mut self, seat: SeatId, frame: &mut Frame, moment: Moment) -> Redraw {
        let participant = self.participants.get_mut(&seat);
        participant.map_or(Redraw::Nothing, |participant| participant.draw(&self.host, frame, moment))
    }

    fn painters(&mut self) -> BTreeMap<SeatId, Painter<'_>> {
        let (host, visitors) = (&self.host, self.participants.iter_mut().filter(|(_, seated)| !seated.is_owner));
        visitors
            .map(|(&seat, visitor)| (seat, Box::new(|frame: &mut _, moment| visitor.draw(host, frame, moment)) as _))
            .collect()
    }

    fn may_stop(&mut self, now: Instant) -> bool {
        self.save_before_ending(now)
    }

    fn finish(&mut self) -> Result<()> {
        self.host.save_or_rescue()
    }
}
