//! The first-person view.

mod calm;
mod casting;
mod commands;
mod golden;
mod horizon;
mod life;
mod looks;
mod redrawing;
mod shadows;
mod water;
mod yard;
