//! `tuxel exec`: console commands with no terminal, as one transaction.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::flags::{CreateFlags, GlobalFlags};
use super::output;
use crate::host::commands::{Caller, CommandOutput};
use crate::host::{Host, HostMode, LOCAL_PLAYER};

/// The longest line that a script may have, in bytes.
const LINE_LIMIT: usize = 1 << 16;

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
    /// A file with one command a line; - is standard input
    script: Option<PathBuf>,
    #[command(flatten)]
    creating: CreateFlags,
}

impl Exec {
    pub fn run(self, globals: &GlobalFlags) -> Result<()> {
        let script = self.script.as_deref().map(open).transpose()?;
        let saves = globals.saves()?;
        self.creating.open(&saves, &self.world, HostMode::Batch)?.transact(&saves, |host| {
            let caller = Caller { player: host.join(LOCAL_PLAYER)?, is_operator: true };
            run_script(host, caller, "the -c commands", self.commands.join("\n").as_bytes())?;
            if let Some((name, lines)) = script {
                run_script(host, caller, &name, lines)?;
            }
            output::warn_of_damage(host)?;
            // From here on, the exit status must say whether the world was saved.
            crate::term::ignore_ending_signals();
            Ok(())
        })
    }
}

/// Opens a script, and returns its name for error messages and its reader.
fn open(path: &Path) -> Result<(String, Box<dyn BufRead>)> {
    if path == "-" {
        return Ok(("standard input".into(), Box::new(io::stdin().lock())));
    }
    let file = File::open(path).with_context(|| format!("cannot read the script {}", path.display()))?;
    Ok((path.display().to_string(), Box::new(BufReader::new(file))))
}

/// Each line is run as it arrives, so a program can hold a conversation through a pipe.
fn run_script(host: &mut Host, caller: Caller, name: &str, mut script: impl BufRead) -> Result<()> {
    let mut bytes = Vec::new();
    let mut number = 0;
    loop {
        bytes.clear();
        let length = script.by_ref().take(LINE_LIMIT as u64 + 1).read_until(b'\n', &mut bytes);
        if length.with_context(|| format!("cannot read {name}"))? == 0 {
            return Ok(());
        }
        ensure!(!bytes.contains(&0), "{name} is not UTF-8 text: if it is UTF-16, save it as UTF-8");
        ensure!(bytes.len() <= LINE_LIMIT, "line {} of {name} is over the limit of {LINE_LIMIT} bytes", number + 1);
        let text = String::from_utf8_lossy(&bytes);
        for line in text.trim_start_matches('\u{feff}').trim_end_matches(['\n', '\r']).split('\r') {
            number += 1;
            let answer = host.run_line(caller, line);
            output::warn_of_damage(host)?;
            if let CommandOutput::Lines(lines) = answer.with_context(|| format!("line {number} of {name}"))? {
                print(&lines).context("cannot write to standard output")?;
            }
        }
    }
}

/// Prints a command's output. A closed pipe is no error, so that the script still runs to its end.
fn print(lines: &[String]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    match lines.iter().try_for_each(|line| writeln!(out, "{line}")) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        printed => printed,
    }
}
