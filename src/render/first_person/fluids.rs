//! Intersecting a ray with the surface of water or lava, which slopes where it flows.

use glam::{IVec3, Vec3A, Vec3Swizzles};

use super::atlas::Material;
use super::context::local;
use super::face_key::FaceKey;
use super::fragments::Fragment;
use super::intersect::{BlockEntry, EVERYWHERE};
use super::math::{Float, ray_box, saturate};
use super::rays::Rays;
use super::water::{SIDE_FILM, TOP_FILM};
use crate::content::StateId;
use crate::space::Face;
use crate::world::{Chunk, HeightMask};

/// Where a pixel covers more of a block than this, all water is taken to be as high as a source, and is not looked up.
const LEVEL_WIDTH: f32 = 0.4;
pub const SOURCE_HEIGHT: f32 = 8.0 / 9.0;

impl<'a> Rays<'a> {
    #[inline(never)]
    pub(super) fn intersect_fluid(&mut self, ray: usize, entry: &BlockEntry<'a>, material: &Material) {
        let hit = if self.joins(entry, material, Face::Up) {
            self.hit_level(ray, entry, 1.0)
        } else {
            self.hit_surface(ray, entry, material)
        };
        if let Some((face, surface)) = hit {
            let atlas = self.context.atlas;
            self.add(ray, Fragment { weight: atlas.alpha(material.tile(0, face), 0.0, 0.0, 1.0), ..surface });
        }
    }

    #[inline(always)]
    pub(super) fn intersect_water(&mut self, ray: usize, entry: &BlockEntry<'a>) {
        let hit = if self.is_set_above(entry, Chunk::wet) {
            self.hit_level(ray, entry, 1.0)
        } else if self.width(ray, entry.distance) > LEVEL_WIDTH {
            self.hit_level(ray, entry, SOURCE_HEIGHT)
        } else {
            self.hit_surface(ray, entry, self.context.atlas.material(entry.chunk.get(local(entry.cell))))
        };
        if let Some((face, surface)) = hit {
            self.dive(ray, entry, face, surface);
        }
    }

    /// Takes a ray that is out of water through a block that holds some: past what sticks out, and then into the water.
    #[inline(never)]
    pub(super) fn intersect_waterlogged(&mut self, ray: usize, entry: &BlockEntry<'a>, material: &Material) {
        let top = if self.is_set_above(entry, Chunk::wet) { 1.0 } else { SOURCE_HEIGHT };
        let Some((face, surface)) = self.hit_level(ray, entry, top) else {
            return self.intersect_model(ray, entry, material, EVERYWHERE);
        };
        // A side of the block that is flush with the water's side is dry.
        let waterline = surface.distance * 1.0001;
        self.intersect_model(ray, entry, material, [0.0, waterline]);
        if self.is_going(ray) {
            self.dive(ray, entry, face, surface);
            self.intersect_model(ray, entry, material, [waterline, f32::INFINITY]);
        }
    }

    /// Takes a ray through a `face` of water.
    #[inline(always)]
    fn dive(&mut self, ray: usize, entry: &BlockEntry<'a>, face: Face, surface: Fragment<'a>) {
        let openness = saturate(f32::from(entry.chunk.light(local(entry.cell)).sky()) / 8.0);
        let (mirror, film) =
            if face == Face::Up { (self.reflectance(ray) * openness, TOP_FILM) } else { (0.0, SIDE_FILM) };
        self.enter_water(ray, Fragment { weight: film * (1.0 - mirror), ..surface }, mirror);
    }

    /// Whether the block above is in one of its chunk's masks.
    #[inline(always)]
    fn is_set_above(&self, entry: &BlockEntry<'a>, mask: impl Fn(&Chunk, usize) -> HeightMask) -> bool {
        let above = entry.cell.wrapping_add(IVec3::Y);
        let chunk = if local(above).y() == 0 { self.context.visible.chunk(above) } else { Some(entry.chunk) };
        chunk.is_some_and(|chunk| mask(chunk, local(above).stack()) >> local(above).y() & 1 == 1)
    }

