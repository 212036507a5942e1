//! Animals, villagers and hostiles, as scenes, and how everything that moves looks.

mod aiming;
mod animals;
mod answers;
mod dragon;
mod farm;
mod fights;
mod figures;
mod gear;
mod groups;
mod guardians;
mod harm;
mod keyboard;
mod monsters;
mod packs;
mod paths;
mod pets;
mod population;
mod saving;
mod throwing;
mod villages;
mod zoo;
