//! The largest features of the map: continents, uplands and mountain ranges.

use glam::DVec2;

use super::SEA_LEVEL;
use crate::worldgen::noise_field::{NoiseField, smoothstep};
use crate::worldgen::rng::PositionalRng;

/// What kind of country lies around a point. Every value changes slowly.
#[derive(Clone, Copy)]
pub struct Country {
    /// 0 on the coast and negative at sea. One unit is about 400 blocks.
    pub inland: f64,
    /// How mountainous the country is, from 0 to 1, leaving out single peaks and valleys.
    pub massif: f64,
    /// How hilly the country is, from 0 to 1.
    pub upland: f64,
    /// The height of the lowest ground. Rivers run down this height, which goes on falling under the sea.
    pub base: f64,
}

pub struct Geography {
    continents: NoiseField,
    /// Ranges follow the lines on which this field is 0.
    ranges: NoiseField,
    uplift: NoiseField,
}

impl Geography {
    pub fn new(rng: PositionalRng) -> Self {
        let field = |name, size, octaves| NoiseField::new(rng.named(name), size, octaves);
        Self {
            continents: field("continents", 1500.0, 4),
            ranges: field("ranges", 1250.0, 2),
            uplift: field("uplift", 900.0, 1),
        }
    }

    pub fn country(&self, point: DVec2) -> Country {
        let inland = self.continents.get(point) + 0.75;
        let (from_range, uplift) = (self.ranges.get(point).abs(), self.uplift.get(point));
        let massif = smoothstep(0.85, 0.1, from_range) * smoothstep(-1.0, 0.3, uplift);
        let massif = massif * smoothstep(-0.45, 0.2, inland);
        let upland = smoothstep(-0.9, 1.0, uplift + 0.9 - from_range);
        let rise = smoothstep(0.35, 1.25, inland) * (upland * 12.0 + massif * 24.0);
        Country { inland, massif, upland, base: f64::from(SEA_LEVEL) + inland * 3.0 + rise }
    }
}
