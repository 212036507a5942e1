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
    /// The world's name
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
        use crate::host::HostMode;
        use crate::runtime::{MainLoop, ScreenStacks};
        use crate::sandbox::Sandbox;
        use crate::server::{Admission, Listener, Log, join_command};
        use crate::term::{SignalRequest, obey_signals};

        let Self { world, listen, authorized_keys, guests, operators, max_players, fps, distance, creating } = self;
        anyhow::ensure!(
            guests || authorized_keys.is_some(),
            "nobody could join: give --authorized-keys FILE to let in the SSH keys listed there, or --guests for anyone"
        );
        // Whatever can be wrong with the options is found before a world is created.
        let admission = Admission { authorized_keys, operators, guests, most_players: max_players };
        let (listener, saves) = (Listener::bind(listen, admission.read()?)?, globals.saves()?);
        let host = creating.open(&saves, &world, HostMode::Live)?.published(&saves)?;
        host.roster.ensure_intact()?;

        let (log, _writing) = Log::to_standard_error()?;
        // Bound again so that it is dropped first, or the writer would wait for it.
        let (log, main_loop) = (log, MainLoop::default());
        let (handle, name) = (main_loop.handle(), host.name().to_owned());
        let server = listener.serve(saves.folder(), handle.clone(), host.roster.clone(), log.clone())?;
        let reload = server.reloader();
        obey_signals(move |order| match order {
            SignalRequest::Interrupt => handle.interrupt(),
            SignalRequest::Terminate => handle.stop(),
            SignalRequest::Reload => reload(),
        })?;
        let reach = if listen.ip().is_loopback() { " (this computer only; see --listen)" } else { "" };
        let who = if guests { "anyone" } else { "the listed keys" };
        // Serving goes on whether or not anyone reads this.
        let _ = writeln!(
            std::io::stdout(),
            "Serving \"{name}\" to {who} on {}{reach}\nJoin with: {}\nHost key: {}",
            server.address,
            join_command(server.address),
            server.fingerprint
        );

        let launcher = super::arcade::launcher(host.sim.dimension.world.content, &saves);
        let mut sandbox = Sandbox::new(host, saves, globals.config()?, Settings::default());
        let sandbox_log = log.clone();
        sandbox.log = Box::new(move |line| sandbox_log.write(line));
        sandbox.guest_limits = GuestLimits { fps, distance };
        sandbox.open_arcade = super::arcade::opener(launcher);
        main_loop.run(&mut ScreenStacks::new(sandbox))?;
        drop(server);
        log.write(format!("saved \"{name}\" and stopped"));
        Ok(())
    }

    #[cfg(not(feature = "server"))]
    pub fn run(self, _: &GlobalFlags) -> Result<()> {
        anyhow::bail!(crate::sandbox::NO_SERVER)
    }
}

/// For hosting from the menu, where the keys that get in are listed beside the settings file.
#[cfg(feature = "server")]
pub fn server_control(handle: LoopHandle, saves: &Saves, config: &ConfigFile) -> Option<Box<dyn ServerControl>> {
    let keys_file = config.path().with_file_name("authorized_keys");
    Some(Box::new(crate::server::SshServerControl::new(handle, saves.folder().to_owned(), keys_file)))
}

#[cfg(not(feature = "server"))]
pub fn server_control(_: LoopHandle, _: &Saves, _: &ConfigFile) -> Option<Box<dyn ServerControl>> {
    None
}
