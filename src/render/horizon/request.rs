//! Which areas of the pyramid one viewer needs.

use glam::{IVec2, Vec2, Vec3Swizzles, ivec2};

use crate::render::Camera;
use crate::render::camera::Projection;
use crate::screen::Picture;
use crate::space::{CHUNK_WIDTH, ColumnPos};
use crate::world::OutlineArea;

/// The viewer is at most this many blocks from the middle of their column.
const OFF_CENTER: f32 = 12.0;
/// Each level is surveyed this many cells beyond where it is drawn, so that it is ready when the viewer moves on.
const MARGIN_CELLS: u32 = 4;

/// How many cells from the viewer each level of the pyramid ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HorizonDetail {
    Coarse = 64,
    Medium = 128,
    Fine = 256,
}

impl HorizonDetail {
    /// The detail at which cells are one or two pixels wide, or the finest there is.
    pub fn for_picture(camera: Camera, picture: &Picture) -> Self {
        match Projection::new(camera, picture).pixel_size().recip() {
            ..50.0 => Self::Coarse,
            ..170.0 => Self::Medium,
            _ => Self::Fine,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HorizonRequest {
    /// The middle of the viewer's column.
    center: IVec2,
    /// The distances at which the chunks end, and at which the horizon does.
    start: u32,
    pub(in crate::render) end: u32,
    detail: HorizonDetail,
}

impl HorizonRequest {
    /// This many levels reach 4,096 blocks at the coarsest detail.
    pub(super) const LEVELS: u32 = 7;

    /// The request for a horizon that is `end` blocks off. `None` if the camera's chunks reach as far.
    pub fn new(camera: Camera, end: u32, detail: HorizonDetail) -> Option<Self> {
        let corner = ColumnPos::containing(camera.eye).origin();
        let center = ivec2(corner.x, corner.z) + CHUNK_WIDTH / 2;
        let start = camera.distance as u32;
        let end = end.min((HorizonDetail::Coarse as u32) << (Self::LEVELS - 1));
        (end > start).then_some(Self { center, start, end, detail })
    }

    /// The level that is drawn at a distance, and the distance at which it ends.
    #[inline(always)]
    pub(in crate::render) fn level_at(&self, distance: f32) -> (u32, f32) {
        let level =
            u32::BITS - ((distance as u32).max(self.start) >> (self.detail as u32).trailing_zeros()).leading_zeros();
        (level, self.radius(level) as f32)
    }

    #[inline(always)]
    fn radius(&self, level: u32) -> u32 {
        (self.detail as u32).wrapping_shl(level).min(self.end)
    }

    /// The level at which a horizon of medium detail would end. A fine horizon has it too, to fill in as soon.
    fn coarsest_level(&self) -> u32 {
        let detail = self.detail.min(HorizonDetail::Medium) as u32;
        self.end.div_ceil(detail).next_power_of_two().ilog2()
    }

    /// The distance from the viewer's column to the nearest point of an area, less what the viewer may be off centre.
    fn distance_to(&self, area: OutlineArea) -> f32 {
        let corner = area.corner() - self.center;
        IVec2::ZERO.clamp(corner, corner + area.width()).as_vec2().length() - OFF_CENTER
    }

    pub(super) fn wants(&self, area: OutlineArea) -> bool {
        (self.level_at(0.0).0..=self.coarsest_level()).contains(&area.level)
            && self.distance_to(area) < (self.radius(area.level) + (MARGIN_CELLS << area.level)) as f32
    }

    /// The areas that are wanted. Each level is a whole disc, so that it can stand in for the finer levels.
    pub(super) fn areas(self) -> impl Iterator<Item = OutlineArea> {
        let square = move |level: u32| {
            let middle = OutlineArea::containing(level, self.center);
            let rings = self.radius(level) as i32 / middle.width() + 3;
            let offsets = (-rings..=rings).flat_map(move |z| (-rings..=rings).map(move |x| ivec2(x, z)));
            offsets.map(move |offset| OutlineArea { level, index: middle.index + offset })
        };
        (0..Self::LEVELS).flat_map(square).filter(move |&area| self.wants(area))
    }

    /// The areas that one picture needs: those in sight, and the coarsest all round, since they cast shadows.
    pub fn areas_in_sight(self, camera: Camera, picture: &Picture) -> Vec<OutlineArea> {
        let sight = Projection::new(camera, picture).sector();
        let is_needed = |area: &OutlineArea| {
            let half = area.width() as f32 / 2.0;
            let middle: Vec2 = (area.corner().as_dvec2() - camera.eye.xz()).as_vec2() + half;
            area.level == self.coarsest_level() || sight.may_show(middle, half * 1.5)
        };
        self.areas().filter(is_needed).collect()
    }

    /// Areas are surveyed in the order of this key: near to far at medium detail, and then the rest of a fine horizon.
    pub(super) fn priority(&self, area: OutlineArea) -> (bool, u32, u32) {
        let distance = self.distance_to(area) as u32;
        (distance >> area.level > HorizonDetail::Medium as u32, area.level, distance)
    }

    /// The distance up to which some level has no gap, given the areas that are still `missing`.
    pub(super) fn reach(&self, missing: &[OutlineArea]) -> f32 {
        let of_level = |level: u32| {
            let gaps = missing.iter().filter(|area| area.level == level).map(|&area| self.distance_to(area));
            gaps.fold(self.radius(level) as f32, f32::min)
        };
        (self.level_at(0.0).0..=self.coarsest_level()).map(of_level).fold(0.0, f32::max)
    }
}
