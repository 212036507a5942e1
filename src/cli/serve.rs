//! `tuxel serve`.

use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueHint, value_parser};

use super::flags::{CreateFlags, GlobalFlags};
use crate::config::ConfigFile;
use crate::runtime::LoopHandle;
use crate::sandbox::{DEFAULT_MAX_PLAYERS, GuestLimits, ServerControl};
use crate::save::Saves;

#[derive(Args)]
pub struct Serve {
    /// The world's name; or the path of a Minecraft world or a build, such as ./world, which guests only look at
    world: String,
    /// Where to listen; 0.0.0.0:2222 is every network
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:2222", value_parser = address)]
    listen: SocketAddr,
    /// The public keys that get in, in OpenSSH's format
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    authorized_keys: Option<PathBuf>,
    /// Let in anyone, with any key or with a password of their choosing
    #[arg(long)]
    guests: bool,
    /// More keys that get in, and are operators
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    operators: Option<PathBuf>,
    /// The most players at once
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_PLAYERS, value_parser = value_parser!(u16).range(1..=256))]
    max_players: u16,
    /// The most frames a second that a player gets
    #[arg(long, value_name = "N", default_value_t = GuestLimits::default().fps, value_parser = value_parser!(u32).range(1..=60))]
    fps: u32,
    /// The furthest that a player sees
    #[arg(long, value_name = "BLOCKS", default_value_t = GuestLimits::default().distance, value_parser = value_parser!(u32).range(16..=512))]
    distance: u32,
    #[command(flatten)]
    creating: CreateFlags,
}

fn address(text: &str) -> Result<SocketAddr, String> {
    let found = text.to_socket_addrs().map_err(|cause| format!("{cause}; write it like 0.0.0.0:2222 or [::]:2222"))?;
    found.min().ok_or_else(|| "that name has no address".to_owned())
}

impl Serve {
    #[cfg(feature = "server")]
    pub fn run(self, globals: &GlobalFlags) -> Result<()> {
        use std::io::Write;

        use crate::config::Settings;
        use crate::runtime::{MainLoop, ScreenStacks};
        use crate::sandbox::Sandbox;
        use crate::server::{AccessPolicy, Listener, Log, join_command};
        use crate::term::{SignalRequest, obey_signals};

        let Self { world, listen, authorized_keys, guests, operators, max_players, fps, distance, creating } = self;
        anyhow::ensure!(
            guests || authorized_keys.is_some(),
            "nobody could join: give --authorized-keys FILE to let in the SSH keys listed there, or --guests for anyone"
        );
        // The options are checked, and the socket bound, before a world is created.
        let policy = AccessPolicy { authorized_keys, operators, guests, max_players };
        let listener = Listener::bind(listen, policy.read()?)?;
        let saves = globals.saves()?;
        let host = open(&saves, &world, &creating)?;
        host.roster.ensure_intact()?;

        // The guard is bound first so that it is dropped last: it waits for every `Log` to be gone.
        let (_log_guard, log) = Log::to_standard_error()?;
        let main_loop = MainLoop::default();
        let handle = main_loop.handle();
        let name = host.name().to_owned();
        let ending =
            if host.viewed_world().is_some() { "stopped".to_owned() } else { format!("saved \"{name}\" and stopped") };
        let server = listener.serve(saves.folder(), handle.clone(), host.roster.clone(), log.clone())?;
        let reload = server.reloader();
        obey_signals(move |order| match order {
            SignalRequest::Interrupt => handle.interrupt(),
            SignalRequest::Terminate => handle.stop(),
            SignalRequest::Reload => reload(),
        })?;
        let reach = if listen.ip().is_loopback() { " (this computer only; see --listen)" } else { "" };
        let who = if guests { "anyone" } else { "the listed keys" };
        // Serving goes on whether or not anyone reads standard output.
        let _ = writeln!(
            std::io::stdout(),
            "Serving \"{name}\" to {who} on {}{reach}\nJoin with: {}\nHost key: {}",
            server.address,
            join_command(server.address),
            server.fingerprint
        );

        let launcher = super::arcade::launcher(host.sim.content(), &saves);
        let mut sandbox = Sandbox::new(host, saves, globals.config()?, Settings::default());
        let sandbox_log = log.clone();
        sandbox.log = Box::new(move |line| sandbox_log.write(line));
        sandbox.guest_limits = GuestLimits { fps, distance };
        sandbox.open_arcade = super::arcade::opener(launcher);
        main_loop.run(&mut ScreenStacks::new(sandbox))?;
        drop(server);
        log.write(ending);
        Ok(())
    }

    #[cfg(not(feature = "server"))]
    pub fn run(self, _: &GlobalFlags) -> Result<()> {
        anyhow::bail!(crate::sandbox::NO_SERVER)
    }
}

/// Opens what `world` names. It is a path if it has a separator, or if it is a file or a Minecraft world's folder and no
/// world in the saves has that name.
#[cfg(feature = "server")]
fn open(saves: &Saves, world: &str, creating: &CreateFlags) -> Result<crate::host::Host> {
    use super::viewed::{StartOptions, Viewed};
    use crate::config::Settings;
    use crate::exchange::AnvilWorld;
    use crate::host::HostMode;

    let (path, content) = (std::path::Path::new(world), || saves.content());
    let is_there = || anyhow::Ok(path.is_file() || path.is_dir() && AnvilWorld::open(path, content()?).is_ok());
    let is_saved = matches!(saves.find(world), Ok(Some(_)));
    if world.contains(std::path::is_separator) || !is_saved && is_there()? {
        anyhow::ensure!(
            *creating == CreateFlags::default(),
            "{world} is only viewed: it takes no options for creating"
        );
        let viewed = Viewed::open(path, content()?, StartOptions::default(), Settings::default().field_of_view)?;
        let mut host = viewed.host(HostMode::Live)?;
        let members = saves.open_members_of(path);
        host.keep_members_in(anyhow::Context::with_context(members, || format!("cannot open the members of {world}"))?);
        return Ok(host);
    }
    creating.open(saves, world, HostMode::Live)?.published(saves)
}

/// The control for hosting from the menu. Its `authorized_keys` file is beside the settings file.
#[cfg(feature = "server")]
pub fn server_control(handle: LoopHandle, saves: &Saves, config: &ConfigFile) -> Option<Box<dyn ServerControl>> {
    let keys_file = config.path().with_file_name("authorized_keys");
    Some(Box::new(crate::server::SshServerControl::new(handle, saves.folder().to_owned(), keys_file)))
}

#[cfg(not(feature = "server"))]
pub fn server_control(_: LoopHandle, _: &Saves, _: &ConfigFile) -> Option<Box<dyn ServerControl>> {
    None
}
