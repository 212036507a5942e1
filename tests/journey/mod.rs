//! The long game: portals, workshops, potions, finds, a life at home, and bots that play each leg.

mod advancements;
mod binary;
mod bot;
mod conservation;
mod finds;
mod fire;
mod home;
mod legs;
mod portals;
mod potions;
mod screens;
mod the_end;
mod workshops;
