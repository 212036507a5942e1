//! tuxel, a voxel sandbox game for the terminal.
//!
//! This library is internal: it exists for the binary, the tests and the benchmarks, and promises no stable API.
//! `docs/architecture.md` describes the modules and which may use which.

pub mod arcade;
pub mod archive;
pub mod cli;
pub mod config;
pub mod content;
pub mod disk;
pub mod exchange;
pub mod host;
pub mod render;
pub mod runtime;
pub mod sandbox;
pub mod save;
pub mod screen;
#[cfg(feature = "server")]
pub mod server;
pub mod sim;
pub mod sorting;
pub mod sound;
pub mod space;
pub mod term;
pub mod timing;
pub mod ui;
pub mod world;
pub mod worldgen;
