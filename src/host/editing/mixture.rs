//! The blocks that an edit sets: one, or several in given shares.

use anyhow::{Result, ensure};

use crate::content::State;
use crate::space::BlockPos;
use crate::worldgen::PositionalRng;

/// The most parts in a mixture.
const MAX_PARTS: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub struct MixturePart {
    pub state: &'static State,
    /// The names of the properties that were spelt out. These are never taken over from a replaced block.
    pub given: Vec<String>,
    /// The part's share is its weight over the sum of all the weights.
    pub weight: f64,
}

/// At least one part, with weights whose sum is finite and above 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Mixture {
    parts: Vec<MixturePart>,
    total_weight: f64,
}

impl Mixture {
    /// No weight may be negative.
    pub fn new(mut parts: Vec<MixturePart>) -> Result<Self> {
        ensure!(parts.len() <= MAX_PARTS, "that mixture has {} parts, and the limit is {MAX_PARTS}", parts.len());
        parts.retain(|part| part.weight > 0.0);
        let total_weight: f64 = parts.iter().map(|part| part.weight).sum();
        ensure!(!parts.is_empty(), "a mixture needs a share above 0%");
        ensure!(total_weight.is_finite(), "the shares of that mixture are too large");
        Ok(Self { parts, total_weight })
    }

    pub fn of(state: &'static State) -> Self {
        Self { parts: vec![MixturePart { state, given: Vec::new(), weight: 1.0 }], total_weight: 1.0 }
    }

    /// The part that goes at `pos`. It depends on nothing but `seed` and `pos`, so the order of the chunks, and how a
    /// live game spreads them over frames, make no difference.
    #[inline]
    pub fn part_at(&self, seed: u64, pos: BlockPos) -> &MixturePart {
        let (last, others) = self.parts.split_last().expect("a mixture has a part");
        if others.is_empty() {
            return last;
        }
        let mut rng = PositionalRng::new(seed as i64).at(pos.x, pos.z).with(pos.y as u64);
        let mut left = rng.fraction() * self.total_weight;
        for part in others {
            if left < part.weight {
                return part;
            }
            left -= part.weight;
        }
        last
    }
}
