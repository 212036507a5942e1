//! Commands. The console and scripts [`parse`] a line into a [`Command`], keys build one directly, and [`Host::run`]
//! runs it. No command reads or writes a file.

mod arguments;
mod block_arguments;
mod building;
mod command;
mod completion;
mod engineering;
mod execute;
mod moderation;
mod parse;
mod parse_edits;
mod playing;
mod queries;
mod selector;
mod syntax;
mod table;

use anyhow::{Context, Result, anyhow};

pub use self::command::{
    Command, CommandKind, Destination, LocateKind, ProbeChange, SelectionChange, TickChange, TimeChange,
};
pub use self::completion::{Completions, complete};
pub use self::parse::{parse, parse_at};
pub use self::selector::{Selector, TypeTest};
use self::table::Viewers;
pub use self::table::{COMMANDS, CommandEffect, CommandSpec};
use super::{Actor, Host};
use crate::sim::{NEEDED_RINGS, PlayerId};
use crate::space::{ColumnPos, DimensionId};

/// Who gives a command.
#[derive(Clone, Copy, Debug)]
pub struct Caller {
    pub player: PlayerId,
    pub is_operator: bool,
}

/// What a caller may do in one world.
#[derive(Clone, Copy)]
struct Rights {
    is_operator: bool,
    /// The world is only being viewed.
    is_viewing: bool,
}

impl Rights {
    /// The one rule of permission. Running, parsing, `help` and completion all go by it.
    fn check(self, spec: &CommandSpec) -> Result<(), &'static str> {
        let is_for_anyone = match self.is_viewing {
            true => spec.kind.viewers().ok_or("cannot be used in a world that is only viewed")? == Viewers::All,
            false => matches!(spec.effect, CommandEffect::Query | CommandEffect::Action),
        };
        if is_for_anyone || self.is_operator { Ok(()) } else { Err("is only for operators") }
    }
}

/// What a command that succeeded has to say.
#[derive(Clone, Debug, PartialEq)]
pub enum CommandOutput {
    /// A query's output. Scripts depend on its exact text.
    Lines(Vec<String>),
    /// What the command did. A player is shown it, and a script prints nothing.
    Feedback(String),
    /// The command goes on over the next polls, and ends in a [`Notice`](super::Notice).
    Pending,
}

impl Host {
    /// The player as a caller, with the rights that the roster gives them now.
    pub fn caller(&self, player: PlayerId) -> Caller {
        Caller { player, is_operator: self.roster.is_operator(&self.sim.player(player).name) }
    }

    pub fn may_use(&self, caller: Caller, spec: &CommandSpec) -> bool {
        self.rights(caller).check(spec).is_ok()
    }

    fn ensure_may_use(&self, caller: Caller, spec: &CommandSpec) -> Result<()> {
        self.rights(caller).check(spec).map_err(|why| anyhow!("`{}` {why}", spec.name))
    }

    fn rights(&self, caller: Caller) -> Rights {
        Rights { is_operator: caller.is_operator, is_viewing: self.viewing.is_some() }
    }

    /// Runs a command, if the caller may use it. An error from the command itself starts with the command's name.
    pub fn run(&mut self, caller: Caller, command: Command) -> Result<CommandOutput> {
        let dimension = self.sim.players.get(&caller.player).context(PLAYER_LEFT)?.dimension;
        self.run_in(caller, dimension, command)
    }

    fn run_in(&mut self, caller: Caller, dimension: DimensionId, command: Command) -> Result<CommandOutput> {
        let spec = command.kind().spec();
        self.ensure_may_use(caller, spec)?;
        self.is_changed |= !command.is_query();
        let output = execute::execute(self, caller, dimension, command).context(spec.name)?;
        self.trim()?;
        Ok(output)
    }

    /// Parses and runs a line of the console or a script. A line with a mistake in it changes nothing.
    pub fn run_line(&mut self, caller: Caller, line: &str) -> Result<CommandOutput> {
        match parse(self, caller, line)? {
            Some(command) => self.run(caller, command),
            None => Ok(CommandOutput::Lines(Vec::new())),
        }
    }

    /// Loads the chunks that the simulation needs around the player and around each ticket.
    fn load_surroundings(&mut self, Actor { player, dimension }: Actor) {
        let mut centers = self.sim.dimensions[dimension].tickets.clone();
        centers.push(ColumnPos::containing(self.sim.player(player).body.position));
        self.load(dimension, centers.into_iter().flat_map(|center| center.square(NEEDED_RINGS)));
    }
}

const PLAYER_LEFT: &str = "that player has left";

fn line(text: impl ToString) -> Result<CommandOutput> {
    Ok(CommandOutput::Lines(vec![text.to_string()]))
}

fn feedback(text: impl Into<String>) -> Result<CommandOutput> {
    Ok(CommandOutput::Feedback(text.into()))
}
