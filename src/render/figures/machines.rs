//! Blocks that pistons are moving, and minecarts.

use glam::{Affine3A, DVec3, Quat, Vec3};

use super::plain;
use crate::content::property::EXTENDED;
use crate::content::{Item, State};
use crate::render::{Cuboid, Figure};
use crate::screen::Rgb;
use crate::sim::{Dimension, GAME_TICK, sliding_state};
use crate::space::{BlockPos, Look};
use crate::world::{BlockEntity, MovingBlock};

pub const IRON: Rgb = Rgb::new(136, 140, 150);
pub const DARK_IRON: Rgb = Rgb::new(64, 66, 76);
/// Only the nearest moving blocks are shown.
const MAX_MOVING: usize = 256;

/// The moving blocks within `sight` of `viewer`, at the world's tick count `now`.
pub fn moving_blocks(dimension: &Dimension, viewer: DVec3, sight: f64, now: f64) -> Vec<Figure> {
    let distance = |pos: BlockPos| pos.center().distance(viewer);
    let busy = dimension.schedule.busy_block_entities().filter(|&pos| distance(pos) < sight);
    let mut moving: Vec<(BlockPos, MovingBlock)> = busy
        .filter_map(|pos| match dimension.world.block_entity(pos)? {
            &BlockEntity::Moving(block) => Some((pos, block)),
            _ => None,
        })
        .collect();
    if moving.len() > MAX_MOVING {
        moving.select_nth_unstable_by(MAX_MOVING, |a, b| distance(a.0).total_cmp(&distance(b.0)));
        moving.truncate(MAX_MOVING);
    }
    // A block slides through its latest step until the next game tick.
    let share_of_step = ((now - dimension.game_tick_began() as f64) / f64::from(GAME_TICK)).clamp(0.0, 1.0);
    let mut figures = Vec::new();
    for (pos, block) in moving {
        let Some(facing) = dimension.world.get(pos).facing() else { continue };
        let way = if block.is_extending { facing } else { facing.opposite() }.normal().as_dvec3();
        let come = (f64::from(block.steps) - 1.0 + share_of_step).max(0.0) / f64::from(MovingBlock::STEPS);
        figures.push(block_in(pos, sliding_state(block), way * (come - 1.0)));
        if block.is_source && !block.is_extending {
            figures.push(block_in(pos, block.state.with(EXTENDED, true), DVec3::ZERO));
        }
    }
    figures
}

/// A block that is `offset` from `pos`. The figure's own position stays in that space, whose light it takes.
fn block_in(pos: BlockPos, state: &State, offset: DVec3) -> Figure {
    let mut figure = Figure::block(pos.floor_center(), state, 0.998);
    for cuboid in &mut figure.boxes {
        *cuboid = cuboid.transformed(Affine3A::from_translation(offset.as_vec3()));
    }
    figure
}

/// A minecart that heads the way of `look`, with its chest or its hopper.
pub fn cart(at: DVec3, look: Look, item: &Item) -> Figure {
    let mut boxes = cart_body();
    let place = Affine3A::from_translation(Vec3::new(-0.375, 0.25, -0.375)) * Affine3A::from_scale(Vec3::splat(0.75));
    let cargo = item.cargo.into_iter().flat_map(|cargo| Cuboid::of_block(cargo.default_state()));
    boxes.extend(cargo.map(|cuboid| cuboid.transformed(place)));
    let tilt = Quat::from_rotation_x(look.pitch.to_radians() as f32);
    let boxes = boxes.into_iter().map(|cuboid| cuboid.turned(Vec3::ZERO, tilt)).collect();
    let color = item.cargo.map_or(IRON, |cargo| cargo.default_state().color.rgb.into());
    Figure { yaw: look.yaw as f32, ..Figure::new(at, boxes, item.glyph, color) }
}

pub fn cart_body() -> Vec<Cuboid> {
    vec![
        plain([-6.0, 1.0, -8.0, 6.0, 4.0, 8.0], DARK_IRON),
        plain([-7.5, 3.0, -9.0, -6.0, 11.0, 9.0], IRON),
        plain([6.0, 3.0, -9.0, 7.5, 11.0, 9.0], IRON),
        plain([-6.0, 3.0, -9.0, 6.0, 11.0, -7.5], IRON),
        plain([-6.0, 3.0, 7.5, 6.0, 11.0, 9.0], IRON),
    ]
}
