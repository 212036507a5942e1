//! The sandbox's state for one seat.

use super::drawing::ViewEffects;
use super::guests::RateLimits;
use super::importing::PendingImport;
use super::paste_preview::PastePreview;
use super::{EffectsGovernor, GuestLimits, SurveyBudget};
use crate::config::Settings;
use crate::host::Host;
use crate::render::map::MapCache;
use crate::render::{HorizonDetail, Renderer};
use crate::screen::{Choice, Glyphs};
use crate::sim::PlayerId;
use crate::ui::viewport::Viewport;
use crate::ui::{Scene, Ui};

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
    pub map_cache: MapCache,
    pub effects: ViewEffects,
    pub preview: Option<PastePreview>,
    pub import: Option<PendingImport>,
    pub rate_limits: RateLimits,
}

impl PlayerSession {
    pub fn new(host: &Host, player: PlayerId, is_owner: bool, mut ui: Ui, guest_surveys: &SurveyBudget) -> Self {
        ui.note_used_hints(&host.journal(player).used_hints);
        let source = host.chunk_source();
        let survey = move |pos| Some(source.column(pos));
        Self {
            player,
            is_owner,
            ui,
            viewport: Viewport::default(),
            governor: EffectsGovernor::default(),
            horizon_detail: None,
            has_new_input: false,
            map_cache: if is_owner {
                MapCache::new(survey)
            } else {
                MapCache::new(guest_surveys.clone().throttle(survey))
            },
            effects: ViewEffects::default(),
            preview: None,
            import: None,
            rate_limits: RateLimits::default(),
        }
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

    pub fn scene<'a>(&self, host: &'a Host) -> Scene<'a> {
        let mut scene = Scene {
            world_name: host.name(),
            markers: host.markers(),
            landmarks: &host.journal(self.player).landmarks,
            is_owner: self.is_owner,
            ..Scene::of(&host.sim, self.player)
        };
        scene.status.editing = self.editing(host).map(|(editing, _)| editing);
        scene
    }

    /// Calls `act` with the interface, and with a scene in which the view can be pointed into.
    pub fn with_scene<T>(&mut self, host: &Host, act: impl FnOnce(&mut Ui, &Scene) -> T) -> T {
        let scene = self.scene(host);
        let tile_at = |cell| self.viewport.tile_at(cell);
        let ray_at = |cell| self.viewport.ray_at(cell);
        act(&mut self.ui, &Scene { tile_at: &tile_at, ray_at: &ray_at, ..scene })
    }
}
