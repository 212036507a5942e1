//! Gives the renderer's horizon the host's land.

use std::time::Instant;

use super::Sandbox;
use crate::host::Host;
use crate::render::{HorizonCache, HorizonDetail, HorizonRequest, HorizonTiles, Renderer, View};
use crate::screen::Picture;
use crate::space::DimensionId;
use crate::ui::viewport::view_of;

/// A cache that surveys the land of a dimension in the background.
pub fn horizon_cache(host: &Host, dimension: DimensionId) -> HorizonCache {
    let source = host.chunk_source(dimension);
    HorizonCache::new(host.sim.content(), move |area| source.outline(area))
}

/// A fully refined picture of a view, whose horizon is `horizon` blocks off. Whatever `tiles` lack is surveyed first.
pub fn still_picture(host: &Host, view: View, horizon: u32, mut tiles: HorizonTiles, size: (usize, usize)) -> Picture {
    let mut picture = Picture::new(size.0, size.1, 1.0);
    let request = request_for(&view, horizon, HorizonDetail::for_picture(view.camera, &picture));
    if let Some(request) = request {
        let source = host.chunk_source(view.world.dimension);
        tiles.complete(view.world.content, request.areas_in_sight(view.camera, &picture), |area| source.outline(area));
    }
    Renderer::still(&mut picture, &View { horizon: request.map(|request| tiles.horizon(request)), ..view });
    picture
}

/// `None` where no horizon is drawn, as under a roof.
fn request_for(view: &View, horizon: u32, detail: HorizonDetail) -> Option<HorizonRequest> {
    HorizonRequest::new(view.camera, horizon, detail).filter(|_| view.world.dimension.under_roof().is_none())
}

impl Sandbox {
    /// Tells the caches what has been built, and where the players are now.
    pub(super) fn update_horizons(&mut self, now: Instant) {
        for dimension in DimensionId::ALL {
            for column in self.host.take_restaged_columns(dimension) {
                self.horizons[dimension].note_changed(column);
            }
            let sim = &self.host.sim;
            let requests = self.sessions.values().filter_map(|session| {
                let player = Some(sim.player(session.player)).filter(|player| player.dimension == dimension)?;
                let settings = session.ui.settings();
                let view = view_of(sim, player, settings, 1.0);
                Some((session.player, request_for(&view, settings.horizon, session.horizon_detail?)?))
            });
            self.horizons[dimension].update(&requests.collect(), now);
        }
    }
}
