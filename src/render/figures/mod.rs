//! How everything that moves looks. What is at rest comes out the same in every frame, and so is not drawn again.

mod dangers;
mod effects;
mod gear;
mod kept;
mod machines;
mod mob;
mod objects;
mod player;

use glam::Vec3;

pub(super) use self::effects::particle_figure;
pub use self::gear::gear_figures;
pub use self::player::carried_light;
use super::{Cuboid, Figure, Paint};
use crate::screen::Rgb;
use crate::sim::{Body, EntityKind, PlayerId, Sim};
use crate::space::Look;
use crate::timing::TICKS_PER_SECOND;

/// How far entities are shown, in blocks. Further off, a mob is less than a pixel in most windows.
const SIGHT: f64 = 72.0;
/// The same for a dropped item.
const ITEM_SIGHT: f64 = 40.0;
/// Only this many entities are shown, the nearest.
const MAX_ENTITIES: usize = 256;
/// The flash of someone who has just been hurt.
const HURT: (Rgb, f32) = (Rgb::new(255, 40, 30), 0.55);

/// The moment that a frame shows.
#[derive(Clone, Copy)]
struct AnimationTime {
    /// From a tick ago (0) to now (1).
    fraction: f64,
    seconds: f64,
}

impl AnimationTime {
    /// Goes from -1 to 1 and back this many times a second.
    fn wave(self, rate: f64) -> f32 {
        (self.seconds * rate * std::f64::consts::TAU).sin() as f32
    }

    /// The angle of a leg in radians, which is 0 for a body that has not moved.
    fn stride(self, body: &Body) -> f32 {
        let speed = (body.position - body.previous).with_y(0.0).length() as f32 * TICKS_PER_SECOND as f32;
        (speed * 0.5).min(0.75) * self.wave(1.6)
    }
}

/// Everyone and everything that `viewer` may see, but for the viewer, between a tick ago (0) and now (1).
pub fn figures(sim: &Sim, viewer: PlayerId, fraction: f64) -> Vec<Figure> {
    let now = AnimationTime { fraction, seconds: (sim.ticks as f64 + fraction) / f64::from(TICKS_PER_SECOND) };
    let (own, dimension, content) = (sim.player(viewer), sim.dimension_of(viewer), sim.content());
    // From above, a later figure covers an earlier one.
    let (mut figures, mut underneath) = (Vec::new(), Vec::new());
    for (id, entity) in dimension.entities.nearest(own.body.position, MAX_ENTITIES, ITEM_SIGHT, SIGHT) {
        let at = entity.body.position_at(fraction);
        // Its own age is its clock, so that it stands still where nothing happens, and no two keep step.
        let seconds = f64::from(entity.age) / f64::from(TICKS_PER_SECOND) + (id.0 % 64) as f64 * 0.37;
        let own_time = AnimationTime { fraction, seconds };
        figures.push(match entity.kind {
            EntityKind::Item { stack, .. } => objects::item(at, stack, own.body.position),
            EntityKind::FallingBlock(state) => Figure::block(at, state, 1.0),
            EntityKind::Tnt { state, fuse } => objects::tnt(at, state, fuse),
            EntityKind::Arrow { .. } => objects::arrow(at, entity.look),
            EntityKind::Boat(item) => objects::boat(at, entity.look, item),
            EntityKind::Cart(ref cart) => machines::cart(at, entity.look, cart.item),
            EntityKind::Kept(ref entity) => kept::figure(at, entity, content),
            EntityKind::Mob(ref mob) => {
                let figure = mob::figure(at, &entity.body, entity.look, mob, own_time, content);
                dangers::add_beams(&mut underneath, dimension, at, mob, own_time);
                dangers::add_marks(&mut underneath, at, mob);
                dangers::add_bulk(&mut underneath, &figure, entity.body.width);
                figure
            }
            EntityKind::Projectile(ref projectile) => {
                dangers::add_projectile(&mut underneath, at, entity, projectile, own.body.position, own_time);
                continue;
            }
            EntityKind::Village(_) => continue,
        });
    }
    figures.splice(0..0, underneath);
    for rider in sim.players.values().filter(|player| player.dimension == own.dimension) {
        let (at, look) = (rider.body.position_at(fraction), Look::new(rider.viewpoint(fraction).1.yaw, 0.0));
        figures.extend(rider.mount.iter().map(|mount| mob::figure(at, &rider.body, look, mount, now, content)));
    }
    let others = sim
        .players
        .iter()
        .filter(|&(&id, player)| id != viewer && player.dimension == own.dimension && player.is_present());

    figures.extend(others.map(|(_, player)| player::figure(player, &dimension.world, now)));
    let carts = sim.players.values().filter(|player| player.dimension == own.dimension && player.is_in_cart());
    figures.extend(carts.filter_map(|rider| {
        let heading = rider.heading_on_rails(&dimension.world).unwrap_or(Look::new(rider.look.yaw, 0.0));
        Some(machines::cart(rider.body.position_at(fraction), heading, rider.vehicle?))
    }));
    figures.extend(machines::moving_blocks(dimension, own.body.position, SIGHT, sim.ticks as f64 + fraction));
    figures.extend(own.vehicle.filter(|_| !own.is_in_cart()).map(|item| {
        let (_, look) = own.viewpoint(fraction);
        objects::boat(own.body.position_at(fraction), look, item)
    }));
    figures
}

/// A box of one colour, between two corners that are given in sixteenths of a block.
fn plain([x1, y1, z1, x2, y2, z2]: [f32; 6], color: Rgb) -> Cuboid {
    Cuboid::new(Vec3::new(x1, y1, z1) / 16.0, Vec3::new(x2, y2, z2) / 16.0, Paint::Color(color))
}
