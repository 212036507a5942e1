//! Draws what is made of boxes: figures, single blocks, and the viewer's hand.

use std::f32::consts::PI;

use glam::{Affine3A, DVec3, EulerRot, Mat3A, Quat, Vec3, Vec3A, Vec3Swizzles, Vec4};

use super::atlas::glow;
use super::canvas::{Canvas, NEAR_PLANE};
use super::context::UNDERWATER_DISTANCE;
use super::math::{from_rgb, ray_box, saturate};
use crate::content::{FaceTexture, State};
use crate::render::figure::shown_as;
use crate::render::{Cuboid, Figure, Hand, Paint};
use crate::screen::Rgb;
use crate::space::{BlockPos, Face};
use crate::world::Light;

/// Figures are seen in at least this light under the night sky, so that what hunts the player shows.
const MOONLIT: f32 = 0.72;
const SKIN: Rgb = Rgb::new(222, 166, 126);

/// The transform and lighting that all the boxes of one model share.
struct ModelStyle {
    /// The transform from the model's space to offsets from the eye.
    transform: Affine3A,
    /// The rotation from the model's space to the directions that it is lit by.
    bearing: Mat3A,
    light: Light,
    min_light: f32,
    /// The colour that is mixed in last, premultiplied by its share, with that share in `w`.
    overlay: Vec4,
    /// Whether the model is drawn in front of all terrain.
    is_in_front: bool,
}

/// Blends a colour over a premultiplied colour.
fn overlaid(overlay: Vec4, color: Vec3A, share: f32) -> Vec4 {
    overlay.lerp(color.extend(1.0), share)
}

