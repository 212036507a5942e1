//! The command line.

mod arcade;
mod bench;
pub mod doctor;
mod exec;
mod export;
mod flags;
mod import;
mod import_world;
mod manual;
mod map;
pub mod mcfunction;
mod output;
mod play;
mod record;
pub mod script;
mod serve;
mod shot;
mod view;
mod viewed;
mod worlds;

use std::process::ExitCode;

use anyhow::Result;
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::content::ResourcePacks;
use crate::host::PackChanges;
use flags::{CreateFlags, GlobalFlags, PlayFlags};

/// A voxel sandbox game for the terminal.
///
/// With no command, it continues the world that was played last. On the first start it makes one.
#[derive(Parser)]
#[command(name = "tuxel", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    creating: CreateFlags,
    #[command(flatten)]
    playing: PlayFlags,
    #[command(flatten)]
    globals: GlobalFlags,
}

#[derive(Subcommand)]
enum Command {
    /// Play a world, creating it if it is missing
    Play {
        /// The world's name
        world: String,
        #[command(flatten)]
        creating: CreateFlags,
        #[command(flatten)]
        playing: PlayFlags,
    },
    /// Run console commands with no terminal, creating the world if it is missing
    Exec(exec::Exec),
    /// Fly through a Minecraft world or a build, and change nothing
    View(view::ViewCommand),
    /// Place a Minecraft or MagicaVoxel build in a world, or make a world of a Minecraft world
    Import(import::Import),
    /// Write a box of a world as a Minecraft or MagicaVoxel build
    Export(export::Export),
    /// List the worlds
    Worlds,
    /// Read all of a world, and say what is damaged
    Check {
        /// The world's name
        world: String,
    },
    /// Mend what can be mended in a damaged world
    Repair {
        /// The world's name
        world: String,
    },
    /// List the packs that a world keeps, or remove some
    Packs {
        /// The world's name
        world: String,
        /// A pack to take out of the world; may be given again
        #[arg(long, value_name = "NAME")]
        remove: Vec<String>,
        /// A pack that a world from save format 1 was played with; may be given again
        #[arg(long, value_name = "NAME")]
        made_the_land: Vec<String>,
    },
    /// Copy a world's latest save as another world, even during play
    Backup {
        /// The world's name
        world: String,
        /// The name that the copy gets
        new_name: String,
    },
    /// Draw what the player sees, as a picture
    Shot(shot::Shot),
    /// Draw the land from above, as a picture
    Map(map::Map),
    /// Record what the player hears, as a WAV file
    Record(record::RecordCommand),
    /// Play a small game: maze, stack or bricks
    Arcade(arcade::Arcade),
    /// Host a world over SSH, creating it if it is missing, or show a Minecraft world
    Serve(serve::Serve),
    /// Play fixed scenes with no terminal, and print the time and bytes of each stage
    Bench(bench::Bench),
    /// Say what this terminal can do, and what the game will use
    Doctor(PlayFlags),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
}

/// Runs the command line. The exit status is 0 for success, 1 for a failure, and 2 for wrong usage.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    if cli.command.is_some() && (cli.creating != CreateFlags::default() || cli.playing != PlayFlags::default()) {
        let advice = "options for creating or playing a world go after the command, as in `tuxel play home --seed 7`";
        Cli::command().error(ErrorKind::ArgumentConflict, advice).exit();
    }
    crate::term::survive_file_size_limit();
    match run_with_resource_packs(cli) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::warn(format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run_with_resource_packs(cli: Cli) -> Result<()> {
    // An exported model has the colours of its blocks, and nothing that is written may depend on a resource pack.
    let is_export = matches!(cli.command, Some(Command::Export(_)));
    let packs = cli.globals.resource_packs()?.filter(|_| !is_export).map(ResourcePacks::install);
    let outcome = run(cli);
    for problem in packs.into_iter().flat_map(ResourcePacks::take_problems) {
        output::warn(format!("in the resource pack, {problem}"));
    }
    outcome
}

fn run(Cli { command, creating, playing, globals }: Cli) -> Result<()> {
    let Some(command) = command else { return play::run(None, &creating, &playing, &globals) };
    match command {
        Command::Play { world, creating, playing } => play::run(Some(&world), &creating, &playing, &globals),
        Command::Exec(exec) => exec.run(&globals),
        Command::View(view) => view.run(&globals),
        Command::Import(import) => import.run(&globals),
        Command::Export(export) => export.run(&globals),
        Command::Serve(serve) => serve.run(&globals),
        Command::Worlds => worlds::list(&globals.saves()?),
        Command::Check { world } => worlds::check(&globals.saves()?, &world),
        Command::Repair { world } => worlds::repair(&globals.saves()?, &world),
        Command::Packs { world, remove, made_the_land } => {
            worlds::packs(&globals.saves()?, &world, &PackChanges { removed: remove, land_makers: made_the_land })
        }
        Command::Backup { world, new_name } => worlds::backup(&globals.saves()?, &world, &new_name),
        Command::Shot(shot) => shot.run(&globals),
        Command::Record(record) => record.run(&globals),
        Command::Bench(bench) => bench.run(&globals),
        Command::Map(map) => map.run(&globals),
        Command::Arcade(arcade) => arcade.run(&globals),
        Command::Doctor(playing) => {
            let settings = playing.applied_to(globals.config()?.load()?);
            doctor::run(settings.glyphs, settings.colors)
        }
        Command::Completions { shell } => manual::completions(Cli::command(), shell),
        Command::Man => manual::man_page(Cli::command()),
    }
}
