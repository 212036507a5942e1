//! The rules of the game, as scenes.

mod building;
mod cave_plants;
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
mod sleeping;
mod spectating;
mod survival;
mod tools;
mod waterlogging;
