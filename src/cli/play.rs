//! `tuxel` and `tuxel play`.

use anyhow::Result;

use super::flags::{Creating, Globals, Playing};
use crate::host::HostMode;
use crate::render::Renderer;
use crate::runtime::{MainLoop, ScreenStacks};
use crate::sandbox::Sandbox;
use crate::term::require_terminal;

/// What the first start creates.
const FIRST_WORLD: &str = "world";

/// With no `world`, it is the one that was played last.
pub fn run(world: Option<&str>, creating: &Creating, playing: &Playing, globals: &Globals) -> Result<()> {
    let (saves, config) = (globals.saves()?, globals.config()?);
    let name = match world {
        Some(name) => name.parse()?,
        None => saves.latest()?.map_or_else(|| FIRST_WORLD.parse(), Ok)?,
    };
    let settings = playing.over(config.load()?);
    require_terminal()?;
    // A world that exists has packs of its own, and opens at once. Making one takes a moment.
    let is_new = saves.find(name.as_str())?.is_none();
    if is_new {
        Renderer::prepare(saves.content()?);
    }
    let host = creating.open(&saves, name.as_str(), HostMode::Live)?.published(&saves)?;
    if !is_new {
        Renderer::prepare(host.sim.dimension.world.content);
    }
    saves.note_played(name.as_str());
    let launcher = super::arcade::launcher(host.sim.dimension.world.content, &saves);
    let main_loop = MainLoop::default();
    let server_control = super::serve::server_control(main_loop.handle(), &saves, &config);
    let mut sandbox = Sandbox::new(host, saves, config, settings);
    sandbox.server_control = server_control;
    let errors = launcher.errors();
    sandbox.open_arcade = super::arcade::opener(launcher);
    super::arcade::play(main_loop, &mut ScreenStacks::new(sandbox), &errors)
}
