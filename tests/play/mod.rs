//! The whole game, as it is played: through a real pseudo-terminal, and at random.

mod faults;
mod game;
mod life_cycle;
mod playing;
mod random;
