//! What blocks are to a circuit, and how wire joins them. The simulation makes them act.

mod component;
mod wire;

pub use component::{Component, Components, FULL};
pub use wire::{Branch, WireShape, survey};
