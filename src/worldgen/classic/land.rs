//! The shape of the land and its climate, one stack at a time.

use glam::{DVec2, dvec2};

use crate::content::{Biome, BiomeSetting, BiomeTerrain, Climate, Content};
use crate::space::CHUNK_HEIGHT;
use crate::world::HeightMask;
use crate::worldgen::biome_table::BiomeTable;
use crate::worldgen::noise_field::{NoiseField, curve, lerp, smoothstep, soft_ceiling};
use crate::worldgen::rng::PositionalRng;
use crate::worldgen::site::Site;

/// The height of the top block of all water.
pub const SEA_LEVEL: i32 = 22;
/// The height of the water's surface, on a scale where the block at `y` reaches from `y` to `y + 1`.
const SHORE: f64 = SEA_LEVEL as f64;

/// The height of the land before hills, by how far inland the land is.
const SHELF: [(f64, f64); 7] =
    [(-1.4, 10.0), (-0.5, 13.0), (-0.12, 19.0), (0.0, 22.0), (0.15, 24.0), (0.6, 25.5), (2.5, 28.0)];
/// Above this height, mountains are squeezed so as to stay under the top of the world.
const SQUEEZED: f64 = 56.0;
const HEADROOM: f64 = CHUNK_HEIGHT as f64 + 1.5 - SQUEEZED;
/// The height of a step in hot, dry highlands, and the foot of the first step.
const TERRACE: f64 = 7.0;
const FIRST_TERRACE: f64 = 29.5;

/// The blocks from `low` to `high`, both included, that are within the world.
#[inline]
pub fn height_mask(low: i32, high: i32) -> HeightMask {
    let up_to = |y: i32| !HeightMask::MAX.unbounded_shl(y.max(0) as u32);
    up_to(high + 1) & !up_to(low)
}

/// A stack before caves are dug and anything grows.
#[derive(Clone, Copy)]
pub struct LandStack {
    pub x: i32,
    pub z: i32,
    /// The height of the stack's highest block.
    pub height: i32,
    /// The stack's solid blocks. The mask has a gap under an overhang.
    pub rock: HeightMask,
    pub biome: &'static Biome,
    /// The stack's position after domain warping, which makes the lines that other fields draw wander.
    pub warped: DVec2,
    /// How mountainous the stack is, from 0 to 1, leaving out single peaks and valleys.
    pub massif: f64,
}

impl LandStack {
    #[inline]
    pub fn point(&self) -> DVec2 {
        dvec2(self.x.into(), self.z.into())
    }

    #[inline]
    pub fn water(&self) -> HeightMask {
        !self.rock & height_mask(0, SEA_LEVEL)
    }

    #[inline]
    pub fn site(&self) -> Site {
        Site { x: self.x, z: self.z, height: self.height, water_level: SEA_LEVEL, biome: self.biome }
    }
}

pub struct LandShape {
    pub biomes: BiomeTable,
    speckle: PositionalRng,
    warp: [NoiseField; 2],
    continents: NoiseField,
    islands: NoiseField,
    temperature: NoiseField,
    moisture: NoiseField,
    ruggedness: NoiseField,
    hills: NoiseField,
    ridges: [NoiseField; 2],
    bumps: NoiseField,
    plateaus: NoiseField,
    lift: NoiseField,
    ramps: NoiseField,
    rivers: NoiseField,
}

impl LandShape {
    pub fn new(content: &'static Content, rng: PositionalRng) -> Self {
        let field = |name, size, octaves| NoiseField::new(rng.named(name), size, octaves);
        Self {
            biomes: BiomeTable::new(content, BiomeTerrain::Classic),
            speckle: rng.named("speckle"),
            warp: [field("warp x", 70.0, 2), field("warp z", 70.0, 2)],
            continents: field("continents", 540.0, 4),
            islands: field("islands", 105.0, 2),
            temperature: field("temperature", 620.0, 2),
            moisture: field("moisture", 400.0, 2),
            ruggedness: field("ruggedness", 330.0, 2),
            hills: field("hills", 72.0, 3),
            ridges: [field("ridges", 120.0, 2), field("spurs", 74.0, 2)],
            bumps: field("bumps", 17.0, 2),
            plateaus: field("plateaus", 150.0, 3),
            lift: field("lift", 280.0, 1),
            ramps: field("ramps", 60.0, 1),
            rivers: field("rivers", 520.0, 2),
        }
    }

