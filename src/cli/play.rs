//! `tuxel` and `tuxel play`.

use anyhow::Result;

use super::flags::{CreateFlags, GlobalFlags, PlayFlags};
use crate::content::Content;
use crate::host::HostMode;
use crate::runtime::{MainLoop, ScreenStacks};
use crate::sandbox::Sandbox;
use crate::sound::{Soundtrack, Speakers};
use crate::term::{LocalTerminal, require_terminal};

/// The name of the world that the first start creates.
const FIRST_WORLD: &str = "world";

/// Plays `world` or, if none is named, the world that was played last.
pub fn run(world: Option<&str>, creating: &CreateFlags, playing: &PlayFlags, globals: &GlobalFlags) -> Result<()> {
    let saves = globals.saves()?;
    if saves.packs.is_empty() {
        Content::read_ahead();
    }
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
    let host = creating.open(&saves, name.as_str(), HostMode::Live)?.published(&saves)?;
    saves.note_played(name.as_str());
    let launcher = super::arcade::launcher(host.sim.content(), &saves);
    let main_loop = MainLoop::default();
    let server_control = super::serve::server_control(main_loop.handle(), &saves, &config);
    let mut sandbox = Sandbox::new(host, saves, config, settings);
    sandbox.server_control = server_control;
    sandbox.is_owner_remote = LocalTerminal::capabilities().remote;
    sandbox.soundtrack = soundtrack(sandbox.is_owner_remote);
    let errors = launcher.errors();
    sandbox.open_arcade = super::arcade::opener(launcher);
    super::arcade::play(main_loop, &mut ScreenStacks::new(sandbox), &errors)
}

/// The sound of this machine. There is none over SSH, where the speakers are not the player's, unless `PULSE_SERVER`
/// leads to theirs. `TUXEL_SOUND` overrides that.
fn soundtrack(is_remote: bool) -> Option<Soundtrack> {
    let is_wanted = match std::env::var("TUXEL_SOUND").as_deref() {
        Ok("on") => true,
        Ok("off") => false,
        _ => !is_remote || std::env::var_os("PULSE_SERVER").is_some_and(|server| !server.is_empty()),
    };
    let mut speakers = Speakers::default();
    is_wanted.then(|| Soundtrack::new(rand::random(), Box::new(move |update| speakers.play(update))))
}
