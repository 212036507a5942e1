//! The domed room at a junction.

use glam::DVec2;

use super::grid::CaveLevel;
use super::hollow::{CaveSample, HEADROOM, Hollow};
use crate::worldgen::noise_field::lerp;
use crate::worldgen::rng::PositionalRng;

/// The width of the level ledge around a basin.
const LEDGE: f64 = 4.0;
/// The blocks that a basin drops with each block inwards.
const BASIN_SLOPE: f64 = 0.6;
/// The share of its radius that roughness adds to a chamber at most.
const WALL_ROUGHNESS: f64 = 0.2;

pub struct Chamber {
    pub center: DVec2,
    pub level: CaveLevel,
    radius: f64,
    pub height: f64,
    pub has_basin: bool,
}

impl Chamber {
    const MAX_RADIUS: f64 = 13.0;
    /// No chamber reaches further than this from its centre.
    pub const MAX_REACH: f64 = Self::MAX_RADIUS * (1.0 + WALL_ROUGHNESS);

    pub fn new(center: DVec2, level: CaveLevel, mut rng: PositionalRng) -> Self {
        let size = rng.fraction();
        let radius = lerp(4.0, Self::MAX_RADIUS, size);
        Self { center, level, radius, height: lerp(5.5, 11.0, size), has_basin: rng.fraction() < 0.6 }
    }

    pub fn reach(&self) -> f64 {
        self.radius * (1.0 + WALL_ROUGHNESS)
    }

    pub fn hollow(&self, sample: &CaveSample) -> Option<Hollow> {
        let distance = sample.point.distance(self.center);
        let aside = distance / (self.radius * (1.0 + sample.roughness * WALL_ROUGHNESS));
        if aside >= 1.0 {
            return None;
        }
        let floor = f64::from(self.level.floor()) + sample.swell;
        let vault = (self.height - f64::from(HEADROOM) + sample.roughness) * (1.0 - aside * aside).sqrt();
        let basin = if self.has_basin { (self.radius - LEDGE - distance).max(0.0) * BASIN_SLOPE } else { 0.0 };
        Some(Hollow::on_level(self.level, floor - basin, floor + f64::from(HEADROOM) + vault))
    }
}
