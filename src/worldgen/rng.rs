//! Random numbers that depend only on the seed and on what each number is for.

use std::ops::RangeInclusive;

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// A SplitMix64 stream. Streams are derived from one another by name and position, so no order of asking matters.
#[derive(Clone, Copy, Debug)]
pub struct PositionalRng(u64);

impl PositionalRng {
    pub fn new(seed: i64) -> Self {
        Self(0).with(seed as u64)
    }

    pub fn from_state(state: u64) -> Self {
        Self(state)
    }

    #[inline]
    pub fn with(self, number: u64) -> Self {
        Self(Self(self.0 ^ number).next_u64())
    }

    pub fn named(self, name: &str) -> Self {
        name.bytes().fold(self, |rng, byte| rng.with(byte.into()))
    }

    #[inline]
    pub fn at(self, x: i32, z: i32) -> Self {
        self.with(u64::from(x as u32) << 32 | u64::from(z as u32))
    }

    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_RATIO);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// One number from a stream that has just been derived, for less than the cost of [`Self::next_u64`].
    #[inline]
    pub fn peek(self) -> u32 {
        self.0 as u32
    }

    /// A random number that is at least 0 and below 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        f64::from(self.next_u64() as u32) / 4_294_967_296.0
    }

    /// A random number from -1 to 1.
    #[inline]
    pub fn signed(&mut self) -> f64 {
        self.fraction() * 2.0 - 1.0
    }

    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        (((self.next_u64() >> 32) * count as u64) >> 32) as usize
    }

    #[inline]
    pub fn within(&mut self, range: &RangeInclusive<i32>) -> i32 {
        range.start() + self.below((range.end() - range.start() + 1) as usize) as i32
    }

    /// One of `choices`, each as likely as its weight. `None` if no weight is above 0.
    pub fn choose_weighted<T>(
        &mut self,
        mut choices: impl Iterator<Item = T> + Clone,
        weight: impl Fn(&T) -> u32,
    ) -> Option<T> {
        let mut roll = self.below(choices.clone().map(|choice| weight(&choice) as usize).sum()) as i64;
        choices.find(|choice| {
            roll -= i64::from(weight(choice));
            roll < 0
        })
    }
}
