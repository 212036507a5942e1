//! Reading a script's lines, and running its commands.

use std::io::{self, BufRead, ErrorKind, Read, Write};

use anyhow::{Context, Result, ensure};

use super::output;
use crate::host::Host;
use crate::host::commands::{Caller, CommandOutput};

/// The longest line that a script may have, in bytes.
pub const LINE_LIMIT: usize = 1 << 16;

pub struct Script<'a> {
    /// What error messages call the script.
    pub name: String,
    pub reader: Box<dyn BufRead + 'a>,
}

impl Script<'_> {
    /// The commands that were given with `-c`.
    pub fn of_options(commands: &[String]) -> Self {
        Self { name: "the -c commands".into(), reader: Box::new(io::Cursor::new(commands.join("\n"))) }
    }

    /// Prints what the queries answer to `out`. Each line is run as it arrives, so a program can hold a conversation
    /// through a pipe.
    pub fn run(mut self, host: &mut Host, caller: Caller, out: &mut dyn Write) -> Result<()> {
        let name = self.name.clone();
        self.for_each_line(&mut |number, line| {
            let answer = host.run_line(caller, line);
            show_answer(host, answer.with_context(|| format!("line {number} of {name}")), out)
        })
    }

    /// Calls `visit` with each line and its number, which counts from 1.
    pub fn for_each_line(&mut self, visit: &mut dyn FnMut(usize, &str) -> Result<()>) -> Result<()> {
        let Self { name, reader } = self;
        let mut bytes = Vec::new();
        let mut number = 0;
        loop {
            bytes.clear();
            let length = reader.by_ref().take(LINE_LIMIT as u64 + 1).read_until(b'\n', &mut bytes);
            if length.with_context(|| format!("cannot read {name}"))? == 0 {
                return Ok(());
            }
            ensure!(!bytes.contains(&0), "{name} is not UTF-8 text: if it is UTF-16, save it as UTF-8");
            ensure!(bytes.len() <= LINE_LIMIT, "line {} of {name} is over the limit of {LINE_LIMIT} bytes", number + 1);
            let text = String::from_utf8_lossy(&bytes);
            for line in text.trim_start_matches('\u{feff}').trim_end_matches(['\n', '\r']).split('\r') {
                number += 1;
                visit(number, line)?;
            }
        }
    }
}

/// Warns of any damage that a command met, and then prints its output or returns its error.
pub fn show_answer(host: &mut Host, answer: Result<CommandOutput>, out: &mut dyn Write) -> Result<()> {
    output::warn_of_damage(host)?;
    if let CommandOutput::Lines(lines) = answer? {
        print(&lines, out).context("cannot write to standard output")?;
    }
    Ok(())
}

/// Prints a command's output. A closed pipe is no error, so that the script still runs to its end.
fn print(lines: &[String], out: &mut dyn Write) -> io::Result<()> {
    match lines.iter().try_for_each(|line| writeln!(out, "{line}")) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        printed => printed,
    }
}
