//! The rules of the game, as scenes.

mod building;
mod events;
mod fluids;
mod growth;
mod items;
mod movement;
mod obtaining;
mod playthrough;
mod survival;
