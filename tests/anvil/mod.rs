//! Viewing and importing Minecraft's worlds, and drawing with its resource packs.

mod belongings;
mod damage;
mod importing;
mod layouts;
pub mod made;
#[cfg(unix)]
mod playing;
mod resource_packs;
mod samples;
mod versions;
mod viewing;

use self::made::Files;
use crate::exchange::files;
use crate::support::home::{Home, Outcome};

/// Runs commands in a view of `path`. Semicolons separate them.
fn attempt(home: &Home, path: &str, script: &str) -> Outcome {
    let commands = script.split(';').flat_map(|command| ["-c", command]);
    home.run(&["view", path].into_iter().chain(commands).collect::<Vec<_>>())
}

/// The lines that the commands print, with semicolons between them.
#[track_caller]
fn ask(home: &Home, path: &str, script: &str) -> String {
    attempt(home, path, script).success().lines().collect::<Vec<_>>().join("; ")
}

/// Runs the binary with arguments that have no spaces in them.
fn run(home: &Home, arguments: &str) -> Outcome {
    home.run(&arguments.split(' ').collect::<Vec<_>>())
}

/// A home with these files in its folder `mc`.
fn home_with(files: Files) -> Home {
    let home = Home::default();
    files.write(&home.path("mc"));
    home
}
