//! Every test but the fuzz targets, as one program, so that what they share is compiled and linked once.
//!
//! `cargo test redstone::` runs one folder.

mod anvil;
mod arcade;
mod architecture;
mod cli;
mod config;
mod content;
mod exchange;
mod host;
mod journey;
mod mobs;
#[cfg(unix)]
mod play;
mod redstone;
mod render;
mod sandbox;
mod save;
#[cfg(all(unix, feature = "server"))]
mod server;
mod sim;
mod sorting;
mod sound;
mod support;
mod terminal;
mod ui;
mod views;
mod world;
