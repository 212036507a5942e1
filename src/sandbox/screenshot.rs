//! Saving what the owner sees as a picture.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::Sandbox;
use crate::render::{Renderer, View, carried_light};
use crate::runtime::SeatId;
use crate::screen::Picture;
use crate::ui::viewport::view_of;

const SIZE: (usize, usize) = (1280, 720);

impl Sandbox {
    /// Saves a PNG and returns its path. It is in first person whichever view is shown, and has no hand, crosshair or
    /// HUD.
    pub(super) fn take_screenshot(&self, seat: SeatId) -> Result<PathBuf> {
        let (sim, session) = (&self.host.sim, &self.sessions[&seat]);
        let player = sim.player(session.player);
        let view = View { carried_light: carried_light(player), ..view_of(sim, player, session.ui.settings(), 1.0) };
        let figures = session.figures(&self.host, &self.particles, 1.0);
        let mut picture = Picture::new(SIZE.0, SIZE.1, 1.0);
        Renderer::default().draw(&mut picture, &View { figures: &figures, ..view });

        let folder = self.saves.screenshots();
        fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
        let mut paths = (1..=u32::MAX).map(|number| folder.join(format!("{}-{number}.png", self.host.name())));
        let path = paths.find(|path| !path.exists()).context("there are too many screenshots")?;
        picture.save(&path)?;
        Ok(path)
    }
}