    pub fn stack(&self, x: i32, z: i32) -> LandStack {
        let point = dvec2(x.into(), z.into());
        let warped = point + dvec2(self.warp[0].get(point), self.warp[1].get(point)) * 6.0;
        let inland = self.inland(warped);
        let (temperature, moisture) = (self.temperature.share(warped), self.moisture.share(warped));
        let (rugged, bump, ramp) = (self.ruggedness.get(point), self.bumps.get(point), self.ramps.get(point));
        let arid = smoothstep(0.62, 0.72, temperature) * smoothstep(0.42, 0.32, moisture);
        let marsh = smoothstep(0.72, 0.82, moisture)
            * smoothstep(0.28, 0.36, temperature)
            * smoothstep(0.72, 0.64, temperature);
        let marsh = marsh * smoothstep(0.5, -0.1, rugged) * smoothstep(-0.2, 0.1, inland);

        let ashore = smoothstep(0.0, 0.5, inland);
        let hilliness = lerp(1.5, 4.0, smoothstep(-1.0, 0.5, rugged)) * lerp(0.5, 1.0, ashore);
        let mut low = curve(&SHELF, inland) + (self.hills.get(point) + 0.55 * ashore) * hilliness;
        low += arid * ashore * (2.0 - bump.abs()) * 0.8;
        low = lerp(low, SHORE + 0.35 + bump * 0.9, marsh);
        let massif = smoothstep(0.3, 1.15, rugged) * smoothstep(-0.5, 0.4, inland);
        if massif > 0.0 {
            low += massif * self.mountain(warped, bump);
        }
        low = lerp(
            low,
            terraced(low),
            smoothstep(0.62, 0.7, temperature) * smoothstep(0.66, 0.5, moisture) * smoothstep(1.4, 0.4, ramp),
        );

        let lift = smoothstep(-0.7, 0.4, self.lift.get(point) + arid * 0.6) * 11.0;
        let lift = lift * smoothstep(-0.55, -0.25, inland) * (1.0 - marsh) * (1.0 - massif * 0.8);
        let (rise, undercut) = self.plateau(warped + bump * 0.8, lift, ramp - 0.25 - arid * 0.6, arid);
        let river = self.river(warped, ramp);
        let finish = |height: f64| {
            river.carve(soft_ceiling(height, SQUEEZED, HEADROOM)).clamp(6.0, f64::from(CHUNK_HEIGHT - 1)) as i32
        };
        let height = finish(low + rise);
        let mut rock = height_mask(0, height);
        if let Some(roof) = undercut {
            rock &= !height_mask(finish(low) + 1, height - roof);
        }

        // Biome borders are dithered, so that one biome thins out into the next.
        let mut rng = self.speckle.at(x, z);
        let fray = bump * 0.006 + (rng.fraction() - 0.5) * 0.008;
        let climate = Climate {
            temperature: (temperature + fray).clamp(0.0, 1.0),
            moisture: (moisture - fray).clamp(0.0, 1.0),
            height: if height > 32 { (height + (bump * 1.2 + ramp) as i32).min(CHUNK_HEIGHT - 1) } else { height },
            y: height,
            setting: if inland + fray * 4.0 < 0.16 {
                BiomeSetting::Sea
            } else if river.distance < river.width + 1.5 + bump {
                BiomeSetting::River
            } else {
                BiomeSetting::Inland
            },
        };
        let biome = self.biomes.choose(&climate);
        LandStack { x, z, height, rock, biome, warped, massif }
    }

    /// How far inland `point` is: 0 on the coast, and negative at sea.
    fn inland(&self, point: DVec2) -> f64 {
        let mainland = self.continents.get(point) + 0.85;
        if mainland >= 0.0 {
            return mainland;
        }
        lerp(mainland, 0.5, smoothstep(0.5, 2.1, self.islands.get(point)) * smoothstep(0.0, -0.3, mainland))
    }

    /// The height of mountains: two sets of sharp ridges, with a peak wherever the ridges cross.
    fn mountain(&self, point: DVec2, bump: f64) -> f64 {
        let [ridge, spur] = self.ridges.each_ref().map(|field| field.ridged(point, 0.55));
        2.0 + ridge * 17.0 + spur * 5.0 + ridge * spur * 17.0 + bump * ridge * 1.3
    }

    /// How far a plateau raises `point`, and how thick the roof is if the plateau's edge overhangs there. The edge is a
    /// sheer cliff where `ramp` is below 0, and ever gentler above. `arid` land has a second plateau on the first.
    fn plateau(&self, point: DVec2, lift: f64, ramp: f64, arid: f64) -> (f64, Option<i32>) {
        if lift == 0.0 {
            return (0.0, None);
        }
        let value = self.plateaus.get(point);
        let inside = value - 0.5;
        let edge = 0.001 + smoothstep(-0.1, 1.1, ramp) * 0.9;
        let scree = smoothstep(-0.25, 0.0, inside) * 0.12;
        let rise =
            lift * (scree + smoothstep(0.0, edge, inside) * 0.88 + smoothstep(0.55, 0.6 + edge, inside) * arid * 0.8);
        if ramp > -0.4 || lift < 6.5 || !(0.0..0.4).contains(&inside) {
            return (rise, None);
        }
        // The middle of a small plateau is level, so that it counts as far from the edge and keeps a stem.
        let from_edge = inside / self.plateaus.steepness(point, value);
        let depth = smoothstep(-0.4, -1.3, ramp) * smoothstep(6.5, 9.0, lift) * 5.0;
        (rise, (from_edge < depth).then(|| (3.0 + from_edge * from_edge / (depth * depth) * lift * 0.6) as i32))
    }

    fn river(&self, point: DVec2, ramp: f64) -> River {
        let value = self.rivers.get(point);
        let distance = match value.abs() {
            far if far > 0.9 => f64::INFINITY,
            // The constant keeps the banks smooth where the field levels out.
            near => near / dvec2(self.rivers.steepness(point, value), 0.004).length(),
        };
        River { distance, width: 4.2 + ramp * 0.7, valley: lerp(3.0, 36.0, smoothstep(-1.3, 0.3, ramp)) }
    }
}

/// The nearest river. Its lengths are in blocks from its middle.
struct River {
    distance: f64,
    width: f64,
    /// The distance from the bank to where the land has its own height again.
    valley: f64,
}

impl River {
    #[inline]
    fn carve(&self, height: f64) -> f64 {
        let bed = lerp(SHORE - 3.2, SHORE + 0.6, smoothstep(0.0, self.width * 1.3, self.distance));
        height.min(lerp(bed, height, smoothstep(self.width * 0.8, self.width + self.valley, self.distance)))
    }
}

#[inline]
fn terraced(height: f64) -> f64 {
    let steps = (height - FIRST_TERRACE).max(0.0) / TERRACE;
    height + (smoothstep(0.42, 0.58, steps.fract()) - steps.fract()) * TERRACE
}
