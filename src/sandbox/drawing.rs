//! One seat's frame: the world or the map, and the interface over it.

use std::time::{Duration, Instant};

use glam::DVec3;

use super::PlayerSession;
use super::viewer::ViewerSession;
use crate::config::{EffectsLevel, ViewMode};
use crate::host::Host;
use crate::render::{
    Figure, FigureShadow, HorizonCache, HorizonDetail, Particles, Renderer, Target, View, Viewer, carried_light,
    figures, gear_figures,
};
use crate::runtime::FrameTime;
use crate::screen::{Frame, Redraw};
use crate::space::{Aabb, PerDimension, Region};
use crate::ui::viewport::{effects_at, place_of, view_of};
use crate::ui::{Backdrop, Scene};

/// The outline of a mob is this many blocks outside its box.
const OUTLINE_GAP: f64 = 0.08;

/// What the frames of all seats are drawn from.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    host: &'a Host,
    particles: &'a PerDimension<Particles>,
    horizons: &'a PerDimension<HorizonCache>,
}

impl<'a> Surroundings<'a> {
    pub fn new(
        host: &'a Host,
        particles: &'a PerDimension<Particles>,
        horizons: &'a PerDimension<HorizonCache>,
    ) -> Self {
        Self { host, particles, horizons }
    }

    /// The share of a core that each player's frames can have.
    fn core_share(&self) -> f64 {
        (rayon::current_num_threads() as f64 / self.host.sim.players.len().max(1) as f64).min(1.0)
    }
}

impl PlayerSession {
    /// The entities, other players and particles that this player may see.
    pub fn figures(&self, host: &Host, particles: &PerDimension<Particles>, fraction: f64) -> Vec<Figure> {
        let mut figures = figures(&host.sim, self.player, fraction);
        let dimension = host.sim.player(self.player).dimension;
        for player in host.sim.players.values().filter(|player| player.dimension == dimension) {
            figures.extend(gear_figures(player, host.sim.content(), fraction));
        }
        figures.extend(particles[dimension].figures(host.sim.ticks, fraction));
        figures
    }

    pub fn draw(&mut self, surroundings: Surroundings, frame: &mut Frame, time: FrameTime) -> Redraw {
        let Surroundings { host, particles, horizons } = surroundings;
        self.follow_player(host);
        let (sim, dimension) = (&host.sim, host.sim.dimension_of(self.player));
        let area = frame.text.area;
        let fraction = f64::from(time.fraction);
        let scene = Scene { viewer: self.viewer.as_ref().map(ViewerSession::lists), ..self.scene(host) };
        let (kind, map) = match self.ui.backdrop(area, &scene) {
            Backdrop::Nothing => (None, None),
            Backdrop::World { view, minimap } => (Some(view), minimap),
            Backdrop::Map(map) => (None, Some(map)),
        };
        if time.blank {
            self.viewport.forget();
        }

        let player = scene.player;
        let now = sim.ticks as f64 - 1.0 + fraction;
        let figures = self.figures(host, particles, fraction);
        let marked = self.viewer.as_ref().and_then(|viewer| viewer.marked_block(player));
        let plain_view = view_of(sim, player, self.ui.settings(), fraction);
        let mut ghosts = self.ghosts(host);
        // From within rock, a buried block is not seen at all.
        ghosts
            .extend(marked.filter(|_| plain_view.camera.sees_through_rock).map(|pos| (pos, dimension.world.get(pos))));
        let dug = player.dig.map(|dig| Target { pos: dig.pos, progress: dig.progress });
        // The top-down view marks the aimed tile even when a blow would land on a mob.
        let entity = player.aimed_entity(dimension).filter(|_| kind == Some(ViewMode::FirstPerson));
        let target_entity = entity.map(|id| {
            let body = dimension.entities[&id].body;
            Aabb::standing(body.position_at(fraction), body.width, body.height).grown(DVec3::splat(OUTLINE_GAP))
        });
        let aimed_at = player.target(&dimension.world).filter(|_| entity.is_none() && !player.is_spectator());
        let level = self.ui.settings().effects.unwrap_or(self.governor.level());
        let view = View {
            horizon: horizons[player.dimension].horizon(self.player),
            effects: effects_at(level),
            figures: &figures,
            own_shadow: player
                .is_present()
                .then(|| (player.body.position_at(fraction), FigureShadow::of(&player.body))),
            target: dug.or(aimed_at.map(|pos| Target { pos, progress: 0.0 })),
            target_entity,
            ghosts: &ghosts,
            selection: self.editing(host).map(|(_, region)| region).or(marked.map(|pos| Region::between(pos, pos))),
            hand: player.is_present().then(|| self.effects.hand(player, now)),
            hurt: self.effects.hurt(now),
            crosshair: Some(self.ui.pointed_cell().map_or(View::MIDDLE, |cell| place_of(cell, area))),
            carried_light: carried_light(player),
            ..plain_view
        };
        let viewer = Viewer { feet: scene.status.block, area, colors: frame.mode().colors, seen: None };
        let moving_frames = |session: &Self| session.viewport.first_person().map(Renderer::moving_frames);
        let (began, moved_before) = (Instant::now(), moving_frames(self));
        let (redraw, tiles_changed) = self.viewport.update(frame, kind, &view, viewer);
        if moving_frames(self) != moved_before {
            let budget = Duration::from_secs_f64(surroundings.core_share() / f64::from(self.ui.settings().fps));
            self.governor.note_frame(began.elapsed(), budget);
        }
        let has_quick_motion = self.viewport.first_person().is_none_or(Renderer::has_quick_motion);
        self.stillness.note_frame(has_quick_motion, dimension.world.revision(), sim.ticks);
        if kind == Some(ViewMode::FirstPerson) {
            let is_low = level == EffectsLevel::Low;
            let detail =
                if is_low { HorizonDetail::Coarse } else { HorizonDetail::for_picture(view.camera, &frame.picture) };
            self.horizon_detail = Some(detail);
        }
        let map_changed = self.map_cache.update(&dimension.world, map);
        if !(time.blank || tiles_changed || map_changed || self.ui.is_stale(&scene.status)) {
            return redraw;
        }
        let mode = frame.mode();
        self.viewport.draw_text(&mut frame.text);
        self.map_cache.draw(&mut frame.text, mode);
        self.ui.draw(&mut frame.text, &scene, mode);
        redraw.with_text()
    }
}
