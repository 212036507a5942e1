//! `tuxel arcade`.

use std::io::{self, BufWriter, Write};

use anyhow::{Result, bail};
use clap::builder::RangedI64ValueParser;
use clap::{Args, Subcommand};

use super::flags::{GlobalFlags, PlayFlags};
use super::output;
use crate::arcade::maze::{MazeLayout, SIDES};
use crate::arcade::scores::ScoreFile;
use crate::arcade::{ArcadeLauncher, ErrorLog, GameKind};
use crate::content::Content;
use crate::runtime::{MainLoop, ScreenStacks, play_locally};
use crate::sandbox::OpenArcade;
use crate::save::{Saves, Seed};

#[derive(Args)]
pub struct Arcade {
    #[command(subcommand)]
    game: Option<Game>,
    #[command(flatten)]
    playing: PlayFlags,
}

#[derive(Subcommand)]
enum Game {
    /// Find the way out of a hedge maze
    Maze {
        /// Cells from north to south, 2 to 500
        #[arg(long, value_name = "N", default_value_t = GameKind::DEFAULT_MAZE_SIDE, value_parser = side())]
        rows: u16,
        /// Cells from west to east, 2 to 500
        #[arg(long, alias = "columns", value_name = "N", default_value_t = GameKind::DEFAULT_MAZE_SIDE, value_parser = side())]
        cols: u16,
        /// Write the maze as text, and exit
        #[arg(long)]
        print: bool,
        #[command(flatten)]
        flags: GameFlags,
    },
    /// Stack falling pieces, and clear lines
    Stack(GameFlags),
    /// Knock down bricks with a paddle and a ball
    Bricks(GameFlags),
    /// List the best results
    Scores,
}

#[derive(Args)]
struct GameFlags {
    /// The same seed gives the same game [default: random]
    #[arg(long, value_name = "NUMBER_OR_TEXT", allow_negative_numbers = true)]
    seed: Option<Seed>,
    #[command(flatten)]
    playing: PlayFlags,
}

impl GameFlags {
    fn seed(&self) -> i64 {
        self.seed.map_or_else(GameKind::random_seed, Seed::bits)
    }
}

fn side() -> RangedI64ValueParser<u16> {
    RangedI64ValueParser::new().range(i64::from(*SIDES.start())..=i64::from(*SIDES.end()))
}

impl Arcade {
    pub fn run(self, globals: &GlobalFlags) -> Result<()> {
        let game = match self.game {
            Some(Game::Scores) => return list(&ScoreFile::in_folder(globals.saves()?.folder())),
            Some(Game::Maze { rows, cols, print: true, flags }) => {
                return Ok(io::stdout().write_all(MazeLayout::new(rows, cols, flags.seed()).to_string().as_bytes())?);
            }
            Some(Game::Maze { rows, cols, flags, .. }) => Some((GameKind::Maze { rows, columns: cols }, flags)),
            Some(Game::Stack(flags)) => Some((GameKind::Stack, flags)),
            Some(Game::Bricks(flags)) => Some((GameKind::Bricks, flags)),
            None => None,
        };
        let mut settings = self.playing.applied_to(globals.config()?.load()?);
        if let Some((_, flags)) = &game {
            settings = flags.playing.applied_to(settings);
        }
        let saves = globals.saves()?;
        let launcher = launcher(saves.content()?, &saves);
        let session = launcher.open_standalone(settings, game.map(|(kind, flags)| (kind, flags.seed())))?;
        play(MainLoop::default(), &mut ScreenStacks::new(session), &launcher.errors())
    }
}

pub fn launcher(content: &'static Content, saves: &Saves) -> ArcadeLauncher {
    ArcadeLauncher::new(content, ScoreFile::in_folder(saves.folder()))
}

/// Returns the callback with which the sandbox's menu opens the arcade.
pub fn opener(mut launcher: ArcadeLauncher) -> OpenArcade {
    Box::new(move |seat, guest, settings, now| launcher.open_over_world(seat, guest, settings, now))
}

/// Plays at this terminal, then prints the arcade's errors, which vanish when the game's screen is closed.
pub fn play(main_loop: MainLoop, screens: &mut ScreenStacks, errors: &ErrorLog) -> Result<()> {
    let outcome = play_locally(main_loop, screens);
    for error in errors.take() {
        output::warn(error);
    }
    outcome
}

fn list(scores: &ScoreFile) -> Result<()> {
    let leaderboard = scores.read()?;
    if let Some(damage) = leaderboard.damage {
        bail!(damage);
    }
    let mut out = BufWriter::new(io::stdout().lock());
    if leaderboard.tables.is_empty() {
        writeln!(out, "No results yet.")?;
    }
    for (table, records) in &leaderboard.tables {
        writeln!(out, "{}", table.replace(char::is_control, "?"))?;
        for (place, record) in records.iter().enumerate() {
            writeln!(out, "{}", record.line(place))?;
        }
    }
    Ok(out.flush()?)
}
