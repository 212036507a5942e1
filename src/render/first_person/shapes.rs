//! Intersecting a ray with one block, whatever the block's model.

use glam::{I16Vec3, IVec3, Vec3A};
use multiversion::multiversion;

use super::atlas::{FACE_AXES, Form, Material};
use super::face_key::Code;
use super::fragments::{Fragment, TEXEL_PIXELS};
use super::numbers::{cross_box, ease, unit};
use super::rays::Rays;
use super::stage::local;
use crate::space::Face;
use crate::world::Chunk;

/// Plants begin to fade where a pixel covers the first of these shares of a block, and are gone at the second.
const PLANT_WIDTHS: [f32; 2] = [0.5, 0.7];
/// From above, water hides whatever is this many blocks deep, or `WATER_REACH` blocks in horizontally.
const WATER_DEPTH: f32 = 12.0;
const WATER_REACH: f32 = 48.0;
/// Where a pixel covers more of a block than this, all water is taken to be as high as a source, and is not looked up.
const LEVEL_WIDTH: f32 = 0.4;
const SOURCE_HEIGHT: f32 = 8.0 / 9.0;
/// A ray passes through at most this many boxes of one block.
const MAX_LAYERS: usize = 4;

/// A ray entering a block.
#[derive(Clone, Copy)]
struct Entry<'a> {
    chunk: &'a Chunk,
    cell: IVec3,
    /// The face that the ray enters by. `None` for the block that the eye is in.
    face: Option<Face>,
    distance: f32,
}

impl<'a> Entry<'a> {
    #[inline(always)]
    fn fragment(&self, face: Face, piece: usize, flags: u32, distance: f32, alpha: f32) -> Fragment<'a> {
        Fragment { chunk: self.chunk, code: Code::new(self.cell, face, piece).with(flags), distance, weight: alpha }
    }
}

/// Intersects a ray with a block. This must be called for every block that is not air while the ray is out of water,
/// and for every block that is not water while it is in. The arguments are the fields of an [`Entry`], small enough to
/// be passed in registers.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
pub fn meet<'a>(rays: &mut Rays<'a>, ray: usize, chunk: &'a Chunk, cell: I16Vec3, face: Option<Face>, distance: f32) {
    let entry = &Entry { chunk, cell: IVec3::new(cell.x.into(), cell.y.into(), cell.z.into()), face, distance };
    let pos = local(entry.cell);
    if chunk.water()[pos.column()] >> pos.y() & 1 == 1 {
        return rays.meet_water(ray, entry);
    }
    if let Some(face) = entry.face
        && chunk.opaque()[pos.column()] >> pos.y() & 1 == 1
    {
        return rays.stop(ray, entry.fragment(face, 0, 0, entry.distance, 1.0));
    }
    let material = rays.stage.atlas.material(chunk.get(pos));
    match (material.form, entry.face) {
        (Form::Cross, _) => rays.meet_cross(ray, entry, material),
        (Form::Pieces, _) => rays.meet_pieces(ray, entry, material),
        (Form::Water | Form::Fluid, _) => rays.meet_fluid(ray, entry, material),
        (Form::Empty, face) if rays.is_wet(ray) => rays.leave_water(ray, entry.distance, face == Some(Face::Down)),
        (Form::Pane, Some(face)) if rays.joins(entry, material, face) => {}
        (Form::Cube | Form::Pane, Some(face)) => rays.meet_face(ray, entry, material, (0, face, 0), entry.distance),
        (Form::Cube | Form::Pane | Form::Empty, _) => {}
    }
}

impl<'a> Rays<'a> {
    #[inline]
    fn joins(&self, entry: &Entry<'a>, material: &Material, face: Face) -> bool {
        self.stage.neighbour(entry.chunk, entry.cell, face).state.block == material.state.block
    }

    /// The eye's position relative to the block's corner.
    #[inline(always)]
    fn eye(&self, entry: &Entry) -> Vec3A {
        self.stage.eye - entry.cell.as_vec3a()
    }

    /// Intersects a ray with one face. `which` is the index of a box, the face, and the flags for the face's key.
    #[inline(always)]
    fn meet_face(
        &mut self,
        ray: usize,
        entry: &Entry<'a>,
        material: &Material,
        which: (usize, Face, u32),
        distance: f32,
    ) {
        let (piece, face, flags) = which;
        let atlas = self.stage.atlas;
        let point = (self.eye(entry) + self.direction(ray) * distance).to_array();
        let [u, v] = FACE_AXES[face.axis()];
        let blur = self.width(ray, distance) * TEXEL_PIXELS;
        let alpha = atlas.alpha(atlas.skin(material, piece, face), point[u], point[v], blur);
        if alpha > 0.0 {
            self.add(ray, entry.fragment(face, piece, flags, distance, alpha));
        }
    }

