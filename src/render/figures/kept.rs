//! The entities that came in a Minecraft build: frames, paintings, armour stands, carts, and mobs that stand still.

use glam::{Affine3A, DVec3, Quat, Vec3};

use super::machines::{self, DARK_IRON, IRON};
use super::{mob, objects, plain};
use crate::content::{Content, Glyph, Item};
use crate::render::{Cuboid, Figure, Paint};
use crate::screen::Rgb;
use crate::space::{Face, Look};
use crate::world::{Hanging, KeptEntity};

const WOOD: Rgb = Rgb::new(176, 134, 82);
const LEATHER: Rgb = Rgb::new(120, 72, 44);
/// A painting is a landscape in three bands, from the top down.
const LANDSCAPE: [Rgb; 3] = [Rgb::new(120, 172, 220), Rgb::new(108, 116, 148), Rgb::new(84, 140, 72)];

pub fn figure(at: DVec3, entity: &KeptEntity, content: &Content) -> Figure {
    let (mut boxes, glyph, color) =
        if entity.is_visible { body(entity, content) } else { (Vec::new(), Glyph([' '; 2]), WOOD) };
    boxes.extend(entity.item.into_iter().flat_map(|item| shown_item(item, entity)));
    let mut figure = Figure::new(at, boxes, glyph, color);
    match entity.facing.map(|facing| entity.symmetry.face(facing)) {
        Some(facing) if facing.is_horizontal() => figure.yaw = Look::along(facing.normal().as_dvec3()).yaw as f32,
        Some(facing) => {
            let tilt = Quat::from_rotation_x(if facing == Face::Up { 90_f32 } else { -90_f32 }.to_radians());
            figure.boxes = figure.boxes.into_iter().map(|cuboid| cuboid.turned(Vec3::ZERO, tilt)).collect();
        }
        None => figure.yaw = entity.symmetry.yaw(entity.yaw) as f32,
    }
    figure
}

/// The boxes, the glyph and the colour of the entity itself, facing north.
fn body(entity: &KeptEntity, content: &Content) -> (Vec<Cuboid>, Glyph, Rgb) {
    let kind = entity.kind.as_str();
    let [width, height] = entity.size.map(|side| side as f32 * 16.0);
    if let Some(species) = content.species().iter().find(|species| species.name == kind) {
        return (mob::at_rest(species), species.glyph, species.rgb.into());
    }
    match kind {
        "painting" => (painting(entity, width / 2.0, height / 2.0), Glyph(['[', ']']), LANDSCAPE[0]),
        "item_frame" | "glow_item_frame" => {
            let boxes =
                vec![plain([-6.0, -6.0, -0.3, 6.0, 6.0, 0.5], WOOD), plain([-4.5, -4.5, -0.5, 4.5, 4.5, 0.0], LEATHER)];
            (boxes, Glyph(['[', ']']), WOOD)
        }
        "armor_stand" => (armor_stand(), Glyph(['†', ' ']), WOOD),
        "item" | "item_display" => (Vec::new(), Glyph(['*', ' ']), WOOD),
        _ if kind.ends_with("minecart") => (machines::cart_body(), Glyph(['└', '┘']), IRON),
        _ if kind.ends_with("boat") || kind.ends_with("raft") => {
            match content.item(kind).or_else(|_| content.item("oak_boat")) {
                Ok(item) => (objects::hull(item).collect(), item.glyph, item.rgb.into()),
                Err(_) => (Vec::new(), Glyph::UNKNOWN, WOOD),
            }
        }
        // A creature that the game has no model for is a statue.
        _ => {
            let (half, neck) = (width / 2.0, height * 0.7);
            let boxes = vec![
                plain([-half, 0.0, -half, half, 1.5, half], DARK_IRON),
                plain([-half * 0.7, 1.5, -half * 0.5, half * 0.7, neck, half * 0.5], IRON),
                plain([-half * 0.5, neck, -half * 0.8, half * 0.5, height, half * 0.2], IRON),
            ];
            (boxes, Glyph(['&', '?']), IRON)
        }
    }
}

fn shown_item(item: &Item, holder: &KeptEntity) -> impl Iterator<Item = Cuboid> + use<> {
    // In a frame the item is pressed nearly flat.
    let (scale, middle) = match holder.facing {
        Some(_) => (Vec3::new(0.5, 0.5, 0.25), Vec3::NEG_Z * 0.06),
        None => (Vec3::splat(0.5), Vec3::Y * (holder.size[1] as f32 - 0.2).max(0.25)),
    };
    let scale = if Cuboid::is_sprite(item) { scale * 1.7 } else { scale * 0.8 };
    let place = Affine3A::from_translation(middle)
        * Affine3A::from_scale(scale)
        * Affine3A::from_translation(Vec3::splat(-0.5));
    Cuboid::of_item(item).into_iter().map(move |cuboid| cuboid.transformed(place))
}

fn painting(entity: &KeptEntity, right: f32, top: f32) -> Vec<Cuboid> {
    if let Some(Hanging { item, picture, .. }) = entity.hanging
        && !item.pictures.is_empty()
    {
        let canvas = plain([1.0 - right, 1.0 - top, -0.6, right - 1.0, top - 1.0, 0.0], LEATHER);
        let texture = item.pictures[usize::from(picture) % item.pictures.len()];
        return vec![
            canvas.painted(Face::North, Paint::Texture(texture)),
            plain([-right, -top, -0.4, right, top, 0.5], LEATHER),
        ];
    }
    let band = (top - 1.0) * 2.0 / 3.0;
    let bands = LANDSCAPE.into_iter().zip(0_u8..).map(|(color, row)| {
        let upper = top - 1.0 - band * f32::from(row);
        plain([1.0 - right, upper - band, -0.6, right - 1.0, upper, 0.0], color)
    });
    bands.chain([plain([-right, -top, -0.4, right, top, 0.5], LEATHER)]).collect()
}

fn armor_stand() -> Vec<Cuboid> {
    vec![
        plain([-6.0, 0.0, -6.0, 6.0, 1.0, 6.0], IRON),
        plain([-3.0, 1.0, -1.0, -1.0, 21.0, 1.0], WOOD),
        plain([1.0, 1.0, -1.0, 3.0, 21.0, 1.0], WOOD),
        plain([-4.0, 12.0, -1.2, 4.0, 14.0, 1.2], WOOD),
        plain([-6.0, 21.0, -1.5, 6.0, 24.0, 1.5], WOOD),
        plain([-1.0, 24.0, -1.0, 1.0, 30.0, 1.0], WOOD),
    ]
}
