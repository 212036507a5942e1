//! The height, the water level and the biome at any x and z.

use glam::{DVec2, dvec2};

use super::climate::ClimateMap;
use super::drainage::Drainage;
use super::geography::Country;
use super::reach::Reach;
use super::relief::{Detail, Relief};
use super::valley::Valley;
use crate::content::{BiomeSetting, BiomeTerrain, Content};
use crate::worldgen::biome_table::BiomeTable;
use crate::worldgen::noise_field::{NoiseField, smoothstep};
use crate::worldgen::rng::PositionalRng;
use crate::worldgen::site::Site;

/// Land that is less far inland than this is coast.
const COAST: f64 = 0.055;
/// The standard deviation of the warp, in blocks, and the most that the warp stretches a distance by.
const WARP: f64 = 15.0;
const MAX_STRETCH: f64 = 1.8;

pub struct NaturalLand {
    pub biomes: BiomeTable,
    drainage: Drainage,
    climate: ClimateMap,
    relief: Relief,
    warp: [NoiseField; 2],
    bumps: NoiseField,
    ramps: NoiseField,
    speckle: PositionalRng,
}

impl NaturalLand {
    pub fn new(content: &'static Content, rng: PositionalRng) -> Self {
        let field = |name, size, octaves| NoiseField::new(rng.named(name), size, octaves);
        Self {
            biomes: BiomeTable::new(content, BiomeTerrain::Natural),
            drainage: Drainage::new(rng),
            climate: ClimateMap::new(rng),
            relief: Relief::new(rng),
            warp: [field("warp x", 170.0, 4), field("warp z", 170.0, 4)],
            bumps: field("bumps", 16.0, 2),
            ramps: field("ramps", 62.0, 1),
            speckle: rng.named("speckle"),
        }
    }

    /// Costs about 35 samples of noise, and needs no neighbours.
    pub fn site(&self, x: i32, z: i32) -> Site {
        let point = dvec2(x.into(), z.into());
        let warped = self.warped(point);
        let detail = Detail { bump: self.bumps.get(point), ramp: self.ramps.get(point) };
        let country = self.drainage.geography.country(warped);
        let country = Country { inland: self.relief.inland(warped, &country), ..country };
        let climate = self.climate.at(warped);
        let (uncut, shape) = self.relief.height(warped, &country, &climate, detail);
        let swell = (detail.ramp * 0.5 + detail.bump * 0.12).clamp(-1.0, 1.0);
        let valley = Valley::at(warped, &self.drainage.reaches_near(warped), swell);
        let smooth = valley.carve(uncut, &shape);
        let valley_side = smoothstep(0.5, 4.0, (uncut - smooth).min(smooth - f64::from(valley.water_level()) - 2.0));
        let knolls = self.relief.knolls(point, valley_side.max(smoothstep(0.05, 0.3, country.massif)));
        let crags =
            (self.relief.crags(point, smooth, &country, detail) + knolls) * smoothstep(3.0, 13.0, valley.distance);
        let (height, water_level) = ((smooth + crags).floor() as i32, valley.water_level());

        // Biome borders are dithered, so that one biome thins out into the next.
        let fray = detail.bump * 0.8 + detail.ramp * 0.6 + self.speckle.at(x, z).fraction() - 0.5;
        let setting = if country.inland + fray * 0.006 < COAST {
            BiomeSetting::Sea
        } else if valley.distance < 1.5 + detail.bump.min(1.4) {
            BiomeSetting::River
        } else {
            BiomeSetting::Inland
        };
        let biome = self.biomes.choose(&climate.on_ground(height, water_level, setting, fray));
        Site { x, z, height, water_level, biome }
    }

    /// Whether there may be a river or lake above the level of the sea within `radius` blocks of `point`.
    pub fn is_near_high_water(&self, point: DVec2, radius: f64) -> bool {
        let warped = self.warped(point);
        let is_near = |reach: &Reach| reach.is_above_sea() && reach.bank(warped, 1.0).distance < radius * MAX_STRETCH;
        self.drainage.reaches_near(warped).iter().any(is_near)
    }

    /// Warping bends the straight reaches of rivers into meanders, and roughens each slope by as much as it is steep.
    #[inline]
    fn warped(&self, point: DVec2) -> DVec2 {
        point + DVec2::from(self.warp.each_ref().map(|field| field.get(point))) * WARP
    }
}
