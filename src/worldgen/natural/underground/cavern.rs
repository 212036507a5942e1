//! Caverns: one in each district, made of overlapping domes around up to four junctions, with pillars and lakes.

use std::ops::RangeInclusive;

use glam::{DVec2, IVec2, dvec2};

use super::grid::{CELL_SIZE, CORNERS, CaveGrid, CaveLevel, MAX_SWELL, MapArea};
use super::hollow::{CaveSample, HEADROOM, Hollow};
use super::{LandSampler, overburden_at};
use crate::space::Heights;
use crate::worldgen::noise_field::{NoiseField, lerp, smoothstep};
use crate::worldgen::rng::PositionalRng;

/// The side of a district, in cells. A district's cavern lies around the junctions of its first two cells each way.
const DISTRICT_CELLS: i32 = 3;
const DISTRICT_SIZE: f64 = CELL_SIZE * DISTRICT_CELLS as f64;
/// Where the district 0, 0 starts, so that a cavern lies wholly within its district.
const DISTRICT_ORIGIN: f64 = -CELL_SIZE / 2.0;
/// The levels that a cavern is tried on, each equally often. It sinks until there is room for it.
const LEVELS: [i32; 10] = [0, 0, 1, 1, 1, 2, 2, 3, 4, 5];
/// The least rock over a cavern.
const MIN_COVER: i32 = 8;
/// The most that noise moves a cavern's wall outwards, in blocks.
const MAX_BULGE: f64 = 9.0;
/// The most that noise raises a cavern's roof.
const MAX_ROOF_RELIEF: f64 = 5.0;
/// The most that mounds and dips move a cavern's floor.
const MAX_FLOOR_RELIEF: f64 = 5.0;
/// The side of the squares that have at most one pillar each. No pillar's foot is wider than this.
const PILLAR_SPACING: f64 = 22.0;

#[derive(Clone)]
struct Dome {
    center: DVec2,
    radius: f64,
}

#[derive(Clone)]
pub struct Cavern {
    pub district: IVec2,
    pub level: CaveLevel,
    domes: Vec<Dome>,
    height: f64,
    /// How far the middle of the floor lies under the level's.
    depth: f64,
}

impl Cavern {
    pub fn district_at(point: DVec2) -> IVec2 {
        ((point - DISTRICT_ORIGIN) / DISTRICT_SIZE).floor().as_ivec2()
    }

    pub fn districts(area: MapArea) -> impl Iterator<Item = IVec2> {
        area.squares(DISTRICT_ORIGIN, DISTRICT_SIZE)
    }

    /// Whether some of the cavern may be within `margin` of `point` on the map.
    pub fn is_near(&self, point: DVec2, margin: f64) -> bool {
        self.domes.iter().any(|dome| dome.center.distance(point) < dome.radius + MAX_BULGE + margin)
    }

    /// The heights that the cavern may take up, before the swell is added.
    pub fn heights(&self) -> RangeInclusive<f64> {
        let floor = f64::from(self.level.floor());
        floor - self.depth - MAX_FLOOR_RELIEF..=floor + self.height + MAX_ROOF_RELIEF
    }

    /// How many blocks `point` is inside the smooth outline of the domes. It is negative outside.
    fn inset(&self, point: DVec2) -> f64 {
        let insets = self.domes.iter().map(|dome| dome.radius - dome.center.distance(point));
        insets.fold(f64::NEG_INFINITY, f64::max)
    }
}

pub struct Caverns {
    rng: PositionalRng,
    pillars: PositionalRng,
    walls: NoiseField,
    floor: NoiseField,
    roof: NoiseField,
}

impl Caverns {
    pub fn new(rng: PositionalRng) -> Self {
        Self {
            rng: rng.named("caverns"),
            pillars: rng.named("pillars"),
            walls: NoiseField::new(rng.named("cavern walls"), 34.0, 1),
            floor: NoiseField::new(rng.named("cavern floor"), 30.0, 1),
            roof: NoiseField::new(rng.named("cavern roof"), 17.0, 1),
        }
    }

