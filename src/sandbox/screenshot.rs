//! Saving what the owner sees as a picture.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::{Sandbox, still_picture};
use crate::config::ViewMode;
use crate::render::{TopDownRenderer, View, Viewer, carried_light};
use crate::runtime::SeatId;
use crate::screen::Colors;
use crate::ui::viewport::view_of;

const SIZE: (usize, usize) = (1280, 720);

impl Sandbox {
    /// Saves a PNG of the view that is in use, and returns its path. It has no hand, crosshair or HUD.
    pub(super) fn take_screenshot(&self, seat: SeatId) -> Result<PathBuf> {
        let (sim, session) = (&self.host.sim, &self.sessions[&seat]);
        let player = sim.player(session.player);
        let (settings, figures) = (session.ui.settings(), session.figures(&self.host, &self.particles, 1.0));
        let view =
            View { figures: &figures, carried_light: carried_light(player), ..view_of(sim, player, settings, 1.0) };
        let picture = match settings.view {
            ViewMode::FirstPerson => {
                still_picture(&self.host, view, settings.horizon, self.horizons[player.dimension].tiles().clone(), SIZE)
            }
            ViewMode::TopDown => {
                let feet = session.scene(&self.host).status.block;
                let mut renderer = TopDownRenderer::default();
                renderer
                    .update(&view, Viewer { feet, area: session.viewport.area(), colors: Colors::True, seen: None });
                renderer.picture(sim.content())
            }
        };

        let folder = self.saves.screenshots();
        fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
        let mut paths = (1..=u32::MAX).map(|number| folder.join(format!("{}-{number}.png", self.host.name())));
        let path = paths.find(|path| !path.exists()).context("there are too many screenshots")?;
        picture.save(&path)?;
        Ok(path)
    }
}
