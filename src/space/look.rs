//! Which way someone is looking.

use glam::DVec3;

use super::Face;

/// A direction in degrees. Yaw is at least 0 and below 360: 0 is north and 90 east. Pitch is -90 to 90, and positive
/// looks up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    pub yaw: f64,
    pub pitch: f64,
}

impl Look {
    /// Wraps the yaw and clamps the pitch.
    pub fn new(yaw: f64, pitch: f64) -> Self {
        // `rem_euclid` rounds a tiny negative yaw up to 360, and adding 0 turns -0 into 0.
        Self { yaw: yaw.rem_euclid(360.0) % 360.0 + 0.0, pitch: pitch.clamp(-90.0, 90.0) + 0.0 }
    }

    pub fn along(direction: DVec3) -> Self {
        let level = direction.x.hypot(direction.z);
        Self::new(direction.x.atan2(-direction.z).to_degrees(), direction.y.atan2(level).to_degrees())
    }

    pub fn turned(self, yaw: f64, pitch: f64) -> Self {
        Self::new(self.yaw + yaw, self.pitch + pitch)
    }

    /// The shortest turn to `yaw`: from -180 up to 180, positive to the right.
    pub fn yaw_to(self, yaw: f64) -> f64 {
        (yaw - self.yaw + 180.0).rem_euclid(360.0) - 180.0
    }

    /// The direction part of the way to `other`, turning the short way round.
    pub fn lerp(self, other: Self, fraction: f64) -> Self {
        self.turned(self.yaw_to(other.yaw) * fraction, (other.pitch - self.pitch) * fraction)
    }

    /// The direction as a unit vector.
    pub fn direction(self) -> DVec3 {
        let (sin, cos) = self.pitch.to_radians().sin_cos();
        self.forward() * cos + DVec3::Y * sin
    }

    /// The horizontal unit vector that points ahead.
    pub fn forward(self) -> DVec3 {
        let (sin, cos) = self.yaw.to_radians().sin_cos();
        DVec3::new(sin, 0.0, -cos)
    }

    /// The horizontal unit vector that points to the right.
    pub fn right(self) -> DVec3 {
        self.forward().cross(DVec3::Y)
    }

    /// The nearest eighth of a turn clockwise from north, 0 to 7.
    pub fn octant(self) -> usize {
        (self.yaw / 45.0).round() as usize % 8
    }

    /// The nearest of north, east, south and west.
    pub fn compass(self) -> Face {
        Face::COMPASS[(self.yaw / 90.0).round() as usize % 4]
    }
}
