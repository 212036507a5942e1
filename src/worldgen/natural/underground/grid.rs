//! The lattice that caves follow: levels one above another, and on each a junction in every cell of a square grid.

use glam::{DVec2, IVec2, dvec2, ivec2};

use crate::worldgen::noise_field::NoiseField;
use crate::worldgen::rng::PositionalRng;

/// The side of a cell, in blocks.
pub const CELL_SIZE: f64 = 64.0;
/// The most that a junction lies from the middle of its cell, along each axis.
pub const JITTER: f64 = 9.0;
/// The most that a level's floor lies above or below [`CaveLevel::floor`].
pub const MAX_SWELL: f64 = 3.5;

/// The corners of a square of the grid, in order around it.
pub const CORNERS: [IVec2; 4] = [ivec2(0, 0), ivec2(1, 0), ivec2(1, 1), ivec2(0, 1)];

/// A storey of caves. All its caves share one floor, so that they meet without steps. The lowest is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CaveLevel(pub i32);

impl CaveLevel {
    /// The height from one level's floor to the next.
    pub const SPACING: i32 = 25;
    pub const LOWEST: Self = Self(0);
    const HIGHEST: Self = Self(9);
    const LOWEST_FLOOR: i32 = -51;

    /// The level with the highest floor that is not above `y`, or else the lowest level.
    pub fn under(y: i32) -> Self {
        Self((y - Self::LOWEST_FLOOR).div_euclid(Self::SPACING)).clamp(Self::LOWEST, Self::HIGHEST)
    }

    /// The level that a cave with its floor at `y` belongs to.
    pub fn of_floor(y: i32) -> Self {
        Self::under(y + Self::SPACING / 2)
    }

    /// The mean y of the lowest air.
    pub fn floor(self) -> i32 {
        Self::LOWEST_FLOOR + self.0 * Self::SPACING
    }

    /// The y of the top block of the level's lakes, which is under any floor that has not been lowered.
    pub fn lake_top(self) -> i32 {
        self.floor() - 5
    }
}

/// A rectangle of the map, with its edges.
#[derive(Clone, Copy, Debug)]
pub struct MapArea {
    pub min: DVec2,
    pub max: DVec2,
}

impl MapArea {
    pub fn between(a: DVec2, b: DVec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    pub fn around(center: DVec2, radius: f64) -> Self {
        Self::between(center, center).grown(radius)
    }

    pub fn center(self) -> DVec2 {
        self.min.midpoint(self.max)
    }

    /// The distance from the centre to a corner.
    pub fn radius(self) -> f64 {
        self.min.distance(self.max) / 2.0
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// The squares that the area overlaps, in a grid that has a square of side `size` starting at `origin` on both
    /// axes.
    pub fn squares(self, origin: f64, size: f64) -> impl Iterator<Item = IVec2> {
        let [min, max] = [self.min, self.max].map(|corner| ((corner - origin) / size).floor().as_ivec2());
        (min.y..=max.y).flat_map(move |z| (min.x..=max.x).map(move |x| ivec2(x, z)))
    }
}

pub struct CaveGrid {
    junctions: PositionalRng,
    swell: NoiseField,
    roughness: NoiseField,
}

impl CaveGrid {
    pub fn new(rng: PositionalRng) -> Self {
        Self {
            junctions: rng.named("junctions"),
            swell: NoiseField::new(rng.named("swell"), 48.0, 1),
            roughness: NoiseField::new(rng.named("roughness"), 11.0, 2),
        }
    }

    /// Where the junction of `cell` is, on every level.
    pub fn junction(&self, cell: IVec2) -> DVec2 {
        let mut rng = self.junctions.at(cell.x, cell.y);
        (cell.as_dvec2() + 0.5) * CELL_SIZE + dvec2(rng.signed(), rng.signed()) * JITTER
    }

    /// How far the floor of every level is raised at `point`.
    pub fn swell(&self, point: DVec2) -> f64 {
        (self.swell.get(point) * 1.8).clamp(-MAX_SWELL, MAX_SWELL)
    }

    /// The small bumps of walls and roofs, from -1 to 1.
    pub fn roughness(&self, point: DVec2) -> f64 {
        (self.roughness.get(point) * 0.5).clamp(-1.0, 1.0)
    }
}
