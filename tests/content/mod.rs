//! The built-in data and packs.

mod blocks;
mod packs;
mod properties;
mod recipes;
