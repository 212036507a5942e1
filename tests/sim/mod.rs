//! The rules of the game, as scenes.

mod building;
mod crafting;
mod digging_on;
mod events;
mod fluids;
mod goals;
mod growth;
mod items;
mod movement;
mod obtaining;
mod playthrough;
mod spectating;
mod survival;
mod tools;
