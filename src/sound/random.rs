//! Random numbers for sound, apart from the game's.

use crate::worldgen::PositionalRng;

/// A stream of its own, of a kind that is quick enough to make noise with.
#[derive(Clone, Debug)]
pub struct SoundRng(PositionalRng);

impl SoundRng {
    pub fn new(seed: u64) -> Self {
        Self(PositionalRng::from_state(seed))
    }

    /// A number from 0 up to 1.
    pub fn fraction(&mut self) -> f32 {
        (self.0.next_u64() >> 40) as f32 / (1 << 24) as f32
    }

    /// A number from -1 up to 1.
    pub fn signed(&mut self) -> f32 {
        self.fraction() * 2.0 - 1.0
    }

    /// A whole number from 0 up to `count`.
    pub fn below(&mut self, count: u32) -> u32 {
        self.0.below(count as usize) as u32
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.below(choices.len())]
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.fraction() < probability
    }
}
