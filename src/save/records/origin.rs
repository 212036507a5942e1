//! The record of a world's seed, terrain and generator version, which never changes.

use std::convert::Infallible;
use std::fmt;
use std::str::FromStr;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{Saved, named};
use crate::content::Content;
use crate::save::RecordKey;
use crate::save::envelope::Record;
use crate::worldgen::Terrain;

/// A world's seed. An `i128` can show any 64-bit number, signed or not, as it was typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(pub i128);

impl Seed {
    /// A random seed of 32 bits, which is short enough to pass on by word of mouth.
    pub fn random() -> Self {
        Self(rand::random::<u32>().into())
    }

    /// The 64 bits that the land is generated from.
    pub fn bits(self) -> i64 {
        self.0 as i64
    }
}

/// A whole number that fits 64 bits is the seed itself; any other text is hashed with FNV-1a.
impl FromStr for Seed {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        let text = text.trim();
        let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        let hashed = || (text.bytes().fold(0xcbf2_9ce4_8422_2325, step) as i64).into();
        let number = text.parse().ok().filter(|number| (i64::MIN.into()..=u64::MAX.into()).contains(number));
        Ok(Self(number.unwrap_or_else(hashed)))
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub seed: Seed,
    pub terrain: Terrain,
    /// The version of the generator.
    pub generator: u32,
    /// The name that the terrain had when the world was made. Generator 1's land was called `natural`.
    pub made_as: Terrain,
}

#[derive(Serialize, Deserialize)]
pub struct OriginRecord {
    generator: u32,
    seed: i128,
    terrain: String,
}

impl Record for OriginRecord {
    const VERSION: u8 = 1;
}

impl Saved for Origin {
    type Record = OriginRecord;

    fn record(&self, _: &'static Content) -> OriginRecord {
        OriginRecord { generator: self.generator, seed: self.seed.0, terrain: self.made_as.to_string() }
    }

    fn restore(record: OriginRecord, _: &RecordKey, _: &'static Content) -> Result<Box<Self>> {
        let made_as = named(&record.terrain)?;
        let terrain = if (made_as, record.generator) == (Terrain::Natural, 1) { Terrain::Classic } else { made_as };
        Ok(Box::new(Self { seed: Seed(record.seed), terrain, generator: record.generator, made_as }))
    }
}
