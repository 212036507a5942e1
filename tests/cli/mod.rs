//! The command line and the console, through the real binary.

mod terrain;

mod building;
mod commands;
#[cfg(unix)]
mod editing_keys;
mod frame;
mod game_rules;
mod mcfunction;
mod scripts;
#[cfg(windows)]
mod windows;
#[cfg(all(windows, feature = "server"))]
mod windows_server;
mod world_edit;
mod worlds;
