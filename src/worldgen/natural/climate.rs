//! Temperature and moisture, and the belts of vegetation up a mountain.
//!
//! A biome's `height` is on the scale of classic terrain, from 0 to 63. Natural terrain maps its own heights onto that
//! scale by what they mean: the bed, the shore, lowland, and the belts above the tree line.

use glam::DVec2;

use super::SEA_LEVEL;
use crate::content::{BiomeSetting, Climate};
use crate::worldgen::noise_field::{NoiseField, curve, lerp, smoothstep};
use crate::worldgen::rng::PositionalRng;

/// The `height` by the blocks from the water's level, under water and on the shore.
const SHORE_HEIGHTS: [(f64, f64); 5] = [(-50.0, 2.0), (-12.0, 10.0), (0.0, 22.0), (2.0, 24.0), (5.0, 25.0)];
/// The `height` by the blocks from the tree line: forest, then meadow from 38, rock from 44 and snow from 49.
const MOUNTAIN_HEIGHTS: [(f64, f64); 5] = [(-70.0, 25.0), (0.0, 38.0), (20.0, 44.0), (36.0, 49.0), (120.0, 63.0)];
/// The tree line in the coldest and in the hottest country.
const TREE_LINES: (f64, f64) = (112.0, 146.0);
/// Higher than this above the tree line, no country is warmer than [`ALPINE_TEMPERATURE`].
const ALPINE: f64 = 20.0;
const ALPINE_TEMPERATURE: f64 = 0.6;

/// The climate at one point, at the level of the sea. Every value is from 0 to 1.
#[derive(Clone, Copy)]
pub struct LocalClimate {
    pub temperature: f64,
    pub moisture: f64,
    /// How much of a desert the country is.
    pub arid: f64,
    /// How much of a swamp the country is where it lies low.
    pub boggy: f64,
}

pub struct ClimateMap {
    temperature: NoiseField,
    moisture: NoiseField,
}

impl ClimateMap {
    pub fn new(rng: PositionalRng) -> Self {
        Self {
            temperature: NoiseField::new(rng.named("temperature"), 1500.0, 2),
            moisture: NoiseField::new(rng.named("moisture"), 850.0, 2),
        }
    }

    pub fn at(&self, point: DVec2) -> LocalClimate {
        let (temperature, moisture) = (self.temperature.share(point), self.moisture.share(point));
        let mild = smoothstep(0.28, 0.34, temperature) * smoothstep(0.7, 0.64, temperature);
        LocalClimate {
            temperature,
            moisture,
            arid: smoothstep(0.62, 0.72, temperature) * smoothstep(0.42, 0.32, moisture),
            boggy: mild * smoothstep(0.74, 0.82, moisture),
        }
    }
}

impl LocalClimate {
    /// The values that choose the biome of ground at `y`. `fray`, with a standard deviation of about 1, roughens the
    /// borders between biomes.
    pub fn on_ground(&self, y: i32, water_level: i32, setting: BiomeSetting, fray: f64) -> Climate {
        let above_trees = f64::from(y) + fray * 3.0 - lerp(TREE_LINES.0, TREE_LINES.1, self.temperature);
        let by_water = curve(&SHORE_HEIGHTS, f64::from(y - water_level)) as i32;
        let is_lowland =
            y < SEA_LEVEL + 5 || setting == BiomeSetting::River && y < water_level + 2 && above_trees < 0.0;
        let temperature = (self.temperature + fray * 0.003).clamp(0.0, 1.0);
        Climate {
            temperature: if above_trees > ALPINE { temperature.min(ALPINE_TEMPERATURE) } else { temperature },
            moisture: (self.moisture - fray * 0.003).clamp(0.0, 1.0),
            height: if is_lowland { by_water } else { curve(&MOUNTAIN_HEIGHTS, above_trees) as i32 },
            y: y + (fray * 1.5) as i32,
            setting,
        }
    }
}
