//! What is drawn to help the player: outlines, cracks, the crosshair and the flash of a wound.

use glam::{Vec2, Vec3A};

use super::canvas::Canvas;
use super::math::{color, from_rgb, ray_box, saturate, smoothstep};
use crate::render::{Hurt, Target};
use crate::space::{Aabb, Face, Region};

/// For each cell of an 8×8 grid on a face, the tenth of the digging at which the cell cracks. A `.` never cracks.
const CRACKS: [&[u8; 8]; 8] =
    [b"7..5..87", b".6.4.56.", b"..32.3..", b"89.01.9.", b"5421.235", b"6..2..8.", b".7.34.7.", b"8.65.6.8"];
const SELECTION: Vec3A = color(0xffe040);
const BLOOD: Vec3A = color(0xd01010);

impl Canvas<'_> {
    pub fn draw_target(&mut self, target: Target) {
        let Some(outline) = self.context.world.get(target.pos).outline else { return };
        let bounds = outline.moved(target.pos.corner());
        if target.progress > 0.0 {
            self.draw_cracks(self.context.projection.offset(target.pos.corner()), bounds, target.progress);
        }
        let world = self.context.world;
        let eye = self.context.projection.camera.eye;
        let is_seen = |face: Face| {
            let axis = face.axis();
            let is_covered = world.get(target.pos.step(face)).opaque;
            if face.is_positive() {
                eye[axis] > bounds.max[axis] && !(is_covered && outline.max[axis] >= 1.0)
            } else {
                eye[axis] < bounds.min[axis] && !(is_covered && outline.min[axis] <= 0.0)
            }
        };
        let marked = self.visible_edges(bounds, is_seen);
        let brightness = marked.iter().map(|&index| usize::from(self.pixels[index].luma())).sum::<usize>();
        let (ink, share) = if brightness < 90 * marked.len() { (Vec3A::ONE, 0.4) } else { (Vec3A::ZERO, 0.6) };
        for index in marked {
            self.blend(index, ink, share);
        }
    }

    fn draw_cracks(&mut self, corner: Vec3A, bounds: Aabb, progress: f32) {
        let projection = &self.context.projection;
        let (min, max) = (projection.offset(bounds.min), projection.offset(bounds.max));
        let size = max - min;
        let (columns, rows) = self.extent(min, [size * Vec3A::X, size * Vec3A::Y, size * Vec3A::Z]);
        for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
            let index = y * projection.width + x;
            let way = projection.ray(x, y);
            let Some((enter, leave, axis)) = ray_box(Vec3A::ZERO, way.recip(), min, max) else { continue };
            let surface = self.depths[index].solid.min(self.depths[index].translucent);
            let point = (way * enter - corner) * 8.0;
            let eighth = |turn: usize| (point[(axis + turn) % 3] as usize).min(7);
            let crack = CRACKS[eighth(1)][eighth(2)];
            let has_cracked = crack != b'.' && f32::from(crack - b'0') < progress * 10.0;
            if has_cracked && surface <= leave + 0.05 && self.shows(index, enter * 0.95) > 0.0 {
                let is_dark = self.pixels[index].luma() < 24;
                self.blend(index, Vec3A::splat(if is_dark { 0.3 } else { 0.0 }), 0.6);
            }
        }
    }

    /// Draws the edges of the sides of a box that face the eye, where nothing hides them.
    pub fn draw_outline(&mut self, bounds: Aabb, ink: Vec3A, share: f32) {
        let eye = self.context.projection.camera.eye;
        let faces_eye = |face: Face| {
            let axis = face.axis();
            if face.is_positive() { eye[axis] > bounds.max[axis] } else { eye[axis] < bounds.min[axis] }
        };
        for index in self.visible_edges(bounds, faces_eye) {
            self.blend(index, ink, share);
        }
    }

    /// The pixels, each once, that show the edges of the sides of a box that `is_wanted` accepts.
    fn visible_edges(&mut self, bounds: Aabb, is_wanted: impl Fn(Face) -> bool) -> Vec<usize> {
        let mut marked = Vec::new();
        self.edges(bounds, is_wanted, |canvas, index, depth| {
            if canvas.shows(index, depth * (1.0 - 6.0 * canvas.context.projection.pixel.y) - 0.05) > 0.0 {
                marked.push(index);
            }
        });
        marked.sort_unstable();
        marked.dedup();
        marked
    }

    pub fn draw_selection(&mut self, region: Region) {
        self.edges(
            region.bounds(),
            |_| true,
            |canvas, index, depth| {
                canvas.blend(index, SELECTION, 0.3 + 0.65 * canvas.shows(index, depth * 0.93));
            },
        );
    }

    /// Plots the edges of the sides of a box that `is_wanted` accepts.
    fn edges(&mut self, bounds: Aabb, is_wanted: impl Fn(Face) -> bool, mut plot: impl FnMut(&mut Self, usize, f32)) {
        let ends = [self.context.projection.offset(bounds.min), self.context.projection.offset(bounds.max)];
        for (axis, corner) in (0..3).flat_map(|axis| (0..4).map(move |corner| (axis, corner))) {
            let (a, b) = (((axis + 1) % 3, corner % 2), ((axis + 2) % 3, corner / 2));
            if is_wanted(Face::along(a.0, a.1 == 1)) || is_wanted(Face::along(b.0, b.1 == 1)) {
                let mut edge = ends;
                for end in &mut edge {
                    end[a.0] = ends[a.1][a.0];
                    end[b.0] = ends[b.1][b.0];
                }
                self.line(edge[0], edge[1], &mut plot);
            }
        }
    }

    pub fn draw_crosshair(&mut self, place: Vec2) {
        let projection = &self.context.projection;
        let middle = (Vec2::new(projection.width as f32, projection.height as f32) * place).floor();
        let tall = 1 + projection.height as i32 / 70;
        let wide = (tall as f32 * projection.pixel.y / projection.pixel.x).round() as i32;
        let arms = (-wide..=wide).map(|x| (x, 0)).chain((-tall..=tall).filter(|&y| y != 0).map(|y| (0, y)));
        let marked: Vec<usize> =
            arms.filter_map(|(x, y)| projection.index(middle + Vec2::new(x as f32, y as f32))).collect();
        let behind = marked.iter().map(|&index| from_rgb(self.pixels[index]).element_sum()).sum::<f32>();
        let ink = if behind > 2.1 * marked.len() as f32 { color(0x181818) } else { Vec3A::ONE };
        for index in marked {
            self.blend(index, ink, 0.8);
        }
    }

    /// Reddens the edges, most of all the edge towards the cause. The top stands for ahead.
    pub fn draw_hurt(&mut self, hurt: Hurt) {
        let projection = self.context.projection;
        let bearing = hurt.yaw.map(|yaw| projection.camera.look.yaw_to(yaw).to_radians() as f32);
        let towards = bearing.map(|bearing| Vec2::new(bearing.sin(), bearing.cos()));
        let half = Vec2::new(projection.across(projection.width), projection.above(0) + projection.pixel.y);
        for index in 0..self.pixels.len() {
            let place =
                Vec2::new(projection.across(index % projection.width), projection.above(index / projection.width))
                    / half;
            let rim = smoothstep(0.5, 1.3, place.length());
            let share =
                towards.map_or(0.5 * rim, |towards| 0.18 * rim + 0.45 * smoothstep(0.25, 1.0, place.dot(towards)));
            self.blend(index, BLOOD, saturate(hurt.strength) * (0.05 + share));
        }
    }
}
