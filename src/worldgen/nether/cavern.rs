//! The shape of the Nether: a rolling floor, a roof far above it, and pillars where the two meet.

use glam::{DVec2, dvec2};

use crate::content::{BiomeSetting, BiomeTerrain, Climate, Content};
use crate::worldgen::biome_table::BiomeTable;
use crate::worldgen::noise_field::{NoiseField, curve, lerp, smoothstep};
use crate::worldgen::rng::PositionalRng;
use crate::worldgen::site::Site;

/// The height of the top block of the seas of lava.
pub const LAVA_LEVEL: i32 = 31;
/// The floor's height by the noise of the land: the deep, the shore, the plain and the hills.
const FLOOR_HEIGHTS: [(f64, f64); 6] =
    [(-2.0, 20.0), (-0.85, 28.5), (-0.62, 32.5), (0.0, 36.0), (0.8, 40.0), (2.2, 48.0)];
/// Where that noise is above this, the floor is a shelf, which is this much higher.
const SHELF_EDGE: f64 = 0.75;
const SHELF_HEIGHT: f64 = 7.0;
/// The mean height of the roof, and the highest that it gets.
const ROOF_HEIGHT: f64 = 76.0;
const HIGHEST_ROOF: f64 = 94.0;
const LEAST_HEADROOM: f64 = 22.0;
/// The noise above which there is rock, by the share of the way from the floor to the roof. So a pillar has a foot,
/// a waist and a broad head, and lesser ones only hang from the roof.
const PILLAR_PROFILE: [(f64, f64); 5] = [(0.0, 1.2), (0.12, 1.45), (0.4, 1.65), (0.75, 1.15), (1.0, 0.1)];
/// How far the noise in three dimensions bends the sides of a pillar.
const BULGE: f64 = 0.2;
const MAX_BULGE: f64 = BULGE * 2.4;

pub struct NetherCavern {
    pub biomes: BiomeTable,
    land: NoiseField,
    bumps: NoiseField,
    ramps: NoiseField,
    roof: NoiseField,
    pillars: NoiseField,
    bulges: NoiseField,
    temperature: NoiseField,
    moisture: NoiseField,
    speckle: PositionalRng,
}

/// What is above the floor at one x and z.
pub struct Vault {
    point: DVec2,
    floor: f64,
    roof: f64,
    pillar: f64,
}

impl NetherCavern {
    pub fn new(content: &'static Content, rng: PositionalRng) -> Self {
        let field = |name, size, octaves| NoiseField::new(rng.named(name), size, octaves);
        Self {
            biomes: BiomeTable::new(content, BiomeTerrain::Nether),
            land: field("land", 120.0, 3),
            bumps: field("bumps", 19.0, 2),
            ramps: field("ramps", 45.0, 1),
            roof: field("roof", 60.0, 4),
            pillars: field("pillars", 42.0, 2),
            bulges: field("bulges", 11.0, 1),
            temperature: field("temperature", 230.0, 2),
            moisture: field("moisture", 190.0, 2),
            speckle: rng.named("speckle"),
        }
    }

    pub fn site(&self, x: i32, z: i32) -> Site {
        let point = dvec2(x.into(), z.into());
        let (land, bump) = (self.land.get(point), self.bumps.get(point));
        // The edge of a shelf is a cliff in some places and a ramp in the others.
        let edge = lerp(0.03, 0.7, smoothstep(-0.9, 0.3, self.ramps.get(point)));
        let shelf = smoothstep(SHELF_EDGE, SHELF_EDGE + edge, land + bump * 0.03) * SHELF_HEIGHT;
        let height = (curve(&FLOOR_HEIGHTS, land) + shelf + bump * 0.65).floor() as i32;
        let fray = (bump * 0.5 + self.speckle.at(x, z).fraction() - 0.5) * 0.016;
        let climate = Climate {
            temperature: (self.temperature.share(point) + fray).clamp(0.0, 1.0),
            moisture: (self.moisture.share(point) - fray).clamp(0.0, 1.0),
            height,
            y: height,
            setting: if height < LAVA_LEVEL { BiomeSetting::Sea } else { BiomeSetting::Inland },
        };
        Site { x, z, height, water_level: LAVA_LEVEL, biome: self.biomes.choose(&climate) }
    }

    /// `clearance` is the distance to a structure, which pillars keep away from.
    pub fn vault(&self, site: &Site, clearance: f64) -> Vault {
        let (point, floor) = (site.point(), f64::from(site.surface()));
        let open = smoothstep(15.0, 2.0, clearance);
        let roof =
            (ROOF_HEIGHT + self.roof.get(point) * 6.0 + open * 6.0).max(floor + LEAST_HEADROOM).min(HIGHEST_ROOF);
        let pillar = self.pillars.get(point);
        Vault { point, floor, roof, pillar: lerp(pillar, pillar.min(0.0), open) }
    }

    /// Whether there is rock at a height above the floor.
    #[inline]
    pub fn is_rock(&self, vault: &Vault, y: i32) -> bool {
        let y = f64::from(y);
        if y >= vault.roof {
            return true;
        }
        let excess = vault.pillar - curve(&PILLAR_PROFILE, (y - vault.floor) / (vault.roof - vault.floor));
        excess > MAX_BULGE || excess > -MAX_BULGE && excess + self.bulges.get_at_height(vault.point, y) * BULGE > 0.0
    }

    /// Whether the foot of a pillar may be at `site`.
    pub fn is_by_pillar(&self, site: &Site) -> bool {
        self.pillars.get(site.point()) > PILLAR_PROFILE[0].1 - MAX_BULGE
    }
}
