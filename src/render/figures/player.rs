//! Other players.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, DVec3, Quat, Vec3};
use unicode_width::UnicodeWidthChar;

use super::{AnimationTime, HURT, effects, objects, plain};
use crate::content::property::{BedPart, PART};
use crate::content::{ArmorSlot, Glyph};
use crate::render::figure::shown_as;
use crate::render::{Cuboid, Figure, FigureShadow, Paint};
use crate::screen::Rgb;
use crate::sim::{HOTBAR_SLOTS, Player};
use crate::space::{Face, Look};
use crate::world::World;

const SKIN: Rgb = Rgb::new(222, 166, 126);
const HAIR: Rgb = Rgb::new(88, 56, 32);
const TROUSERS: Rgb = Rgb::new(58, 66, 110);
const SHOES: Rgb = Rgb::new(60, 48, 42);
const SHIRTS: [Rgb; 12] = [
    Rgb::new(236, 64, 56),
    Rgb::new(255, 140, 40),
    Rgb::new(250, 210, 60),
    Rgb::new(170, 226, 60),
    Rgb::new(40, 200, 150),
    Rgb::new(60, 214, 232),
    Rgb::new(64, 150, 255),
    Rgb::new(110, 104, 255),
    Rgb::new(196, 120, 255),
    Rgb::new(250, 90, 200),
    Rgb::new(255, 170, 170),
    Rgb::new(30, 150, 170),
];
// Heights of joints, in blocks.
const HIP: f32 = 11.0 / 16.0;
const SHOULDER: f32 = 20.0 / 16.0;
const NECK: f32 = 21.5 / 16.0;
const SHIELD: Rgb = Rgb::new(150, 108, 60);
const SHIELD_BOSS: Rgb = Rgb::new(200, 204, 212);
/// The height of a bed's top, in blocks.
const MATTRESS: f64 = 0.56;

/// A player's shirt colour depends only on the name, so it is the same in every world.
fn shirt_color(name: &str) -> Rgb {
    SHIRTS[crc32fast::hash(name.as_bytes()) as usize % SHIRTS.len()]
}

pub fn figure(player: &Player, world: &World, now: AnimationTime) -> Figure {
    let (_, mut look) = player.viewpoint(now.fraction);
    let mut at = player.body.position_at(now.fraction);
    let mut whole = Affine3A::IDENTITY;
    if player.sleeping
        && let Some(bed) = player.home
    {
        let state = world.get(bed);
        let headwards = state.facing().unwrap_or(Face::North).normal().as_dvec3();
        let to_foot = if state.get(PART) == Some(BedPart::Head) { 1.4 } else { 0.4 };
        at = bed.floor_center() - headwards * to_foot + DVec3::Y * MATTRESS;
        look = Look::along(-headwards);
        whole = Affine3A::from_translation(Vec3::Y * 0.13) * Affine3A::from_rotation_x(FRAC_PI_2);
    } else if player.mount.is_some() {
        whole = Affine3A::from_translation(Vec3::Y * Player::SADDLE_HEIGHT as f32);
    } else if player.soaring.is_gliding {
        whole = Affine3A::from_translation(Vec3::new(0.0, 1.0, 0.9)) * Affine3A::from_rotation_x(-FRAC_PI_2);
    } else if player.vehicle.is_some() {
        whole = Affine3A::from_translation(Vec3::new(0.0, -0.32, 0.2));
    }
    let mut boxes = body(player, world, look, now);
    for cuboid in &mut boxes {
        *cuboid = cuboid.transformed(whole);
    }
    if let Some(boat) = player.vehicle.filter(|_| !player.is_in_cart()) {
        boxes.extend(objects::hull(boat));
    }
    let is_burning = player.vitals.burning > 0;
    if is_burning {
        boxes.extend(effects::flames(Player::WIDTH, Player::HEIGHT, now));
    }
    let initial = player.name.chars().next().filter(|letter| letter.width() == Some(1)).unwrap_or(' ');
    Figure {
        yaw: look.yaw as f32,
        flash: if player.vitals.is_reeling() { Some(HURT) } else { is_burning.then_some(effects::BURNING) },
        shadow: Some(FigureShadow::of(&player.body)),
        name: Some(player.name.clone()),
        ..Figure::new(at, boxes, Glyph(['@', initial]), shirt_color(&player.name))
    }
}

