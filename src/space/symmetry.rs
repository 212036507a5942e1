//! The eight ways to turn and mirror something about the vertical.

use glam::DVec3;

use super::{Face, Mirror};

/// A mirroring of x, or none, followed by some quarter turns clockwise as seen from above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symmetry {
    is_mirrored: bool,
    quarters: u8,
}

impl Symmetry {
    pub const NONE: Self = Self::new(false, 0);
    pub const CLOCKWISE: Self = Self::new(false, 1);

    pub const fn new(is_mirrored: bool, quarters: u8) -> Self {
        Self { is_mirrored, quarters: quarters % 4 }
    }

    /// The turn that takes north to a side.
    pub fn north_to(side: Face) -> Self {
        Self::new(false, Face::COMPASS.iter().position(|&face| face == side).unwrap_or(0) as u8)
    }

    pub const fn is_mirrored(self) -> bool {
        self.is_mirrored
    }

    /// The number of quarter turns, from 0 to 3.
    pub const fn quarters(self) -> u8 {
        self.quarters
    }

    /// This symmetry followed by `next`.
    pub const fn then(self, next: Self) -> Self {
        let quarters = if next.is_mirrored { 4 - self.quarters } else { self.quarters };
        Self::new(self.is_mirrored != next.is_mirrored, quarters + next.quarters)
    }

    pub fn face(self, face: Face) -> Face {
        let face = if self.is_mirrored { Mirror::X.face(face) } else { face };
        (0..self.quarters).fold(face, |face, _| face.clockwise())
    }

    pub fn offset(self, offset: DVec3) -> DVec3 {
        let offset = if self.is_mirrored { offset.with_x(-offset.x) } else { offset };
        (0..self.quarters).fold(offset, |DVec3 { x, y, z }, _| DVec3::new(-z, y, x))
    }

    /// The image of a heading in degrees clockwise from north, or from south. It is not brought within any range.
    pub fn yaw(self, yaw: f64) -> f64 {
        90.0 * f64::from(self.quarters) + if self.is_mirrored { -yaw } else { yaw }
    }
}

impl From<Mirror> for Symmetry {
    fn from(mirror: Mirror) -> Self {
        match mirror {
            Mirror::X => Self::new(true, 0),
            Mirror::Z => Self::new(true, 2),
        }
    }
}
