//! Importing and exporting builds.

pub mod binary;
mod damage;
pub mod files;
mod importing;
mod kept;
mod look_alikes;
pub mod reader;
mod round_trips;
mod samples;
mod schematics;
mod upgrades;
mod versions;
mod vox;