fn body(player: &Player, world: &World, look: Look, now: AnimationTime) -> Vec<Cuboid> {
    let worn = |slot| {
        let mut pieces = player.inventory.armor.iter().flatten().map(|stack| stack.item);
        pieces.find(|item| item.armor.is_some_and(|armor| armor.slot == slot)).map(|item| Rgb::from(item.rgb))
    };
    let swung = |cuboid: Cuboid, height: f32, angle: f32| cuboid.turned(Vec3::Y * height, Quat::from_rotation_x(angle));
    let shirt = shirt_color(&player.name);
    let pitch = look.pitch.clamp(-60.0, 60.0).to_radians() as f32;
    let stride = if player.vehicle.is_some() || player.mount.is_some() { 0.0 } else { now.stride(&player.body) };
    let stoop = if player.sneaking { -0.55 } else { 0.0 };
    let held = if player.sleeping { None } else { player.wielded() };
    let right_arm = if player.dig.is_some() || player.busy > 0 {
        1.3 + pitch * 0.6 + 0.5 * now.wave(3.0)
    } else if held.is_some() {
        0.45 - stride * 0.4
    } else {
        -stride
    };

    let face = world.content.texture("player_face").map_or(Paint::Color(SKIN), Paint::Texture);
    let head = plain([-3.75, 21.5, -3.75, 3.75, 29.0, 3.75], SKIN).painted(Face::North, face);
    let hair = plain([-4.0, 26.0, -3.0, 4.0, 29.5, 4.0], worn(ArmorSlot::Head).unwrap_or(HAIR));
    let mut boxes = vec![
        swung(head.painted(Face::South, Paint::Color(HAIR)), NECK, pitch - stoop),
        swung(hair, NECK, pitch - stoop),
        plain([-4.25, 11.0, -2.25, 4.25, 21.5, 2.25], shirt),
    ];
    boxes.extend(worn(ArmorSlot::Chest).map(|metal| plain([-4.4, 14.0, -2.75, 4.4, 21.7, 2.75], metal)));
    for (x, angle) in [(4.25, right_arm), (-7.75, stride)] {
        let arm =
            [plain([x, 14.5, -1.75, x + 3.5, 21.5, 1.75], shirt), plain([x, 11.0, -1.6, x + 3.5, 14.5, 1.6], SKIN)];
        boxes.extend(arm.map(|cuboid| swung(cuboid, SHOULDER, angle)));
    }
    if let Some(held) = held {
        // An item's handle is at its lower right. The handle goes in the hand, with the rest of the item ahead.
        let in_hand = Affine3A::from_translation(Vec3::new(0.375, 0.72, 0.0))
            * Affine3A::from_rotation_x(-0.6)
            * Affine3A::from_rotation_y(-FRAC_PI_2)
            * Affine3A::from_scale(Vec3::splat(if held.places.is_some() { 0.32 } else { 0.6 }))
            * Affine3A::from_translation(Vec3::new(-0.85, -0.15, -0.5));
        for cuboid in Cuboid::of_item(held) {
            boxes.push(swung(cuboid.transformed(in_hand), SHOULDER, right_arm));
        }
    }
    for cuboid in &mut boxes {
        *cuboid = swung(*cuboid, HIP, stoop);
    }

    if player.is_blocking() {
        boxes.extend([
            plain([-7.0, 6.0, -11.0, 3.0, 20.0, -9.5], SHIELD),
            plain([-4.0, 11.0, -11.5, 0.0, 15.0, -11.0], SHIELD_BOSS),
        ]);
    }
    for (x, angle) in [(0.15, stride), (-4.15, -stride)] {
        let leg = [
            plain([x, 2.5, -2.0, x + 4.0, 11.0, 2.0], worn(ArmorSlot::Legs).unwrap_or(TROUSERS)),
            plain([x, 0.0, -2.5, x + 4.0, 2.5, 2.0], worn(ArmorSlot::Feet).unwrap_or(SHOES)),
        ];
        boxes.extend(leg.map(|cuboid| swung(cuboid, HIP, if player.vehicle.is_some() { FRAC_PI_2 } else { angle })));
    }
    boxes
}

/// The colours of the brightest light in a player's hotbar, which lights their own view.
pub fn carried_light(player: &Player) -> [u8; 3] {
    let hotbar = player.inventory.slots[..HOTBAR_SLOTS].iter().flatten();
    hotbar
        .filter_map(|stack| shown_as(stack.item))
        .max_by_key(|state| state.light)
        .map_or([0; 3], |state| state.light_colors)
}
