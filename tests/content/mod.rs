//! The built-in data and packs.

mod blocks;
mod minecraft;
mod packs;
mod properties;
mod recipes;
mod skimming;