    #[inline(never)]
    fn meet_pieces(&mut self, ray: usize, entry: &Entry<'a>, material: &Material) {
        let eye = self.eye(entry);
        let inverse = self.direction(ray).recip();
        let mut passed = 0.0;
        for _ in 0..MAX_LAYERS {
            let mut distance = f32::INFINITY;
            let mut nearest = None;
            for (piece, &[min, max]) in material.pieces.iter().enumerate() {
                if let Some((enter, _, axis)) = cross_box(eye, inverse, min, max)
                    && enter > passed
                    && enter < distance
                {
                    distance = enter;
                    nearest = Some((piece, axis));
                }
            }
            let Some((piece, axis)) = nearest else { return };
            let face = Face::along(axis, inverse[axis] < 0.0);
            let [min, max] = material.pieces[piece];
            let is_outer = if face.is_positive() { max[axis] >= 1.0 } else { min[axis] <= 0.0 };
            self.meet_face(ray, entry, material, (piece, face, if is_outer { 0 } else { Code::INNER }), distance);
            if !self.is_going(ray) {
                return;
            }
            passed = distance;
        }
    }

    #[inline(always)]
    fn meet_cross(&mut self, ray: usize, entry: &Entry<'a>, material: &Material) {
        let atlas = self.stage.atlas;
        let width = self.width(ray, entry.distance);
        if width >= PLANT_WIDTHS[1] {
            return;
        }
        let eye = self.eye(entry);
        let way = self.direction(ray);
        let skin = atlas.skin(material, 0, Face::South);
        let (first, second) = ((eye.z - eye.x) / (way.x - way.z), (1.0 - eye.x - eye.z) / (way.x + way.z));
        for distance in if first < second { [first, second] } else { [second, first] } {
            let point = eye + way * distance;
            let is_inside = (distance > 0.0) & (point.cmpge(Vec3A::ZERO) & point.cmplt(Vec3A::ONE)).all();
            let alpha = atlas.alpha(skin, point.x, point.y, width * TEXEL_PIXELS * 0.6);
            if is_inside & (alpha > 0.0) & self.is_going(ray) {
                let alpha = alpha * (1.0 - ease(PLANT_WIDTHS[0], PLANT_WIDTHS[1], width));
                self.add(ray, entry.fragment(Face::South, 0, Code::INNER | Code::PLANT, distance, alpha));
            }
        }
    }

    /// Where a ray hits fluid that stands `top` high in the block.
    #[inline(always)]
    fn strike(&self, ray: usize, entry: &Entry<'a>, top: f32) -> Option<(Face, Fragment<'a>)> {
        let eye = self.eye(entry);
        let way = self.direction(ray);
        let pos = local(entry.cell);
        let (face, distance) = match entry.face {
            Some(face) if eye.y + way.y * entry.distance < top => (face, entry.distance),
            _ => (Face::Up, (top - eye.y) / way.y),
        };
        let is_inside = (eye + way * distance - 0.5).with_y(0.0).abs().cmple(Vec3A::splat(0.501)).all();
        let is_covered = face == Face::Up && entry.chunk.opaque()[pos.column()] >> pos.y() & 2 != 0;
        let flags = Code::FLOWING | if is_covered { Code::INNER } else { 0 };
        (is_inside & (distance > 0.0)).then(|| (face, entry.fragment(face, 0, flags, distance, 1.0)))
    }

    #[inline(never)]
    fn meet_fluid(&mut self, ray: usize, entry: &Entry<'a>, material: &Material) {
        let top = if self.joins(entry, material, Face::Up) { 1.0 } else { material.pieces[0][1].y };
        if let Some((face, surface)) = self.strike(ray, entry, top) {
            let atlas = self.stage.atlas;
            self.add(ray, Fragment { weight: atlas.alpha(atlas.skin(material, 0, face), 0.0, 0.0, 1.0), ..surface });
        }
    }

    #[inline(always)]
    fn meet_water(&mut self, ray: usize, entry: &Entry<'a>) {
        let chunk = entry.chunk;
        let pos = local(entry.cell);
        let way = self.direction(ray);
        let top = match chunk.water()[pos.column()] >> pos.y() & 2 {
            0 if self.width(ray, entry.distance) > LEVEL_WIDTH => SOURCE_HEIGHT,
            0 => self.stage.atlas.material(chunk.get(pos)).pieces[0][1].y,
            _ => 1.0,
        };
        let Some((face, surface)) = self.strike(ray, entry, top) else { return };
        let grazing = 1.0 - way.y.abs() * self.shortness[ray];
        let is_roofed = chunk.filled()[pos.column()] >> pos.y() > 1;
        let openness = if is_roofed { unit(f32::from(chunk.light()[pos.index()].sky()) / 8.0) } else { 1.0 };
        let (mirror, film) = match face {
            Face::Up => ((0.07 + 0.65 * (grazing * grazing) * (grazing * grazing)) * openness, 0.34),
            _ => (0.0, 0.62),
        };
        let density = way.y.abs() / WATER_DEPTH + 1.0 / WATER_REACH;
        self.enter_water(ray, Fragment { weight: film * (1.0 - mirror), ..surface }, mirror, density);
    }
}
