//! Boxes whose sides follow the axes.

use glam::DVec3;

use super::{BlockPos, Face, Region, Rotation};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    pub min: DVec3,
    pub max: DVec3,
}

impl Aabb {
    pub const UNIT: Self = Self { min: DVec3::ZERO, max: DVec3::ONE };
    /// Boxes that overlap by less than this only touch. The margin is well above the rounding of `f64` at the world's
    /// edge.
    pub const TOUCH: f64 = 1e-5;

    pub fn between(a: DVec3, b: DVec3) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    /// The cube that reaches `radius` to each side of `center`.
    pub fn around(center: DVec3, radius: f64) -> Self {
        Self { min: center - radius, max: center + radius }
    }

    /// The box of a body whose feet are at `feet`.
    pub fn standing(feet: DVec3, width: f64, height: f64) -> Self {
        let half = DVec3::new(width / 2.0, 0.0, width / 2.0);
        Self { min: feet - half, max: feet + half + DVec3::Y * height }
    }

    pub fn center(self) -> DVec3 {
        (self.min + self.max) / 2.0
    }

    pub fn moved(self, by: DVec3) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// The box made larger by `margin` on every side.
    pub fn grown(self, margin: DVec3) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The box rotated about the middle of the unit cube.
    pub fn rotated(self, rotation: Rotation) -> Self {
        Self::between(rotation.point(self.min), rotation.point(self.max))
    }

    #[inline]
    pub fn overlaps_along(self, other: Self, axis: usize) -> bool {
        self.min[axis] < other.max[axis] - Self::TOUCH && other.min[axis] < self.max[axis] - Self::TOUCH
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (0..3).all(|axis| self.overlaps_along(other, axis))
    }

    /// The distance from the box to `point`, which is 0 for a point inside.
    pub fn distance_to(self, point: DVec3) -> f64 {
        point.distance(point.clamp(self.min, self.max))
    }

    /// The blocks that the box overlaps.
    pub fn blocks(self) -> Region {
        Region::between(BlockPos::containing(self.min + Self::TOUCH), BlockPos::containing(self.max - Self::TOUCH))
    }

    /// The distance at which a ray enters this box, in lengths of `direction`, and the face entered. From inside the
    /// distance is 0.
    pub fn hit(self, origin: DVec3, direction: DVec3) -> Option<(f64, Face)> {
        let mut enter = f64::NEG_INFINITY;
        let mut leave = f64::INFINITY;
        let mut face = Face::Up;
        for axis in 0..3 {
            let (low, high) = (self.min[axis] - origin[axis], self.max[axis] - origin[axis]);
            if direction[axis] == 0.0 {
                if low > 0.0 || high < 0.0 {
                    return None;
                }
                continue;
            }
            let (a, b) = (low / direction[axis], high / direction[axis]);
            if a.min(b) > enter {
                enter = a.min(b);
                face = Face::along(axis, direction[axis] < 0.0);
            }
            leave = leave.min(a.max(b));
        }
        (enter <= leave && leave >= 0.0).then_some((enter.max(0.0), face))
    }
}
