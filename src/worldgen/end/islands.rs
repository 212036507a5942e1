//! Where the islands of the End are, and their shapes.

use glam::{DVec2, IVec2, dvec2, ivec2};

use crate::content::{BiomeSetting, BiomeTerrain, Climate, Content};
use crate::space::Heights;
use crate::worldgen::biome_table::BiomeTable;
use crate::worldgen::jigsaw::{self, CELL, START_MARGIN};
use crate::worldgen::noise_field::{NoiseField, lerp, smoothstep};
use crate::worldgen::rings::ring;
use crate::worldgen::rng::PositionalRng;
use crate::worldgen::site::Site;

/// The height of the main island's top block, which is level for `LEVEL_RADIUS` blocks around the origin.
pub const TOP: i32 = 60;
const LEVEL_RADIUS: f64 = 9.0;
const MAIN_RADIUS: f64 = 60.0;
/// No outer island has its middle nearer to the origin than this.
const OUTER_DISTANCE: f64 = 730.0;
/// Each square of this side has one small island, which stays within the squares around it.
const SQUARE: i32 = 48;
const SMALL_RADII: (f64, f64) = (13.0, 24.0);
const JITTER: f64 = 8.0;
/// The standard deviation of a warp of the squares, in blocks, which keeps the islands from standing in rows.
const WARP: f64 = 14.0;
/// Each cell of the jigsaw structures has one great island, for a structure to stand on.
const GREAT_RADIUS: f64 = 44.0;
/// The island that the gateway leads to, and the middle of the great island beside it.
const GATEWAY: IVec2 = ivec2(800, 0);
const GATEWAY_RADIUS: f64 = 28.0;
/// The land this near to it has the biome of the main island, in which nothing grows.
const LANDING_RADIUS: f64 = 12.0;
const BESIDE_GATEWAY: IVec2 = ivec2(856, 64);
/// The standard deviation of an island's coast from a circle, in blocks.
const RAGGEDNESS: f64 = 2.6;
/// The top of an island falls away by `RIM_DROP` blocks over its last `RIM_WIDTH`.
const RIM_WIDTH: f64 = 7.0;
const RIM_DROP: f64 = 3.0;

pub struct Islands {
    pub biomes: BiomeTable,
    rng: PositionalRng,
    warp: [NoiseField; 2],
    coast: NoiseField,
    swell: NoiseField,
    drift: NoiseField,
    crags: NoiseField,
    temperature: NoiseField,
}

impl Islands {
    pub fn new(content: &'static Content, rng: PositionalRng) -> Self {
        let field = |name, size, octaves| NoiseField::new(rng.named(name), size, octaves);
        Self {
            biomes: BiomeTable::new(content, BiomeTerrain::End),
            rng: rng.named("islands"),
            warp: [field("warp x", 130.0, 1), field("warp z", 130.0, 1)],
            coast: field("coast", 22.0, 2),
            swell: field("swell", 34.0, 1),
            drift: field("drift", 210.0, 1),
            crags: field("crags", 7.0, 2),
            temperature: field("temperature", 260.0, 1),
        }
    }

    /// In the void, the ground is under the world, and the site is not dry.
    pub fn site(&self, x: i32, z: i32) -> Site {
        let point = dvec2(x.into(), z.into());
        let inland = self.inland(point);
        let is_outer = point.length() > OUTER_DISTANCE / 2.0;
        let height = if inland > 0.0 {
            let drift = if is_outer { self.drift.get(point) * 3.0 } else { 0.0 };
            let swell = self.swell.get(point) * 0.8 * smoothstep(LEVEL_RADIUS, 30.0, point.length());
            TOP + (drift + swell - smoothstep(RIM_WIDTH, 0.0, inland) * RIM_DROP).round() as i32
        } else {
            Heights::ALL.bottom() - 1
        };
        let climate = Climate {
            temperature: self.temperature.share(point),
            moisture: 0.5,
            height: inland.clamp(0.0, 63.0) as i32,
            y: height.max(Heights::ALL.bottom()),
            setting: if is_outer && inland > 0.0 && point.distance(GATEWAY.as_dvec2()) > LANDING_RADIUS {
                BiomeSetting::Inland
            } else {
                BiomeSetting::Sea
            },
        };
        Site { x, z, height, water_level: Heights::ALL.bottom(), biome: self.biomes.choose(&climate) }
    }

    /// The height of the lowest block under a dry site.
    pub fn underside(&self, site: &Site) -> i32 {
        let inland = self.inland(site.point()).max(0.0);
        let depth = (inland.sqrt() * 2.2 + inland * 0.42) * (1.0 + self.crags.get(site.point()) * 0.14);
        site.height - 1 - depth as i32
    }

    /// The middle of the great island of a cell of the jigsaw structures, if the cell has one.
    pub fn great_island(&self, cell: IVec2) -> Option<IVec2> {
        if cell == jigsaw::cell_at(BESIDE_GATEWAY) {
            return Some(BESIDE_GATEWAY);
        }
        let mut rng = self.rng.named("great").at(cell.x, cell.y);
        let inside = START_MARGIN..=CELL - 1 - START_MARGIN;
        let middle = cell * CELL + ivec2(rng.within(&inside), rng.within(&inside));
        (middle.as_dvec2().length() > OUTER_DISTANCE + GREAT_RADIUS).then_some(middle)
    }

    /// The distance from `point` to the coast, which is negative in the void.
    fn inland(&self, point: DVec2) -> f64 {
        let within = |middle: DVec2, radius: f64| radius - point.distance(middle);
        let mut inland = within(DVec2::ZERO, MAIN_RADIUS);
        if point.length() > OUTER_DISTANCE / 2.0 {
            let warp = DVec2::from(self.warp.each_ref().map(|field| field.get(point))) * WARP;
            let own = (point + warp).as_ivec2().div_euclid(IVec2::splat(SQUARE));
            let small = ring(0).chain(ring(1)).filter_map(|step| self.small_island(own + step));
            let small = small.map(|(middle, radius)| (middle - warp, radius));
            let great =
                self.great_island(jigsaw::cell_at(point.as_ivec2())).map(|middle| (middle.as_dvec2(), GREAT_RADIUS));
            let all = small.chain(great).map(|(middle, radius)| within(middle, radius));
            inland = all.fold(within(GATEWAY.as_dvec2(), GATEWAY_RADIUS), f64::max);
        }
        inland + self.coast.get(point) * RAGGEDNESS
    }

    /// The middle and the radius of the island of a square.
    fn small_island(&self, square: IVec2) -> Option<(DVec2, f64)> {
        let mut rng = self.rng.at(square.x, square.y);
        let jitter = dvec2(rng.signed(), rng.signed()) * JITTER;
        let middle = (square.as_dvec2() + 0.5) * f64::from(SQUARE) + jitter;
        let radius = lerp(SMALL_RADII.0, SMALL_RADII.1, rng.fraction());
        (middle.length() > OUTER_DISTANCE).then_some((middle, radius))
    }
}
