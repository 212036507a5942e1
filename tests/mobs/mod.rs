//! Animals and hostiles, as scenes, and how everything that moves looks.

mod animals;
mod fights;
mod figures;
mod harm;
mod packs;
mod paths;
mod population;
mod saving;
mod zoo;
