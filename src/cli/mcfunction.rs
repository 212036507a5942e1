//! A Minecraft function as a script. The whole file is parsed before any of it runs.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::output;
use super::script::{LINE_LIMIT, Script, show_answer};
use crate::host::Host;
use crate::host::commands::{self, Caller};

/// Minecraft's commands that only show something, play a sound or keep chunks loaded. A build is the same without them.
const SKIPPED: [&str; 6] = ["forceload", "particle", "playsound", "stopsound", "tellraw", "title"];
/// Minecraft's commands that decide what runs, and where.
const CONTROL_FLOW: [&str; 4] = ["execute", "function", "return", "schedule"];
/// The most faulty lines that an error describes.
const MAX_LISTED: usize = 10;

/// A command, with its continuation lines joined on.
struct FunctionLine {
    /// The number of the line on which the command starts.
    number: usize,
    text: String,
}

impl FunctionLine {
    fn command_name(&self) -> &str {
        self.text.trim_start_matches('/').split_whitespace().next().unwrap_or_default()
    }
}

pub fn is_function(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("mcfunction"))
}

/// As in Minecraft, `~` stands throughout for where the caller is at the start.
pub fn run(mut script: Script, host: &mut Host, caller: Caller, out: &mut dyn Write) -> Result<()> {
    let (skipped, lines): (Vec<_>, Vec<_>) =
        read(&mut script)?.into_iter().partition(|line| SKIPPED.contains(&line.command_name()));
    let name = &script.name;
    let player = host.sim.player(caller.player);
    let (feet, look) = (player.body.position, player.look);
    let place = |line: &FunctionLine| format!("line {} of {name}", line.number);
    let parse = |host: &Host, line: &FunctionLine| {
        ensure_plain(line)
            .and_then(|()| commands::parse_at(host, caller, &line.text, feet, look))
            .with_context(|| place(line))
    };

    ensure_no_faults(&mut lines.iter().filter_map(|line| parse(host, line).err()))?;
    for line in &lines {
        if let Some(command) = parse(host, line)? {
            let answer = host.run(caller, command);
            show_answer(host, answer.with_context(|| place(line)), out)?;
        }
    }
    if !skipped.is_empty() {
        let names: BTreeSet<&str> = skipped.iter().map(FunctionLine::command_name).collect();
        output::warn(format!("{name}: skipped what builds nothing: {}", Vec::from_iter(names).join(", ")));
    }
    Ok(())
}

/// A line that ends in `\` goes on with the next, and the spaces around each line are dropped.
fn read(script: &mut Script) -> Result<Vec<FunctionLine>> {
    let name = script.name.clone();
    let mut lines = Vec::new();
    let mut unfinished: Option<FunctionLine> = None;
    script.for_each_line(&mut |number, text| {
        let mut line = unfinished.take().unwrap_or(FunctionLine { number, text: String::new() });
        let continued = text.trim().strip_suffix('\\');
        line.text.push_str(continued.unwrap_or(text.trim()));
        ensure!(
            line.text.len() <= LINE_LIMIT,
            "line {} of {name} is over the limit of {LINE_LIMIT} bytes",
            line.number
        );
        if continued.is_some() {
            unfinished = Some(line);
        } else if !line.text.is_empty() && !line.text.starts_with('#') {
            lines.push(line);
        }
        Ok(())
    })?;
    if let Some(line) = unfinished {
        bail!("line {} of {name} is continued with \\, but the file ends there", line.number);
    }
    Ok(lines)
}

fn ensure_plain(line: &FunctionLine) -> Result<()> {
    let name = line.command_name();
    ensure!(!name.starts_with('$'), "a macro line cannot be run, since the function is given no arguments");
    ensure!(
        !CONTROL_FLOW.contains(&name) || name == "execute" && line.text.split_whitespace().nth(1) == Some("in"),
        "`{name}` cannot be run; only plain commands, such as `fill` and `setblock`, can"
    );
    Ok(())
}

/// Fails with a list of the faults, if there are any.
fn ensure_no_faults(faults: &mut dyn Iterator<Item = anyhow::Error>) -> Result<()> {
    let mut listed: Vec<String> = faults.take(MAX_LISTED).map(|fault| format!("{fault:#}")).collect();
    match faults.count() {
        0 => {}
        more => listed.push(format!("and {more} more")),
    }
    ensure!(listed.is_empty(), "{}", listed.join("\n       "));
    Ok(())
}
