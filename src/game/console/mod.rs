//! The console's commands, the same after `/` in the game and in `tuxel exec`. None reads or writes a file.

mod arguments;
mod building;
mod completion;
mod moderation;
mod playing;
mod queries;
mod table;

use std::ops::{Deref, DerefMut};

use anyhow::{Context, Result, ensure};

use super::Host;
pub use super::host::Answer;
use crate::sim::{NEEDED_RINGS, Player, PlayerId};
use crate::space::ChunkPos;
use arguments::Arguments;
pub use completion::{Completions, complete};
pub use table::{COMMANDS, Command, Effect};

/// Who gives a command.
#[derive(Clone, Copy, Debug)]
pub struct Caller {
    pub player: PlayerId,
    pub is_operator: bool,
}

/// A command that is being carried out. Its arguments are read through it.
struct Call<'a> {
    host: &'a mut Host,
    caller: Caller,
    arguments: Arguments<'a>,
}

/// Carries out one line. A line with a mistake in it changes nothing.
pub fn run(host: &mut Host, caller: Caller, line: &str) -> Result<Answer> {
    let words = arguments::words(line, host.sim.dimension.world.content)?;
    let Some((name, words)) = words.split_first() else { return Ok(Answer::Lines(Vec::new())) };
    let command = Command::named(name)?;
    ensure!(command.is_open_to(caller), "`{}` is only for operators", command.name);
    let words = &if command.takes_text() { words.to_vec() } else { arguments::without_selectors(words)? };
    ensure!(command.takes(words.len()), "usage: {}", command.usage());
    host.is_changed |= matches!(command.effect, Effect::Act | Effect::Change);
    let player = host.sim.players.get(&caller.player).context("that player has left")?;
    let arguments =
        Arguments { words, content: host.sim.dimension.world.content, feet: player.body.position, look: player.look };
    let answer = (command.run)(&mut Call { host, caller, arguments }).context(command.name)?;
    host.trim()?;
    Ok(answer)
}

impl Call<'_> {
    fn player(&self) -> &Player {
        self.host.sim.player(self.caller.player)
    }

    fn player_mut(&mut self) -> &mut Player {
        self.host.sim.player_mut(self.caller.player)
    }

    /// Loads the chunks in which things happen around the player and the sites.
    fn load_surroundings(&mut self) {
        let centers = [ChunkPos::containing(self.feet)].into_iter().chain(self.host.sim.dimension.tickets.clone());
        self.host.load(centers.flat_map(|center| center.square(NEEDED_RINGS)));
    }
}

impl<'a> Deref for Call<'a> {
    type Target = Arguments<'a>;

    fn deref(&self) -> &Self::Target {
        &self.arguments
    }
}

impl DerefMut for Call<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.arguments
    }
}

fn line(text: impl ToString) -> Result<Answer> {
    Ok(Answer::Lines(vec![text.to_string()]))
}

fn remark(text: impl Into<String>) -> Result<Answer> {
    Ok(Answer::Remark(text.into()))
}
