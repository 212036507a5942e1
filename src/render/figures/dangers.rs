//! What shows where harm is coming: marks on the ground, missiles, clouds, and the beams that heal a dragon.
//!
//! The top-down view has one glyph for each figure, so whatever covers an area is a figure for each block of it.

use glam::{DVec3, Vec3};

use super::{AnimationTime, objects};
use crate::content::{AttackKind, Glyph, Missile, MobBehaviour};
use crate::render::{Cuboid, Figure, Paint};
use crate::screen::Rgb;
use crate::sim::{Dimension, Entity, Mob, Payload, Projectile};
use crate::space::BlockPos;

/// The lane of a charge is marked for this many blocks before its aim, and [`LANE_BEYOND`] after.
const LANE_BEFORE: f64 = 10.0;
const LANE_BEYOND: f64 = 2.0;
/// The blocks between the beads of a beam.
const BEAD_SPACING: f64 = 2.0;
const MAX_BEAMS: usize = 3;
/// Wisps rise this many blocks from a cloud, so that someone who looks up from inside it sees it.
const WISP_HEIGHT: f32 = 2.5;
const WISP_SIZE: Vec3 = Vec3::new(0.06, 0.2, 0.06);
/// A mob that is wider than this, in blocks, takes more than one tile from above.
const TILE_WIDTH: f64 = 1.5;

/// A box that stands on its position, and is seen in the dark.
fn glowing(at: DVec3, width: f32, height: f32, glyph: [char; 2], color: Rgb) -> Figure {
    let half = Vec3::new(width, 0.0, width) / 2.0;
    let cuboid = Cuboid::new(-half, half.with_y(height), Paint::Color(color));
    Figure { flash: Some((color, 0.6)), ..Figure::new(at, vec![cuboid], Glyph(glyph), color) }
}

/// The middles of the blocks within `radius` of a point, at its height.
fn disc(center: DVec3, radius: f64) -> impl Iterator<Item = DVec3> {
    let (middle, reach) = (BlockPos::containing(center), radius.ceil() as i32);
    let square = (-reach..=reach)
        .flat_map(move |z| (-reach..=reach).map(move |x| middle.offset(x, 0, z).center().with_y(center.y)));
    square.filter(move |point| point.distance(center) <= radius)
}

/// Marks the ground that a mob's coming attack will cover. The marks grow as it nears.
pub fn add_marks(figures: &mut Vec<Figure>, at: DVec3, mob: &Mob) {
    let (Some(threat), Some(attack), true) = (mob.threat(), mob.attack(), mob.windup > 0) else { return };
    let mark = |point, glyph| glowing(point, 0.2, 0.08 + 0.5 * mob.readiness(), glyph, attack.rgb.into());
    match threat.kind {
        AttackKind::Slam => figures.extend(disc(at, threat.radius).map(|point| mark(point, ['^', '^']))),
        AttackKind::Eruption => figures.extend(disc(threat.aim, threat.radius).map(|point| mark(point, ['^', '^']))),
        AttackKind::Shoot if attack.is_lobbed() => {
            figures.extend(disc(threat.aim, threat.radius).map(|point| mark(point, [':', ':'])))
        }
        AttackKind::Charge => {
            let (way, distance) = (threat.aim - at).with_y(0.0).normalize_and_length();
            let sides = (threat.radius - 0.5).max(0.0).round() as i32;
            for along in -(distance - 1.0).min(LANE_BEFORE) as i32..=LANE_BEYOND as i32 {
                let row = (-sides..=sides)
                    .map(|side| threat.aim + way * f64::from(along) + way.cross(DVec3::Y) * f64::from(side));
                figures.extend(row.map(|point| mark(point, [':', ':'])));
            }
        }
        _ => {}
    }
}

/// Fills the tiles that a large mob covers from above. These figures have no boxes.
pub fn add_bulk(figures: &mut Vec<Figure>, mob: &Figure, width: f64) {
    if width > TILE_WIDTH {
        let tile =
            |point| Figure { flash: mob.flash, ..Figure::new(point, Vec::new(), Glyph(['▓', '▓']), mob.color) };
        figures.extend(disc(mob.position, width / 2.0).map(tile));
    }
}

/// Beads that run from the nearest crystals to a dragon that they are healing.
pub fn add_beams(figures: &mut Vec<Figure>, dimension: &Dimension, at: DVec3, dragon: &Mob, now: AnimationTime) {
    if dragon.species.behaviour != MobBehaviour::Dragon || dragon.health >= dragon.species.health {
        return;
    }
    let mobs = dimension.entities.awake().filter_map(|(_, entity)| Some((entity.body.center(), entity.mob()?.species)));
    let crystals = mobs.filter(|(_, species)| species.behaviour == MobBehaviour::Crystal);
    for (from, species) in crystals.take(MAX_BEAMS) {
        let (way, length) = (at + DVec3::Y - from).normalize_and_length();
        let distances = (0..64).map(|bead| (f64::from(bead) + (now.seconds * 2.0).fract()) * BEAD_SPACING);
        let beads = distances.take_while(|&distance| distance < length).map(|distance| from + way * distance);
        figures.extend(beads.map(|point| glowing(point, 0.25, 0.25, ['·', '·'], species.rgb.into())));
    }
}

pub fn add_projectile(
    figures: &mut Vec<Figure>,
    at: DVec3,
    entity: &Entity,
    projectile: &Projectile,
    viewer: DVec3,
    now: AnimationTime,
) {
    if let Payload::Item(item) = projectile.payload {
        return figures.push(objects::item(at, crate::content::ItemStack::new(item, 1), viewer));
    }
    let Some(attack) = projectile.attack() else { return };
    let (color, size) = (attack.rgb.into(), entity.body.width as f32);
    let ball = |size: f32, glyph| {
        let mut ball = glowing(at - DVec3::Y * f64::from(size) / 2.0, size, size, glyph, color);
        let tail = -entity.body.velocity.normalize_or_zero().as_vec3() * size + Vec3::Y * size / 2.0;
        ball.boxes.push(Cuboid::new(tail - size / 4.0, tail + size / 4.0, Paint::Color(Rgb::WHITE)));
        ball
    };
    match projectile.missile() {
        Some(Missile::Arrow) => figures.push(objects::arrow(at, entity.look)),
        Some(Missile::Fireball | Missile::Breath) => figures.push(ball(size, ['(', ')'])),
        Some(Missile::Bolt | Missile::Flask | Missile::Seeker) => figures.push(ball(size * 1.2, ['o', ' '])),
        None => figures.extend(disc(at, attack.radius).zip(0_u32..).map(|(point, index)| {
            let rise = (now.seconds * 0.8 + f64::from(index) * 0.37).fract();
            let size = 0.55 - 0.4 * rise as f32;
            let mut puff = glowing(point + DVec3::Y * rise * 0.9, size, size, ['▒', '▒'], color);
            let wisp = Vec3::new(0.3, 0.0, 0.0).rotate_y(index as f32)
                + Vec3::Y * (1.0 + WISP_HEIGHT * (rise as f32 * 2.0).fract());
            puff.boxes.push(Cuboid::new(wisp - WISP_SIZE, wisp + WISP_SIZE, Paint::Color(color)));
            puff
        })),
    }
}