impl Canvas<'_> {
    pub fn draw_figure(&mut self, figure: &Figure) {
        let context = self.context;
        let offset = context.projection.offset(figure.position);
        let fog = context.air.fog(offset.xz().length(), figure.position.y as f32);
        if fog >= 1.0 || offset.xz().length() > context.projection.camera.distance {
            return;
        }
        let light_at = |up: f64| context.world.light(BlockPos::containing(figure.position + DVec3::Y * up));
        let light = light_at(0.2).brightest(light_at(1.0));
        let from_above = context.sky_dome.daylight.on(Face::Up, light);
        let openness = from_above.w;
        let from_above = Vec3A::from_vec4(from_above);
        let direction = offset.normalize_or_zero();
        let haze = Vec3A::from(context.sky_dome.haze(direction.with_y(0.0), 1.0, direction.y))
            * openness.max(context.openness);
        let flash =
            figure.flash.map_or(Vec4::ZERO, |(rgb, share)| overlaid(Vec4::ZERO, from_rgb(rgb), saturate(share)));
        let mut overlay = overlaid(flash, haze, fog);
        if let Some(water) = context.submerged {
            overlay = overlaid(overlay, water, 1.0 - saturate(1.0 - offset.length() / UNDERWATER_DISTANCE).powi(2));
        }
        let style = ModelStyle {
            transform: Affine3A::from_rotation_translation(
                Quat::from_rotation_y(-figure.yaw.to_radians()),
                offset.into(),
            ),
            bearing: Mat3A::from_rotation_y(-figure.yaw.to_radians()),
            light,
            min_light: (context.viewer_light.min_light
                + context.viewer_light.color.y * context.viewer_light.at(offset.length() * 0.7).max(0.0))
            .max(MOONLIT * openness)
            .max(from_above.min_element()),
            overlay,
            is_in_front: false,
        };
        for cuboid in &figure.boxes {
            self.draw_cuboid(cuboid, &style);
        }
    }

    /// Draws the boxes of a block in full light.
    pub fn draw_bright_block(&mut self, pos: BlockPos, boxes: &[Cuboid]) {
        let style = ModelStyle {
            transform: Affine3A::from_translation(self.context.projection.offset(pos.corner()).into()),
            bearing: Mat3A::IDENTITY,
            light: Light::new(0, [15; 3]),
            min_light: 0.0,
            overlay: Vec4::ZERO,
            is_in_front: false,
        };
        for cuboid in boxes {
            self.draw_cuboid(cuboid, &style);
        }
    }

    pub fn draw_hand(&mut self, hand: Hand) {
        let (context, projection) = (self.context, &self.context.projection);
        let swing = (saturate(hand.swing).sqrt() * PI).sin();
        let (boxes, size, turn) = match hand.item {
            Some(item) if shown_as(item).is_some_and(State::is_solid) => {
                (Cuboid::of_item(item), 0.52, Vec3::new(0.25, 0.5, 0.0))
            }
            Some(item) => (Cuboid::of_item(item), 0.68, Vec3::new(0.0, -0.35, 0.0)),
            None => {
                let arm = Cuboid::new(Vec3::new(0.38, 0.38, 0.3), Vec3::new(0.62, 0.62, 1.5), Paint::Color(SKIN));
                (vec![arm], 1.0, Vec3::new(0.85, 0.6, 0.0))
            }
        };
        // The hand is laid out in heights of half the picture, and seen as from afar, so no field of view distorts it.
        let half = projection.above(0);
        let depth = 4.0;
        let right = (projection.across(projection.width) / half - 0.38).clamp(0.3, 1.35);
        let place = Vec3::new(right - 0.45 * swing, -0.64 + 0.12 * swing, 0.0);
        let rotation = Quat::from_euler(EulerRot::YXZ, turn.y, turn.x - 0.7 * swing, turn.z + 0.5 * swing);
        let own = Affine3A::from_scale_rotation_translation(Vec3::splat(size), rotation, Vec3::ZERO)
            * Affine3A::from_translation(Vec3::splat(-0.5));
        let sight = projection.forward + (projection.right * place.x + projection.up * place.y) * half;
        let scale = half * depth * NEAR_PLANE;
        let axes = Mat3A::from_cols(projection.right * scale, projection.up * scale, sight * -scale * 0.3);
        let style = ModelStyle {
            transform: Affine3A { matrix3: axes, translation: sight * depth * NEAR_PLANE } * own,
            bearing: Mat3A::from_rotation_x(-0.3) * Mat3A::from_quat(rotation),
            light: context.world.light(BlockPos::containing(projection.camera.eye)),
            min_light: hand
                .item
                .and_then(shown_as)
                .map_or(0.0, glow)
                .max(context.viewer_light.min_light + context.viewer_light.color.y),
            overlay: context.submerged.map_or(Vec4::ZERO, |water| overlaid(Vec4::ZERO, water, 0.25)),
            is_in_front: true,
        };
        for cuboid in &boxes {
            self.draw_cuboid(cuboid, &style);
        }
    }

    fn draw_cuboid(&mut self, cuboid: &Cuboid, style: &ModelStyle) {
        let (context, projection) = (self.context, &self.context.projection);
        let transform = style.transform * cuboid.transform;
        let (min, max) = (Vec3A::from(cuboid.min), Vec3A::from(cuboid.max));
        let axes = transform.matrix3;
        let size = max - min;
        let edges = [axes.x_axis * size.x, axes.y_axis * size.y, axes.z_axis * size.z];
        let (columns, rows) = self.extent(transform.transform_point3a(min), edges);
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        let inverse = transform.inverse();
        let eye = inverse.translation;
        let pixel = projection.pixel.min_element() / axes.x_axis.length();
        let mut lights = [None; 6];
        for y in rows {
            for x in columns.clone() {
                let index = y * projection.width + x;
                let way = inverse.matrix3 * projection.ray(x, y);
                let Some((depth, _, axis)) = ray_box(eye, way.recip(), min, max) else { continue };
                let shows =
                    if style.is_in_front && depth < self.figures[index] { 1.0 } else { self.shows(index, depth) };
                if shows == 0.0 || depth < NEAR_PLANE {
                    continue;
                }
                let face = Face::along(axis, way[axis] < 0.0);
                let point = eye + way * depth;
                let texel = match cuboid.faces[face.index()] {
                    Paint::None => continue,
                    Paint::Color(rgb) => from_rgb(rgb).extend(1.0),
                    Paint::Block(art) => context.atlas.sample(art.texture, art.uv(point.into()), depth * pixel),
                    Paint::Texture(texture) => {
                        let size = size.max(Vec3A::splat(1e-6));
                        let art = FaceTexture::upright(texture, face);
                        let blur = 0.6 * depth * pixel / size[art.right.axis()].max(size[art.down.axis()]);
                        context.atlas.sample(texture, art.uv(((point - min) / size).into()), blur)
                    }
                };
                if texel.w < 0.1 {
                    continue;
                }
                let light = *lights[face.index()].get_or_insert_with(|| {
                    let normal =
                        (style.bearing * cuboid.transform.matrix3 * face.normal().as_vec3a()).normalize_or_zero();
                    let least = style.min_light * (0.85 + 0.15 * normal.y - 0.08 * normal.x.abs());
                    let light = Vec3A::from_vec4(context.sky_dome.daylight.towards(normal, style.light));
                    (light * 1.08).max(Vec3A::splat(least)) * (1.0 - style.overlay.w)
                });
                let color = Vec3A::from_vec4(texel) * light + Vec3A::from_vec4(style.overlay);
                self.blend(index, color, texel.w * shows);
                if texel.w > 0.5 {
                    self.figures[index] = depth;
                }
            }
        }
    }
}
