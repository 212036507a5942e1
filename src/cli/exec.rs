//! `tuxel exec`: console commands with no terminal, as one transaction.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::flags::{CreateFlags, GlobalFlags};
use super::script::Script;
use super::{mcfunction, output};
use crate::host::commands::Caller;
use crate::host::{HostMode, LOCAL_PLAYER};

#[derive(clap::Args)]
#[command(
    after_help = "Only queries print. If a line fails, the world is left as it was. `-c help` lists the commands."
)]
pub struct Exec {
    /// The world's name
    world: String,
    /// A command, run before the script; may be given again
    #[arg(short, long = "command", value_name = "COMMAND")]
    commands: Vec<String>,
    /// A file with one command a line, or a .mcfunction; - is standard input
    script: Option<PathBuf>,
    #[command(flatten)]
    creating: CreateFlags,
}

impl Exec {
    pub fn run(self, globals: &GlobalFlags) -> Result<()> {
        let script = self.script.as_deref().map(open).transpose()?;
        let is_function = self.script.as_deref().is_some_and(mcfunction::is_function);
        let saves = globals.saves()?;
        self.creating.open(&saves, &self.world, HostMode::Batch)?.transact(&saves, |host| {
            let caller = Caller { player: host.join(LOCAL_PLAYER)?, is_operator: true };
            let out = &mut io::stdout();
            Script::of_options(&self.commands).run(host, caller, out)?;
            match script {
                Some(script) if is_function => mcfunction::run(script, host, caller, out)?,
                Some(script) => script.run(host, caller, out)?,
                None => {}
            }
            output::warn_of_damage(host)?;
            // From here on, the exit status must say whether the world was saved.
            crate::term::ignore_ending_signals();
            Ok(())
        })
    }
}

fn open(path: &Path) -> Result<Script<'static>> {
    if path == "-" {
        return Ok(Script { name: "standard input".into(), reader: Box::new(io::stdin().lock()) });
    }
    let file = File::open(path).with_context(|| format!("cannot read the script {}", path.display()))?;
    Ok(Script { name: path.display().to_string(), reader: Box::new(BufReader::new(file)) })
}
