//! Gives the renderer's horizon the host's land.

use std::time::Instant;

use super::Sandbox;
use crate::host::Host;
use crate::render::{HorizonCache, HorizonDetail, HorizonRequest, HorizonTiles, Renderer, View};
use crate::screen::Picture;
use crate::ui::viewport::view_of;

/// A cache that surveys the land of `host` in the background.
pub fn horizon_cache(host: &Host) -> HorizonCache {
    let source = host.chunk_source();
    HorizonCache::new(host.sim.dimension.world.content, move |area| source.outline(area))
}

/// A fully refined picture of a view, whose horizon is `horizon` blocks off. Whatever `tiles` lack is surveyed first.
pub fn still_picture(host: &Host, view: View, horizon: u32, mut tiles: HorizonTiles, size: (usize, usize)) -> Picture {
    let mut picture = Picture::new(size.0, size.1, 1.0);
    let request = HorizonRequest::new(view.camera, horizon, HorizonDetail::for_picture(view.camera, &picture));
    if let Some(request) = request {
        let source = host.chunk_source();
        tiles.complete(view.world.content, request.areas_in_sight(view.camera, &picture), |area| source.outline(area));
    }
    Renderer::still(&mut picture, &View { horizon: request.map(|request| tiles.horizon(request)), ..view });
    picture
}

impl Sandbox {
    /// Tells the cache what has been built, and where the players are now.
    pub(super) fn update_horizons(&mut self, now: Instant) {
        for column in self.host.take_restaged_columns() {
            self.horizons.note_changed(column);
        }
        let sim = &self.host.sim;
        let requests = self.sessions.values().filter_map(|session| {
            let settings = session.ui.settings();
            let camera = view_of(sim, sim.player(session.player), settings, 1.0).camera;
            Some((session.player, HorizonRequest::new(camera, settings.horizon, session.horizon_detail?)?))
        });
        self.horizons.update(&requests.collect(), now);
    }
}
