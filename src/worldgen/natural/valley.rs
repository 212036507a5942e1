//! Cutting the valleys and the beds of rivers into the land.

use glam::DVec2;

use super::SEA_LEVEL;
use super::drainage::MAX_VALLEY;
use super::reach::Reach;
use crate::worldgen::noise_field::{curve, lerp, smoothstep};

/// Ground this near to a river is never below the river's level.
const BANK_WIDTH: f64 = 3.0;
/// The depth of the water by the distance from its edge.
const DEPTHS: [(f64, f64); 4] = [(0.0, 0.6), (3.0, 2.6), (10.0, 5.0), (30.0, 13.0)];
/// A canyon's side from the river to the rim, both as shares: scree, a cliff, a ledge and another cliff.
const CANYON_SIDE: [(f64, f64); 7] =
    [(0.0, 0.0), (0.3, 0.14), (0.38, 0.46), (0.66, 0.58), (0.74, 0.94), (0.85, 0.98), (1.0, 1.0)];

/// The form that valleys take at one point.
pub struct ValleyShape {
    /// The distance from the bank to where the land has its own height again, at most [`MAX_VALLEY`].
    pub width: f64,
    /// The width of the level ground beside the water.
    pub flood_plain: f64,
    /// From 0 for smooth sides to 1 for the cliffs of a canyon.
    pub canyon: f64,
}

/// The rivers and lakes around one point.
pub struct Valley {
    /// The distance to the nearest water's edge: negative in the water, and at most [`MAX_VALLEY`].
    pub distance: f64,
    /// The level of the nearest water.
    level: i32,
    /// The height of the valley floors, of which the nearest counts most.
    floor: f64,
}

impl Valley {
    pub fn at(point: DVec2, reaches: &[Reach], swell: f64) -> Self {
        let mut valley = Self { distance: MAX_VALLEY, level: SEA_LEVEL, floor: SEA_LEVEL.into() };
        let (mut floors, mut weights) = (0.0, 0.0);
        for reach in reaches {
            let bank = reach.bank(point, swell);
            if bank.distance >= MAX_VALLEY {
                continue;
            }
            let nearness = (MAX_VALLEY - bank.distance) / (bank.distance.max(0.0) + 1.0);
            floors += reach.floor(bank) * nearness * nearness;
            weights += nearness * nearness;
            if bank.distance < valley.distance {
                valley.distance = bank.distance;
                valley.level = reach.level(bank);
            }
        }
        if weights > 0.0 {
            valley.floor = floors / weights;
        }
        valley
    }

    /// The height of the top block of water here, if the ground is low enough to hold any.
    pub fn water_level(&self) -> i32 {
        if self.distance < BANK_WIDTH { self.level } else { SEA_LEVEL }
    }

    /// The height of ground that would be at `height` if there were no rivers.
    pub fn carve(&self, height: f64, shape: &ValleyShape) -> f64 {
        let part = ((self.distance - shape.flood_plain) / (shape.width - shape.flood_plain)).clamp(0.0, 1.0);
        let side = lerp(lerp(part, smoothstep(0.0, 1.0, part), 0.6), curve(&CANYON_SIDE, part), shape.canyon);
        let floor = self.floor + 0.6 + smoothstep(0.0, 9.0, self.distance) * 1.6;
        // Only a river above the sea raises the ground to its own level.
        let raises = smoothstep(0.5, 2.5, self.floor - f64::from(SEA_LEVEL));
        let ground = lerp(if floor > height { lerp(height, floor, raises) } else { floor }, height, side);
        let level = f64::from(self.level);
        if self.distance < 0.0 {
            let bed = level + 0.5 - curve(&DEPTHS, -self.distance);
            if self.level == SEA_LEVEL { bed.min(ground) } else { bed }
        } else if self.distance < BANK_WIDTH && self.level > SEA_LEVEL {
            ground.max(level)
        } else {
            ground
        }
    }
}
