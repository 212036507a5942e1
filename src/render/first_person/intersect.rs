//! Intersecting a ray with one block, whatever the block's model.

use glam::{I16Vec3, IVec3, Vec3A};
use multiversion::multiversion;

use super::atlas::{Material, MaterialKind};
use super::context::local;
use super::face_key::FaceKey;
use super::fragments::{Fragment, TEXEL_PIXELS};
use super::math::{ray_box, smoothstep};
use super::rays::Rays;
use super::tiles::FACE_AXES;
use crate::space::Face;
use crate::world::Chunk;

/// Plants begin to fade where a pixel covers the first of these shares of a block, and are gone at the second.
const PLANT_WIDTHS: [f32; 2] = [0.5, 0.7];
/// A ray passes through at most this many boxes of one block.
const MAX_LAYERS: usize = 6;

/// The distances between which all of a ray lies.
pub const EVERYWHERE: [f32; 2] = [0.0, f32::INFINITY];

/// A ray entering a block.
#[derive(Clone, Copy)]
pub struct BlockEntry<'a> {
    pub chunk: &'a Chunk,
    pub cell: IVec3,
    /// The face that the ray enters by. `None` for the block that the eye is in.
    pub face: Option<Face>,
    pub distance: f32,
}

impl<'a> BlockEntry<'a> {
    #[inline(always)]
    pub fn fragment(&self, face: Face, box_index: usize, flags: u32, distance: f32, alpha: f32) -> Fragment<'a> {
        Fragment {
            chunk: self.chunk,
            key: FaceKey::new(self.cell, face, box_index).with(flags),
            distance,
            weight: alpha,
        }
    }
}

/// Intersects a ray with a block. This must be called for every block that is not air while the ray is out of water,
/// and for every block that is not water while it is in. The arguments are the fields of a [`BlockEntry`], small enough
/// to be passed in registers.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
pub fn intersect<'a>(
    rays: &mut Rays<'a>,
    ray: usize,
    chunk: &'a Chunk,
    cell: I16Vec3,
    face: Option<Face>,
    distance: f32,
) {
    let entry = &BlockEntry { chunk, cell: IVec3::new(cell.x.into(), cell.y.into(), cell.z.into()), face, distance };
    let pos = local(entry.cell);
    if chunk.water()[pos.stack()] >> pos.y() & 1 == 1 {
        return rays.intersect_water(ray, entry);
    }
    if let Some(face) = entry.face
        && chunk.is_opaque(pos)
    {
        return rays.stop(ray, entry.fragment(face, 0, 0, entry.distance, 1.0));
    }
    let material = rays.context.atlas.material(chunk.get(pos));
    match material.kind {
        _ if material.is_waterlogged && !rays.is_wet(ray) => rays.intersect_waterlogged(ray, entry, material),
        MaterialKind::Water | MaterialKind::Fluid => rays.intersect_fluid(ray, entry, material),
        MaterialKind::Empty if rays.is_wet(ray) && !material.is_waterlogged => {
            rays.leave_water(ray, entry.distance, entry.face == Some(Face::Down))
        }
        _ => rays.intersect_model(ray, entry, material, EVERYWHERE),
    }
}

impl<'a> Rays<'a> {
    /// Intersects a ray with those surfaces of a block, other than a fluid, that lie `within` two distances.
    #[inline(always)]
    pub(super) fn intersect_model(
        &mut self,
        ray: usize,
        entry: &BlockEntry<'a>,
        material: &Material,
        within: [f32; 2],
    ) {
        match (material.kind, entry.face) {
            (MaterialKind::Cross, _) => self.intersect_cross(ray, entry, material, within),
            (MaterialKind::Boxes, _) => self.intersect_boxes(ray, entry, material, within),
            (MaterialKind::Pane, Some(face)) if self.joins(entry, material, face) => {}
            (MaterialKind::Cube | MaterialKind::Pane, Some(face)) if entry.distance >= within[0] => {
                self.intersect_face(ray, entry, material, (0, face, 0), entry.distance)
            }
            _ => {}
        }
    }

