//! The first-person view.

mod casting;
mod commands;
mod golden;
mod looks;
mod redrawing;
mod yard;
