//! The sandbox's state for one seat.

use super::guests::RateLimits;
use super::guide::Guide;
use super::importing::PendingImport;
use super::paste_preview::PastePreview;
use super::stillness::Stillness;
use super::view_effects::ViewEffects;
use super::viewer::ViewerSession;
use super::{EffectsGovernor, GuestLimits, SurveyBudget};
use crate::config::Settings;
use crate::host::{Host, SignalProbe, USUAL_RATE};
use crate::render::map::MapCache;
use crate::render::{HorizonDetail, Renderer};
use crate::screen::{Choice, Glyphs};
use crate::sim::PlayerId;
use crate::sound::{Captions, Hearing};
use crate::space::DimensionId;
use crate::ui::viewport::Viewport;
use crate::ui::{ProbeTrace, Scene, Ui};

/// A player in the world, and the interface through which one seat plays them.
pub(super) struct PlayerSession {
    pub player: PlayerId,
    /// Whether this is the seat at the program's own terminal. Every other seat is a guest's.
    pub is_owner: bool,
    pub ui: Ui,
    pub viewport: Viewport,
    pub governor: EffectsGovernor,
    /// The detail that the picture needs. `None` until the seat has shown one.
    pub horizon_detail: Option<HorizonDetail>,
    /// Whether there has been input since [`Self::wants_another_frame`] was last called.
    pub has_new_input: bool,
    /// The dimension that the viewport and the map show.
    dimension: DimensionId,
    pub map_cache: MapCache,
    /// A guest's share of the time for reading land that is not loaded.
    pub survey_budget: Option<SurveyBudget>,
    pub effects: ViewEffects,
    pub stillness: Stillness,
    /// `None` while the seat has neither sound nor captions.
    pub hearing: Option<Hearing>,
    pub captions: Captions,
    pub preview: Option<PastePreview>,
    pub import: Option<PendingImport>,
    pub rate_limits: RateLimits,
    guide: Guide,
    /// `None` unless the world is only viewed.
    pub viewer: Option<ViewerSession>,
}

impl PlayerSession {
    pub fn new(host: &Host, player: PlayerId, is_owner: bool, mut ui: Ui, guest_surveys: &SurveyBudget) -> Self {
        ui.note_used_hints(&host.journal(player).used_hints);
        let dimension = host.sim.player(player).dimension;
        let survey_budget = (!is_owner).then(|| guest_surveys.clone());
        Self {
            player,
            is_owner,
            ui,
            viewport: Viewport::default(),
            governor: EffectsGovernor::default(),
            horizon_detail: None,
            has_new_input: false,
            dimension,
            map_cache: map_cache(host, dimension, survey_budget.clone()),
            survey_budget,
            effects: ViewEffects::default(),
            stillness: Stillness::default(),
            hearing: None,
            captions: Captions::default(),
            preview: None,
            import: None,
            rate_limits: RateLimits::default(),
            guide: Guide::default(),
            viewer: host.viewed_world().map(ViewerSession::new),
        }
    }

    /// Forgets what has been drawn, if the player has gone to another dimension.
    pub fn follow_player(&mut self, host: &Host) {
        let dimension = host.sim.player(self.player).dimension;
        if std::mem::replace(&mut self.dimension, dimension) != dimension {
            self.viewport = Viewport::default();
            self.map_cache = map_cache(host, dimension, self.survey_budget.clone());
        }
    }

    pub fn update_guide(&mut self, host: &Host) {
        let player = host.sim.player(self.player);
        self.guide.update(host, player, player.goal(host.sim.content()).filter(|_| self.ui.settings().goals));
    }

    /// Whether a paused game should draw this seat again after its next frame. Input may make that frame start a picture
    /// that needs refining.
    pub fn wants_another_frame(&mut self) -> bool {
        std::mem::take(&mut self.has_new_input) || self.viewport.first_person().is_some_and(Renderer::is_refining)
    }

    /// The glyphs of the player's settings, or the nearest that a guest may have.
    pub fn glyphs(&self) -> Choice<Glyphs> {
        let wanted = self.ui.settings().glyphs;
        if self.is_owner { wanted } else { GuestLimits::glyphs(wanted) }
    }

    /// The settings that another screen on this seat is to use.
    pub fn effective_settings(&self) -> Settings {
        Settings { glyphs: self.glyphs(), ..self.ui.settings().clone() }
    }

    /// The scene, but for a viewer's lists, which borrow the session.
    pub fn scene<'a>(&self, host: &'a Host) -> Scene<'a> {
        let mut scene = Scene {
            world_name: host.name(),
            markers: host.markers(host.sim.player(self.player).dimension),
            landmarks: &host.journal(self.player).landmarks,
            is_owner: self.is_owner,
            ..Scene::of(&host.sim, self.player)
        };
        scene.status.journey.bearings.splice(..0, self.guide.bearing(scene.player));
        scene.status.editing = self.editing(host).map(|(editing, _)| editing);
        scene.status.frozen_at = host.pace.is_frozen.then(|| scene.dimension.schedule.game_time());
        scene.status.tick_rate = Some(host.pace.rate).filter(|&rate| rate != USUAL_RATE);
        scene.status.probes = host.probes(self.player).iter().map(|probe| trace_of(probe, host)).collect();
        scene
    }

    /// Calls `act` with the interface, and with a scene in which the view can be pointed into.
    pub fn with_scene<T>(&mut self, host: &Host, act: impl FnOnce(&mut Ui, &Scene) -> T) -> T {
        let scene = self.scene(host);
        let tile_at = |cell| self.viewport.tile_at(cell);
        let ray_at = |cell| self.viewport.ray_at(cell);
        let viewer = self.viewer.as_ref().map(ViewerSession::lists);
        act(&mut self.ui, &Scene { viewer, tile_at: &tile_at, ray_at: &ray_at, ..scene })
    }
}

fn map_cache(host: &Host, dimension: DimensionId, budget: Option<SurveyBudget>) -> MapCache {
    let source = host.chunk_source(dimension);
    let survey = move |pos| Some(source.column(pos));
    match budget {
        Some(budget) => MapCache::new(budget.throttle(survey)),
        None => MapCache::new(survey),
    }
}

fn trace_of(probe: &SignalProbe, host: &Host) -> ProbeTrace {
    let (dimension, pos) = (&host.sim.dimensions[probe.place.dimension], probe.place.pos);
    let samples = probe.samples.iter().copied().collect();
    ProbeTrace { label: dimension.world.get(pos).block.label(), samples, strength: dimension.signal_at(pos) }
}