    pub fn of_district(&self, district: IVec2, grid: &CaveGrid, land: LandSampler) -> Cavern {
        let mut rng = self.rng.at(district.x, district.y);

        let (first, count) = (rng.below(CORNERS.len()), rng.within(&(2..=4)) as usize);
        let mut domes: Vec<Dome> = Vec::new();
        for corner in CORNERS.into_iter().cycle().skip(first).take(count) {
            let center = grid.junction(district * DISTRICT_CELLS + corner);
            if let Some(last) = domes.last() {
                domes.push(Dome { center: last.center.midpoint(center), radius: lerp(22.0, 36.0, rng.fraction()) });
            }
            domes.push(Dome { center, radius: lerp(26.0, 42.0, rng.fraction()) });
        }
        let height = lerp(24.0, 42.0, rng.fraction());
        let covers = domes.iter().step_by(2).map(|dome| overburden_at(land, dome.center).cover());
        let highest_floor = covers.fold(i32::MAX, i32::min) - MIN_COVER - (height + MAX_SWELL) as i32;
        let level = CaveLevel(LEVELS[rng.below(LEVELS.len())]).min(CaveLevel::under(highest_floor));
        let depth = match rng.fraction() {
            _ if level == CaveLevel::LOWEST => 5.0,
            ..0.3 => 17.0,
            ..0.6 => 3.0,
            _ => 0.0,
        };
        Cavern { district, level, domes, height, depth }
    }

    pub fn hollow(&self, cavern: &Cavern, sample: &CaveSample) -> Option<Hollow> {
        let inset = cavern.inset(sample.point);
        if inset <= -MAX_BULGE {
            return None;
        }
        let noise = |field: &NoiseField| (field.get(sample.point) * 0.5).clamp(-1.0, 1.0);
        let inset = inset + noise(&self.walls) * (MAX_BULGE - 1.0);
        if inset + sample.roughness <= 0.0 {
            return None;
        }
        // The floor starts at the level's own along the wall, so that a shore leads from tunnel to tunnel.
        let rim = f64::from(cavern.level.floor()) + sample.swell;
        let relief = noise(&self.floor) * MAX_FLOOR_RELIEF * smoothstep(2.0, 18.0, inset);
        let basin = cavern.depth * ((inset - 3.0) / (cavern.depth * 0.8 + 9.0)).clamp(0.0, 1.0);
        let floor = (rim + relief - basin).max(f64::from(Heights::ALL.bottom() + 3));
        let outwards = 1.0 - ((inset + sample.roughness) / 30.0).min(1.0);
        let vault = (1.0 - outwards * outwards).sqrt();
        let rise = cavern.height - f64::from(HEADROOM) + noise(&self.roof) * (MAX_ROOF_RELIEF - 1.0) + sample.roughness;
        let roof = (rim + f64::from(HEADROOM) + rise * vault).min(f64::from(sample.land.height - MIN_COVER));
        let taper = (self.pillar(sample) * smoothstep(4.0, 9.0, inset)).min(1.0) * (roof - floor);
        Some(Hollow::on_level(cavern.level, floor + taper * 0.45, roof - taper * 0.55))
    }

    /// The share of a cavern's height that a pillar takes up: 1 or more in its core. Some pillars are not complete, and
    /// leave a stalagmite under a stalactite.
    fn pillar(&self, sample: &CaveSample) -> f64 {
        let share = |square: IVec2| {
            let mut rng = self.pillars.at(square.x, square.y);
            let center = (square.as_dvec2() + dvec2(rng.fraction(), rng.fraction())) * PILLAR_SPACING;
            let distance = center.distance(sample.point) + sample.roughness * 0.6;
            let (core, foot) = match rng.fraction() {
                ..0.4 => {
                    let core = lerp(1.6, 3.6, rng.fraction());
                    (core, core + 6.0)
                }
                ..0.65 => (-0.8, 5.5),
                _ => return 0.0,
            };
            let inwards = ((foot - distance) / (foot - core)).max(0.0);
            inwards * inwards * inwards * inwards
        };
        let squares = MapArea::around(sample.point, PILLAR_SPACING / 2.0).squares(0.0, PILLAR_SPACING);
        squares.map(share).fold(0.0, f64::max)
    }
}
