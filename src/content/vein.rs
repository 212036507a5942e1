//! Veins of ore, and of other rock.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::definition::{Definition, OneOrMore};
use super::ground::{HEIGHTS, entries};
use super::library::Library;
use super::state::State;
use crate::space::Heights;

const MAX_COUNT: f64 = 64.0;
const SIZES: RangeInclusive<i32> = 1..=64;

/// Heights in classic terrain, and the heights that correspond to them in natural terrain: the first block over the
/// bedrock, the end of the deepslate, the first block over the sea, and the end of the mountains.
const CORRESPONDING_HEIGHTS: [(i32, i32); 4] = [(1, -63), (8, 0), (23, 63), (64, 256)];

/// A vein of classic terrain.
#[derive(Debug)]
pub struct Vein {
    pub state: &'static State,
    pub height: RangeInclusive<i32>,
    /// The number of veins in a chunk that is solid stone at these heights.
    pub count: u32,
    /// The number of blocks in one vein.
    pub size: RangeInclusive<i32>,
}

/// A vein of natural terrain.
#[derive(Debug)]
pub struct NaturalVein {
    pub state: &'static State,
    pub y: RangeInclusive<i32>,
    /// The y at which veins are most common. They thin out from there to both ends of `y`. With `None` they are spread
    /// evenly.
    pub peak: Option<i32>,
    /// The mean number of veins in a column that is solid stone at these heights.
    pub count: f64,
    /// The number of blocks in one vein.
    pub size: RangeInclusive<i32>,
}

/// A biome's veins, for each terrain that has any.
#[derive(Debug, Default)]
pub struct BiomeVeins {
    pub classic: Vec<Vein>,
    pub natural: Vec<NaturalVein>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct VeinText {
    block: String,
    height: Option<OneOrMore<i32>>,
    y: Option<OneOrMore<i32>>,
    peak: Option<i32>,
    count: f64,
    size: OneOrMore<i32>,
}

impl BiomeVeins {
    /// Reads a biome's `veins`. If no entry has a `y`, natural terrain gets the classic veins, stretched.
    pub(super) fn read(definition: &Definition, library: &'static Library) -> Result<Self> {
        let mut veins = Self::default();
        for (classic, natural) in entries(definition, "veins", |text: VeinText| text.read(library))? {
            veins.classic.extend(classic);
            veins.natural.extend(natural);
        }
        if veins.natural.is_empty() {
            veins.natural = veins.classic.iter().map(Vein::stretched).collect();
        }
        Ok(veins)
    }
}

impl VeinText {
    fn read(self, library: &'static Library) -> Result<(Option<Vein>, Option<NaturalVein>)> {
        let Self { block, height, y, peak, count, size } = self;
        ensure!((0.0..=MAX_COUNT).contains(&count), "`count` is from 0 to {MAX_COUNT}");
        ensure!(height.is_some() || y.is_some(), "a vein needs `y`, `height` or both");
        ensure!(height.is_none() || count.fract() == 0.0, "with `height`, `count` is a whole number");
        let state = library.placed_state(&block)?;
        let size = size.span(SIZES).context("`size`")?;
        let height = height.map(|height| height.span(HEIGHTS)).transpose().context("`height`")?;
        let y = y.map(|y| y.span(Heights::ALL.blocks())).transpose().context("`y`")?;
        ensure!(peak.is_none_or(|peak| y.as_ref().is_some_and(|y| y.contains(&peak))), "`peak` must be within `y`");
        let classic = height.map(|height| Vein { state, height, count: count as u32, size: size.clone() });
        Ok((classic, y.map(|y| NaturalVein { state, y, peak, count, size })))
    }
}

impl Vein {
    /// The vein at the corresponding heights of natural terrain, with as many veins in each layer of blocks.
    fn stretched(&self) -> NaturalVein {
        let (start, end) = (*self.height.start(), *self.height.end() + 1);
        let bottom = natural_height(start);
        let top = (natural_height(end) - 1).max(bottom);
        let count = f64::from(self.count) * f64::from(top + 1 - bottom) / f64::from(end - start);
        NaturalVein { state: self.state, y: bottom..=top, peak: None, count, size: self.size.clone() }
    }
}

fn natural_height(classic: i32) -> i32 {
    let mut stretches = CORRESPONDING_HEIGHTS.array_windows().rev();
    match stretches.find(|[(start, _), _]| classic >= *start) {
        Some([(start, from), (end, to)]) => from + (classic - start) * (to - from) / (end - start),
        None => Heights::ALL.bottom(),
    }
}

impl NaturalVein {
    /// The y under which `share` of the veins lie. `share` is at least 0 and below 1.
    pub fn y_at(&self, share: f64) -> i32 {
        let (bottom, end) = (f64::from(*self.y.start()), f64::from(self.y.end() + 1));
        let size = end - bottom;
        let y = match self.peak.map(f64::from) {
            None => bottom + share * size,
            Some(peak) if share * size < peak - bottom => bottom + (share * size * (peak - bottom)).sqrt(),
            Some(peak) => end - ((1.0 - share) * size * (end - peak)).sqrt(),
        };
        y.floor() as i32
    }
}
