//! The rules of the game, as scenes.

mod building;
mod cave_plants;
mod crafting;
mod digging_on;
mod events;
mod fluids;
mod furnaces;
mod goals;
mod growth;
mod items;
mod movement;
mod obtaining;
mod playthrough;
mod respawning;
mod sleeping;
mod spectating;
mod survival;
mod tools;
mod using;
mod waterlogging;
