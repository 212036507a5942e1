//! Circuits and machines, many of them drawn as text.

mod adders;
mod console;
mod crafting;
mod diodes;
mod dispensers;
mod hoppers;
mod importing;
mod jumbles;
mod limits;
mod pace;
mod pistons;
mod rails;
mod reading;
mod recordings;
mod sensors;
mod switches;
mod torches;
mod twin;
mod wire;
