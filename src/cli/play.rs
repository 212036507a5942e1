//! `tuxel` and `tuxel play`.

use anyhow::Result;

use super::flags::{CreateFlags, GlobalFlags, PlayFlags};
use crate::host::HostMode;
use crate::render::Renderer;
use crate::runtime::{MainLoop, ScreenStacks};
use crate::sandbox::Sandbox;
use crate::term::require_terminal;

/// The name of the world that the first start creates.
const FIRST_WORLD: &str = "world";

/// Plays `world` or, if none is named, the world that was played last.
pub fn run(world: Option<&str>, creating: &CreateFlags, playing: &PlayFlags, globals: &GlobalFlags) -> Result<()> {
    let saves = globals.saves()?;
    let config = globals.config()?;
    let name = match world {
        Some(name) => name.parse()?,
        None => match saves.latest()? {
            Some(latest) => latest,
            None => FIRST_WORLD.parse()?,
        },
    };
    let settings = playing.applied_to(config.load()?);
    require_terminal()?;
    // Creating a world takes a moment, so the renderer is prepared meanwhile. An existing world opens at once, and must
    // be opened first because it has packs of its own.
    let is_new = saves.find(name.as_str())?.is_none();
    if is_new {
        Renderer::prepare(saves.content()?);
    }
    let host = creating.open(&saves, name.as_str(), HostMode::Live)?.published(&saves)?;
    if !is_new {
        Renderer::prepare(host.sim.content());
    }
    saves.note_played(name.as_str());
    let launcher = super::arcade::launcher(host.sim.content(), &saves);
    let main_loop = MainLoop::default();
    let server_control = super::serve::server_control(main_loop.handle(), &saves, &config);
    let mut sandbox = Sandbox::new(host, saves, config, settings);
    sandbox.server_control = server_control;
    let errors = launcher.errors();
    sandbox.open_arcade = super::arcade::opener(launcher);
    super::arcade::play(main_loop, &mut ScreenStacks::new(sandbox), &errors)
}
