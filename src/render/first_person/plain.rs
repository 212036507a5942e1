//! Following each ray on its own, one block at a time: the slow and obvious reference that tests compare `sweep` with.

use glam::IVec3;

use super::ray_set::Members;
use super::rays::Rays;
use super::shapes::meet;
use super::stage::local;
use crate::space::{Face, GridWalk, WORLD_HEIGHT};

#[inline(never)]
pub fn follow(rays: &mut Rays) {
    let stage = rays.stage;
    for ray in Members(rays.dry | rays.wet) {
        for crossing in GridWalk::new(stage.eye.as_dvec3(), rays.direction(ray).as_dvec3()) {
            let cell = IVec3::from(crossing.pos);
            let distance = crossing.distance as f32;
            let has_left = if rays.slopes[ray] < 0.0 { cell.y < 0 } else { cell.y >= WORLD_HEIGHT };
            let is_too_far = distance >= stage.lens.camera.distance && crossing.face.is_some_and(Face::is_horizontal);
            if has_left || is_too_far || !rays.is_going(ray) {
                break;
            }
            if !(0..WORLD_HEIGHT).contains(&cell.y) {
                continue;
            }
            let Some(chunk) = stage.window.chunk(cell.x, cell.z) else { continue };
            let state = stage.world.content.state(chunk.get(local(cell)));
            let is_in_the_way = if rays.is_wet(ray) { !state.is_water() } else { !state.is_air() };
            if is_in_the_way {
                meet(rays, ray, chunk, cell.as_i16vec3(), crossing.face, distance);
            }
        }
    }
}
