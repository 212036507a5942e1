//! Tunnels and stairs, which holding the dig key makes.
//!
//! Aiming at each block in turn is slow by keyboard, so the player shows the way and the game picks the blocks.

use glam::DVec3;

use super::held_digging::is_crop;
use super::{Aim, Intent, Player, REACH};
use crate::content::Tag;
use crate::space::{Aabb, BlockPos, GridWalk};
use crate::world::World;

/// With the look within this many degrees of level, standing and digging makes a tunnel two blocks high.
const TUNNEL_PITCH: f64 = 12.0;
/// Walking and digging makes stairs with the look between these many degrees up or down, and below that a tunnel.
const STAIR_PITCH: [f64; 2] = [22.0, 70.0];
/// A pointer that is more degrees than this to the side means the block under it, and not the way ahead.
const POINTER_SPREAD: f64 = 25.0;

/// How to go on with a tunnel or stairs in this tick.
#[derive(Clone, Copy)]
pub struct TunnelStep {
    /// This replaces [`Intent::walk`]. It keeps to the middle of the way, and waits while there is a block to dig.
    pub walk: DVec3,
    pub next: Option<BlockPos>,
    /// The player stands on a step with nothing left to dig, so whatever holds them up now will not go away.
    pub should_advance: bool,
}

/// Whether the block may be dug without being aimed at: chests, circuits and the soil of crops may not.
fn is_ground(world: &World, pos: BlockPos) -> bool {
    let state = world.get(pos);
    let is_plain = state.traits().is_plain_ground && !state.has(Tag::Workbench) && !is_crop(world, pos.above());
    is_plain && state.collision[..] == [Aabb::UNIT] && state.block.hardness.is_some()
}

impl Player {
    /// `None` unless the player walks ahead with the dig key held, into something to tunnel through.
    pub(super) fn tunnel_step(&self, world: &World, intent: &Intent) -> Option<TunnelStep> {
        let is_walking_ahead = intent.walk.dot(self.look.forward()) > 0.7 * intent.walk.length();
        let aim = self.aim_look();
        let aims_ahead = self.aim.block().is_none() && self.look.yaw_to(aim.yaw).abs() <= POINTER_SPREAD;
        if !intent.digging || !is_walking_ahead || !aims_ahead || self.flying {
            return None;
        }
        if self.harvest.is_some() || self.target(world).is_some_and(|pos| is_crop(world, pos)) {
            return None;
        }
        let feet = self.body.feet();
        let side = self.look.compass();
        let ahead = feet.step(side);
        let overhead = feet.offset(0, 2, 0);
        let is_closed = |pos| world.get(pos).collision[..] == [Aabb::UNIT];
        // A step ahead cannot be climbed under a low ceiling, even with nothing over the step itself.
        let is_enclosed =
            is_closed(ahead.above()) || is_closed(ahead.offset(0, 2, 0)) || (is_closed(ahead) && is_closed(overhead));
        let way = match aim.pitch {
            pitch if pitch.abs() > STAIR_PITCH[1] => return None,
            pitch if pitch < -STAIR_PITCH[0] => vec![ahead.above(), ahead, ahead.below()],
            _ if !is_enclosed => return None,
            pitch if pitch > STAIR_PITCH[0] => vec![overhead, ahead.offset(0, 2, 0), ahead.above()],
            _ => vec![ahead.above(), ahead],
        };
        // Between two steps there is nothing under the feet, and the next step is not yet known.
        let is_on_step = self.body.on_ground && world.get(feet.below()).is_solid();
        let next = way.into_iter().find(|&pos| is_on_step && is_ground(world, pos));
        let forward = side.normal().as_dvec3();
        let to_middle = (feet.floor_center() - self.body.position) * 3.0;
        let walk = if next.is_some() { to_middle } else { forward + to_middle.reject_from_normalized(forward) };
        let walk = walk.clamp_length_max(intent.walk.length());
        Some(TunnelStep { walk, next, should_advance: is_on_step && next.is_none() && walk.length() > 0.5 })
    }

    /// The nearest block at the level of the feet that has been left under a tunnel's mouth.
    pub(super) fn tunnel_floor(&self, world: &World) -> Option<BlockPos> {
        if self.aim != Aim::Crosshair || self.look.pitch.abs() > TUNNEL_PITCH {
            return None;
        }
        let face = self.sight(world).map_or(REACH, |hit| hit.distance.min(REACH));
        let line =
            GridWalk::new(self.eye(), self.look.forward()).take_while(|crossing| crossing.distance < face - 0.01);
        let is_left = |&floor: &BlockPos| is_ground(world, floor) && world.get(floor.offset(0, 2, 0)).is_solid();
        line.skip(1).map(|head| head.pos.below()).find(is_left).filter(|&floor| self.reaches(floor))
    }
}
