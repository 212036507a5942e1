//! The three small games, their scores, and the way in and out.

#[cfg(unix)]
mod binary;
mod bricks;
mod maze;
pub mod rig;
mod scores;
mod session;
mod stack;
mod visit;
