//! The three small games, their scores, and the way in and out.

#[cfg(unix)]
mod binary;
mod bricks;
mod cabinet;
mod maze;
mod rig;
mod scores;
mod stack;
mod visit;
