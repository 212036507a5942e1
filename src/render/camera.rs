//! Where a picture is seen from, and which ray each of its pixels stands for.

use glam::{DVec3, Vec2, Vec3A, Vec3Swizzles};

use crate::screen::Picture;
use crate::space::Look;

/// The tangent of half the widest angle across. A wider window sees less from top to bottom instead.
const MAX_HALF_WIDTH: f32 = 1.75;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub eye: DVec3,
    pub look: Look,
    /// The angle from the top of the picture to the bottom, in degrees.
    pub field_of_view: f32,
    /// The view distance in blocks, measured horizontally. The chunks end there.
    pub distance: f32,
    /// The eye is in an opaque block, and sees through the rock around it to the caves beyond.
    pub sees_through_rock: bool,
}

impl Camera {
    /// A camera with the default field of view and distance.
    pub fn new(eye: DVec3, look: Look) -> Self {
        Self { eye, look, field_of_view: 70.0, distance: 128.0, sees_through_rock: false }
    }
}

/// A camera fitted to a picture. Offsets are from the eye, so precision holds anywhere in the world. A depth is a
/// distance along `forward`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Projection {
    pub camera: Camera,
    pub width: usize,
    pub height: usize,
    pub right: Vec3A,
    pub up: Vec3A,
    pub forward: Vec3A,
    /// A pixel's width and height at depth 1.
    pub pixel: Vec2,
    /// How far the rays pass to the right of the pixels' centres and below them, in pixels.
    pub jitter: Vec2,
}

/// The compass directions that a picture covers.
pub(super) struct Sector {
    ahead: Vec2,
    right: Vec2,
    /// The direction of the right edge, as its parts to the right and ahead. `None` if the picture has the zenith or
    /// the nadir in it, and so covers every direction.
    edge: Option<Vec2>,
}

impl Sector {
    /// Whether a part of a circle may lie in the sector, given the horizontal offset of its middle from the eye.
    #[inline]
    pub fn may_show(&self, middle: Vec2, radius: f32) -> bool {
        self.edge
            .is_none_or(|edge| Vec2::new(middle.dot(self.right).abs(), middle.dot(self.ahead)).perp_dot(edge) < radius)
    }
}

impl Projection {
    pub fn new(camera: Camera, picture: &Picture) -> Self {
        let width = picture.width();
        let height = picture.height();
        let aspect = picture.pixel_aspect();
        let tall = 2.0 * (camera.field_of_view.to_radians() / 2.0).tan() / height as f32;
        let tall = tall.min(2.0 * MAX_HALF_WIDTH / (width as f32 * aspect));
        let (right, forward) = (camera.look.right().as_vec3a(), camera.look.direction().as_vec3a());
        let pixel = Vec2::new(tall * aspect, tall);
        Self { camera, width, height, right, up: right.cross(forward), forward, pixel, jitter: Vec2::ZERO }
    }

    /// The side of a square with a pixel's area, at depth 1.
    pub fn pixel_size(&self) -> f32 {
        self.pixel.element_product().sqrt()
    }

    pub fn sector(&self) -> Sector {
        let least_ahead = self.up.y - self.above(0) * self.forward.y.abs();
        Sector {
            ahead: self.camera.look.forward().xz().as_vec2(),
            right: self.right.xz(),
            edge: (least_ahead > 0.0).then(|| Vec2::new(self.across(self.width), least_ahead).normalize()),
        }
    }

    /// A row's direction at depth 1, as its horizontal part ahead (never 0; negative beyond the zenith or nadir) and
    /// its rise.
    #[inline]
    pub fn aim(&self, y: usize) -> (f32, f32) {
        let (sin, cos, above) = (self.forward.y, self.up.y, self.above(y));
        let ahead = cos - above * sin;
        (ahead.abs().max(1e-4).copysign(ahead), sin + above * cos)
    }

    /// How far right of the middle a column's centre is, at depth 1.
    #[inline]
    pub fn across(&self, x: usize) -> f32 {
        (x as f32 + 0.5 + self.jitter.x - self.width as f32 / 2.0) * self.pixel.x
    }

    /// How far above the middle a row's centre is, at depth 1.
    #[inline]
    pub fn above(&self, y: usize) -> f32 {
        (self.height as f32 / 2.0 - 0.5 - self.jitter.y - y as f32) * self.pixel.y
    }

    /// The offset at depth 1 of a pixel's centre.
    #[inline]
    pub fn ray(&self, x: usize, y: usize) -> Vec3A {
        self.forward + self.right * self.across(x) + self.up * self.above(y)
    }

    #[inline]
    pub fn offset(&self, point: DVec3) -> Vec3A {
        (point - self.camera.eye).as_vec3a()
    }

    /// Converts an offset to view space: right, up and depth.
    #[inline]
    pub fn view_space(&self, offset: Vec3A) -> Vec3A {
        Vec3A::new(offset.dot(self.right), offset.dot(self.up), offset.dot(self.forward))
    }

    /// Where a point in view space with a positive depth falls, in pixels from the top left corner.
    #[inline]
    pub fn project(&self, in_view: Vec3A) -> Vec2 {
        Vec2::new(self.width as f32, self.height as f32) / 2.0
            + Vec2::new(in_view.x, -in_view.y) / (self.pixel * in_view.z)
    }

    /// The index of the pixel that shows an offset, and the offset's depth.
    pub fn pixel_of(&self, offset: Vec3A) -> Option<(usize, f32)> {
        let in_view = self.view_space(offset);
        if in_view.z > 0.0 { Some((self.index(self.project(in_view))?, in_view.z)) } else { None }
    }

    /// The index of the pixel at a point of the picture. `None` outside the picture.
    #[inline]
    pub fn index(&self, Vec2 { x, y }: Vec2) -> Option<usize> {
        let is_inside = (0.0..self.width as f32).contains(&x) && (0.0..self.height as f32).contains(&y);
        is_inside.then(|| y as usize * self.width + x as usize)
    }

    /// Whether a sphere may be visible. False only if no part of it is in the picture.
    pub fn may_show(&self, offset: Vec3A, radius: f32) -> bool {
        let in_view = self.view_space(offset);
        let is_within = |aside: f32, slope: f32| aside.abs() - in_view.z * slope < radius * (1.0 + slope);
        is_within(in_view.x, self.across(self.width)) && is_within(in_view.y, self.above(0) + self.pixel.y)
    }
}
