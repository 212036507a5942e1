//! Circuits, drawn as text.

mod adders;
mod console;
mod crafting;
mod diodes;
mod limits;
mod pistons;
mod reading;
mod recordings;
mod switches;
mod torches;
mod twin;
mod wire;
