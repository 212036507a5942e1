//! Following each ray on its own, one block at a time: the slow and obvious reference that tests compare `sweep` with.
//! It also draws the view from inside rock, where `sweep` could skip nothing.

use glam::IVec3;

use super::context::local;
use super::intersect::intersect;
use super::ray_set::SetBits;
use super::rays::Rays;
use crate::space::{Face, GridWalk};

#[inline(never)]
pub fn follow(rays: &mut Rays) {
    let context = rays.context;
    let heights = context.world.heights();
    for ray in SetBits(rays.dry | rays.wet) {
        let mut is_in_rock = context.projection.camera.sees_through_rock;
        for crossing in GridWalk::new(context.eye.as_dvec3(), rays.direction(ray).as_dvec3()) {
            let cell = IVec3::from(crossing.pos);
            let distance = crossing.distance as f32;
            let has_left = if rays.slopes[ray] < 0.0 { cell.y < heights.bottom() } else { cell.y > heights.top() };
            let is_too_far = distance >= context.handover && crossing.face.is_some_and(Face::is_horizontal);
            if has_left || is_too_far || !rays.is_going(ray) {
                break;
            }
            if !heights.contains(cell.y) {
                continue;
            }
            let Some(chunk) = context.visible.chunk(cell) else { continue };
            let state = context.world.content.state(chunk.get(local(cell)));
            let is_in_the_way = if rays.is_wet(ray) { !state.is_water() } else { !state.is_air() };
            // The lowest layer is always drawn, or the sky would show under the world.
            is_in_rock &= state.opaque && cell.y > heights.bottom();
            if is_in_the_way && !is_in_rock {
                intersect(rays, ray, chunk, cell.as_i16vec3(), crossing.face, distance);
            }
        }
    }
}
