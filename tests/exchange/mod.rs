//! Importing and exporting builds.

mod binary;
mod damage;
pub mod files;
mod importing;
mod look_alikes;
mod samples;
mod schematics;
mod versions;
mod vox;
