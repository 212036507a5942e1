//! The gaps that caves leave in one stack of blocks.

use glam::{DVec2, dvec2};

use super::Overburden;
use super::grid::{CaveGrid, CaveLevel};

/// No gap is lower than this, so there is no crawl space.
pub const HEADROOM: i32 = 3;
/// A roof under the open sky that is thinner than this is removed, since it would crumble into floating blocks.
pub const MIN_ROOF: i32 = 3;
/// Two gaps with less rock than this between them become one.
const MIN_SHELF: i32 = 2;

/// One x and z, with the values that all the caves there share.
pub struct CaveSample {
    pub point: DVec2,
    pub swell: f64,
    pub roughness: f64,
    pub land: Overburden,
}

impl CaveSample {
    pub fn new(grid: &CaveGrid, x: i32, z: i32, land: Overburden) -> Self {
        let point = dvec2(x.into(), z.into());
        Self { point, swell: grid.swell(point), roughness: grid.roughness(point), land }
    }
}

/// An unbroken run of blocks that are not rock.
#[derive(Clone, Copy, Debug)]
pub struct Hollow {
    /// The y of the lowest block of the gap.
    pub floor: i32,
    /// The y of the block over the gap.
    pub roof: i32,
    /// The y of the lowest air. From `floor` up to here the gap holds water, or lava on the lowest level.
    pub air: i32,
    pub level: CaveLevel,
}

impl Hollow {
    pub fn dry(floor: f64, roof: f64) -> Self {
        let floor = floor.floor() as i32;
        Self { floor, roof: roof.floor() as i32, air: floor, level: CaveLevel::of_floor(floor) }
    }

    /// A gap that is flooded up to the top of the lakes of `level`.
    pub fn on_level(level: CaveLevel, floor: f64, roof: f64) -> Self {
        let dry = Self::dry(floor, roof);
        Self { air: dry.floor.max(level.lake_top() + 1), level, ..dry }
    }

    pub fn is_flooded(&self) -> bool {
        self.air > self.floor
    }

    pub fn contains(&self, y: i32) -> bool {
        (self.floor..self.roof).contains(&y)
    }

    pub fn height(&self) -> i32 {
        self.roof - self.floor
    }
}

/// Turns gaps that may overlap into separate ones, from the bottom up, that keep within what `land` allows. A gap that
/// is open to the sky ends just above the ground.
pub fn merge(hollows: &mut Vec<Hollow>, land: &Overburden) {
    hollows.retain_mut(|hollow| {
        hollow.roof = hollow.roof.min(land.cave_limit);
        hollow.roof - hollow.air >= HEADROOM && hollow.floor <= land.height
    });
    hollows.sort_by_key(|hollow| (hollow.floor, hollow.air, hollow.level));
    hollows.dedup_by(|upper, lower| {
        let is_joined = upper.floor < lower.roof + MIN_SHELF;
        if is_joined {
            lower.roof = lower.roof.max(upper.roof);
        }
        is_joined
    });
    let sky = land.height + 1;
    if let Some(top) = hollows.last_mut()
        && top.roof > sky - MIN_ROOF
        && sky <= land.cave_limit
    {
        top.roof = sky;
    }
}