    /// Where a ray hits fluid that has none of its kind above it.
    #[inline(always)]
    fn hit_surface(&self, ray: usize, entry: &BlockEntry<'a>, material: &Material) -> Option<(Face, Fragment<'a>)> {
        let top = material.boxes[0][1].y;
        if top > SOURCE_HEIGHT - 0.01 { self.hit_level(ray, entry, top) } else { self.hit_slope(ray, entry, material) }
    }

    /// Where a ray hits fluid that stands `top` high in the block.
    #[inline(always)]
    fn hit_level(&self, ray: usize, entry: &BlockEntry<'a>, top: f32) -> Option<(Face, Fragment<'a>)> {
        let eye = self.eye(entry);
        let way = self.direction(ray);
        let (face, distance) = match entry.face {
            Some(face) if eye.y + way.y * entry.distance < top => (face, entry.distance),
            _ => (Face::Up, (top - eye.y) / way.y),
        };
        let is_inside = (eye + way * distance - 0.5).with_y(0.0).abs().cmple(Vec3A::splat(0.501)).all();
        (is_inside & (distance > 0.0)).then(|| (face, self.fluid_fragment(entry, face, distance)))
    }

    /// Where a ray hits flowing fluid, whose top runs between the heights of its four corners.
    #[inline(never)]
    fn hit_slope(&self, ray: usize, entry: &BlockEntry<'a>, material: &Material) -> Option<(Face, Fragment<'a>)> {
        let (eye, way) = (self.eye(entry), self.direction(ray));
        let leaving = ray_box(eye, way.recip(), Vec3A::splat(-1e-3), Vec3A::splat(1.001))?.1;
        let [north_west, north_east, south_west, south_east] = self.corner_heights(entry, material);
        let clearance = |distance: f32| {
            let point = eye + way * distance;
            let [east, south] = point.xz().to_array();
            let north_edge = north_west + (north_east - north_west) * east;
            point.y - north_edge - (south_west + (south_east - south_west) * east - north_edge) * south
        };
        let (before, after) = (clearance(entry.distance), clearance(leaving));
        let (face, distance) = if before < 0.0 {
            (entry.face?, entry.distance)
        } else if after < 0.0 {
            (Face::Up, entry.distance + (leaving - entry.distance) * before / (before - after))
        } else {
            return None;
        };
        Some((face, self.fluid_fragment(entry, face, distance.at_least(1e-4))))
    }

    /// The heights of the corners, row by row from the north-west. A corner is as high as a source or a fall that
    /// touches it. Otherwise it has the mean height of the fluid and the open cells around it.
    #[inline(always)]
    fn corner_heights(&self, entry: &BlockEntry<'a>, material: &Material) -> [f32; 4] {
        let context = self.context;
        let material_at = |cell: IVec3| {
            let chunk = context.chunk_near(entry.chunk, entry.cell, cell);
            let material = context.atlas.material(chunk.map_or(StateId::AIR, |chunk| chunk.get(local(cell))));
            if material.is_waterlogged { context.atlas.water() } else { material }
        };
        let is_same = |other: &Material| other.state.block == material.state.block;
        let mut heights = [None; 9];
        for (index, height) in (0..).zip(&mut heights) {
            let cell = entry.cell.wrapping_add(IVec3::new(index % 3 - 1, 0, index / 3 - 1));
            let other = material_at(cell);
            *height = if !is_same(other) {
                (!other.state.is_solid()).then_some(0.0)
            } else if is_same(material_at(cell.wrapping_add(IVec3::Y))) {
                Some(1.0)
            } else {
                Some(other.boxes[0][1].y)
            };
        }
        [0, 1, 3, 4].map(|first| {
            let around = [0, 1, 3, 4].into_iter().filter_map(|step| heights[first + step]);
            let (count, sum, highest) = around.fold((0.0, 0.0, 0.0), |(count, sum, highest), height| {
                (count + 1.0, sum + height, height.at_least(highest))
            });
            if highest > SOURCE_HEIGHT - 0.01 { highest } else { sum / count }
        })
    }

    #[inline(always)]
    fn fluid_fragment(&self, entry: &BlockEntry<'a>, face: Face, distance: f32) -> Fragment<'a> {
        let is_covered = face == Face::Up && self.is_set_above(entry, |chunk, stack| chunk.opaque()[stack]);
        entry.fragment(face, 0, FaceKey::FLOWING | if is_covered { FaceKey::INNER } else { 0 }, distance, 1.0)
    }
}