    #[inline]
    pub(super) fn joins(&self, entry: &BlockEntry<'a>, material: &Material, face: Face) -> bool {
        self.context.neighbour(entry.chunk, entry.cell, face).state.block == material.state.block
    }

    /// The eye's position relative to the block's corner.
    #[inline(always)]
    pub(super) fn eye(&self, entry: &BlockEntry) -> Vec3A {
        self.context.eye - entry.cell.as_vec3a()
    }

    /// Intersects a ray with one face. `which` is the index of a box, the face, and the flags for the face's key.
    #[inline(always)]
    fn intersect_face(
        &mut self,
        ray: usize,
        entry: &BlockEntry<'a>,
        material: &Material,
        which: (usize, Face, u32),
        distance: f32,
    ) {
        let (box_index, face, flags) = which;
        let atlas = self.context.atlas;
        let point = (self.eye(entry) + self.direction(ray) * distance).to_array();
        let [u, v] = FACE_AXES[face.axis()];
        let blur = self.width(ray, distance) * TEXEL_PIXELS;
        let alpha = atlas.alpha(material.tile(box_index, face), point[u], point[v], blur);
        if alpha > 0.0 {
            self.add(ray, entry.fragment(face, box_index, flags, distance, alpha));
        }
    }

    #[inline(never)]
    fn intersect_boxes(&mut self, ray: usize, entry: &BlockEntry<'a>, material: &Material, within: [f32; 2]) {
        let eye = self.eye(entry);
        let inverse = self.direction(ray).recip();
        // Faces of several boxes may lie in one plane, and show through each other's holes.
        let mut passed = (within[0], usize::MAX);
        for _ in 0..MAX_LAYERS {
            let mut distance = within[1];
            let mut nearest = None;
            for (box_index, &[min, max]) in material.boxes.iter().enumerate() {
                if let Some((enter, _, axis)) = ray_box(eye, inverse, min, max)
                    && (enter, box_index) > passed
                    && enter < distance
                {
                    distance = enter;
                    nearest = Some((box_index, axis));
                }
            }
            let Some((box_index, axis)) = nearest else { return };
            let face = Face::along(axis, inverse[axis] < 0.0);
            let [min, max] = material.boxes[box_index];
            let is_outer = if face.is_positive() { max[axis] >= 1.0 } else { min[axis] <= 0.0 };
            self.intersect_face(
                ray,
                entry,
                material,
                (box_index, face, if is_outer { 0 } else { FaceKey::INNER }),
                distance,
            );
            if !self.is_going(ray) {
                return;
            }
            passed = (distance, box_index);
        }
    }

    #[inline(always)]
    fn intersect_cross(&mut self, ray: usize, entry: &BlockEntry<'a>, material: &Material, within: [f32; 2]) {
        let atlas = self.context.atlas;
        let width = self.width(ray, entry.distance);
        if width >= PLANT_WIDTHS[1] {
            return;
        }
        let eye = self.eye(entry);
        let way = self.direction(ray);
        let tile = material.tile(0, Face::South);
        let (first, second) = ((eye.z - eye.x) / (way.x - way.z), (1.0 - eye.x - eye.z) / (way.x + way.z));
        for distance in if first < second { [first, second] } else { [second, first] } {
            let point = eye + way * distance;
            let is_inside = (distance > within[0])
                & (distance < within[1])
                & (point.cmpge(Vec3A::ZERO) & point.cmplt(Vec3A::ONE)).all();
            let alpha = atlas.alpha(tile, point.x, point.y, width * TEXEL_PIXELS * 0.6);
            if is_inside & (alpha > 0.0) & self.is_going(ray) {
                let alpha = alpha * (1.0 - smoothstep(PLANT_WIDTHS[0], PLANT_WIDTHS[1], width));
                self.add(ray, entry.fragment(Face::South, 0, FaceKey::INNER | FaceKey::PLANT, distance, alpha));
            }
        }
    }
}
