//! Dropped items, lit TNT, arrows and boats.

use glam::{Affine3A, DVec3, Quat, Vec3};

use super::plain;
use crate::content::{Glyph, Item, ItemStack, State};
use crate::render::{Cuboid, Figure};
use crate::screen::Rgb;
use crate::space::Look;

const SHAFT: Rgb = Rgb::new(190, 150, 96);

/// A dropped item. It turns to `viewer` instead of spinning, since a flat item would vanish when seen edge on.
pub fn item(at: DVec3, stack: ItemStack, viewer: DVec3) -> Figure {
    let mut figure = Figure::item(at, stack.item);
    if stack.count > 1 {
        let behind = Affine3A::from_translation(Vec3::new(0.09, 0.05, 0.09));
        figure.boxes.extend(figure.boxes.clone().into_iter().map(|cuboid| cuboid.transformed(behind)));
    }
    Figure { yaw: Look::along(viewer - at).turned(20.0, 0.0).yaw as f32, ..figure }
}

/// Lit TNT flashes, faster in its last second, and swells at the very end.
pub fn tnt(at: DVec3, state: &State, fuse: u32) -> Figure {
    let is_white = (fuse / if fuse < 60 { 6 } else { 15 }).is_multiple_of(2);
    let size = 1.0 + 0.02 * 12u32.saturating_sub(fuse) as f32;
    Figure { flash: is_white.then_some((Rgb::WHITE, 0.7)), ..Figure::block(at, state, size) }
}

pub fn arrow(at: DVec3, look: Look) -> Figure {
    let boxes = [
        plain([-0.6, -0.6, -2.0, 0.6, 0.6, 12.0], SHAFT),
        plain([-1.2, -1.2, -4.0, 1.2, 1.2, -1.0], Rgb::new(200, 204, 212)),
        plain([-1.6, -1.6, 9.0, 1.6, 1.6, 13.0], Rgb::WHITE),
    ];
    let tilt = Quat::from_rotation_x(look.pitch.to_radians() as f32);
    let boxes = boxes.into_iter().map(|cuboid| cuboid.turned(Vec3::ZERO, tilt)).collect();
    let symbol = ['|', '/', '-', '\\'][look.octant() % 4];
    Figure { yaw: look.yaw as f32, ..Figure::new(at, boxes, Glyph([symbol, ' ']), SHAFT) }
}

pub fn boat(at: DVec3, look: Look, item: &Item) -> Figure {
    Figure { yaw: look.yaw as f32, ..Figure::new(at, hull(item).collect(), item.glyph, item.rgb.into()) }
}

pub fn hull(item: &Item) -> impl Iterator<Item = Cuboid> + use<> {
    let wood = item.rgb.into();
    let dark = item.rgb.map(|channel| channel / 4 * 3).into();
    let boxes = [
        plain([-6.0, 0.0, -11.0, 6.0, 3.5, 11.0], dark),
        plain([-8.0, 1.0, -11.0, -6.0, 8.0, 11.0], wood),
        plain([6.0, 1.0, -11.0, 8.0, 8.0, 11.0], wood),
        plain([-6.0, 1.0, 10.0, 6.0, 8.0, 12.0], wood),
        plain([-6.0, 1.0, -13.0, 6.0, 8.5, -10.0], wood),
        plain([-3.0, 3.0, -16.0, 3.0, 9.5, -13.0], wood),
    ];
    boxes.into_iter()
}
