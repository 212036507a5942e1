//! The figures of what a player has cast or thrown and is still tied to: a float, a hook's rope, an eye of ender.

use glam::{DVec3, Quat, Vec3};

use crate::content::{Content, Glyph};
use crate::render::{Cuboid, Figure, Paint};
use crate::screen::Rgb;
use crate::sim::{EyeTrail, Player};

const FLOAT_RED: Rgb = Rgb::new(240, 56, 48);
const FLOAT_WHITE: Rgb = Rgb::new(250, 250, 244);
const ROPE: Rgb = Rgb::new(214, 190, 140);
const STEEL: Rgb = Rgb::new(208, 216, 228);
const EYE_GLOW: Rgb = Rgb::new(140, 255, 190);
/// How far an eye flies, and how high it rises, in blocks.
const EYE_RANGE: f64 = 10.0;
const EYE_RISE: f64 = 2.5;

/// `fraction` is how far the frame is from the last tick to the present one.
pub fn gear_figures(player: &Player, content: &Content, fraction: f64) -> impl Iterator<Item = Figure> {
    let (eye, look) = player.viewpoint(fraction);
    let hand = eye + look.right() * 0.35 + look.forward() * 0.6 - DVec3::Y * 0.35;
    let float = player.line.map(|line| {
        let at = line.water.floor_center() + DVec3::Y * if line.has_bite() { 0.62 } else { 0.85 };
        let boxes = vec![
            cube(0.15, 0.0, 0.15, FLOAT_WHITE),
            cube(0.15, 0.15, 0.36, FLOAT_RED),
            cord(hand - at, 0.012, FLOAT_WHITE),
        ];
        Figure::new(at, boxes, Glyph([if line.has_bite() { '!' } else { 'o' }, ' ']), FLOAT_RED)
    });
    let hook = player.soaring.grapple.map(|grapple| {
        let boxes = vec![cube(0.2, -0.2, 0.2, STEEL), cord(hand - grapple.anchor, 0.03, ROPE)];
        Figure::new(grapple.anchor, boxes, Glyph(['}', ' ']), STEEL)
    });
    let eye = player.eye_trail.filter(|trail| trail.age < EyeTrail::FLIGHT).and_then(|trail| {
        let way = (trail.stronghold.center() - trail.from).with_y(0.0);
        let rise = if way.length() < EYE_RANGE { -EYE_RISE / 2.0 } else { EYE_RISE };
        let share = ((f64::from(trail.age) + fraction) / f64::from(EyeTrail::FLIGHT)).sqrt();
        let at = trail.from + (way.clamp_length_max(EYE_RANGE) + DVec3::Y * rise) * share;
        let figure = Figure::item(at, content.item("ender_eye").ok()?);
        Some(Figure { yaw: look.yaw as f32, flash: Some((EYE_GLOW, 0.5)), ..figure })
    });
    [float, hook, eye].into_iter().flatten()
}

fn cube(half: f32, bottom: f32, top: f32, color: Rgb) -> Cuboid {
    Cuboid::new(Vec3::new(-half, bottom, -half), Vec3::new(half, top, half), Paint::Color(color))
}

/// A thin box from the figure's origin to `end`.
fn cord(end: DVec3, half: f32, color: Rgb) -> Cuboid {
    let end = end.as_vec3();
    cube(half, 0.0, end.length(), color).turned(Vec3::ZERO, Quat::from_rotation_arc(Vec3::Y, end.normalize_or(Vec3::Y)))
}
