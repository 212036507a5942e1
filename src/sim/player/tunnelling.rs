//! What holding the dig key means beyond the block under the crosshair: tunnels, stairs and felling.
//!
//! Aiming at each block in turn is slow by keyboard, so the player shows the way and the game picks the blocks.

use glam::DVec3;

use super::{Intent, Player, REACH};
use crate::content::Tag;
use crate::space::{BlockPos, GridWalk};
use crate::world::World;

/// With the look within this many degrees of level, standing and digging makes a tunnel two blocks high.
const TUNNEL_PITCH: f64 = 12.0;
/// Walking and digging makes stairs with the look between these many degrees up or down, and below that a tunnel.
const STAIR_PITCH: [f64; 2] = [22.0, 70.0];

/// How to go on with a tunnel or stairs in this tick.
pub struct TunnelStep {
    /// This replaces [`Intent::walk`]. It keeps to the middle of the way, and waits while there is a block to dig.
    pub walk: DVec3,
    pub next: Option<BlockPos>,
}

/// Whether the block may be dug without being aimed at: chests and circuits may not.
fn is_ground(world: &World, pos: BlockPos) -> bool {
    let state = world.get(pos);
    let is_plain = state.traits().is_plain_ground && !state.has(Tag::Workbench);
    state.opaque && is_plain && state.block.hardness.is_some()
}

impl Player {
    /// `None` unless the player walks ahead with the dig key held, into something to tunnel through.
    pub(super) fn tunnel_step(&self, world: &World, intent: &Intent) -> Option<TunnelStep> {
        let is_walking_ahead = intent.walk.dot(self.look.forward()) > 0.7 * intent.walk.length();
        if !intent.digging || !is_walking_ahead || self.aim.is_some() || self.flying {
            return None;
        }
        let feet = self.body.feet();
        let side = self.look.compass();
        let ahead = feet.step(side);
        let is_enclosed = (1..=2).any(|up| world.get(ahead.offset(0, up, 0)).opaque);
        let way = match self.look.pitch {
            pitch if pitch.abs() > STAIR_PITCH[1] => return None,
            pitch if pitch < -STAIR_PITCH[0] => vec![ahead.above(), ahead, ahead.below()],
            _ if !is_enclosed => return None,
            pitch if pitch > STAIR_PITCH[0] => vec![feet.offset(0, 2, 0), ahead.offset(0, 2, 0), ahead.above()],
            _ => vec![ahead.above(), ahead],
        };
        // Between two steps there is nothing under the feet, and the next step is not yet known.
        let is_on_step = self.body.on_ground && world.get(feet.below()).is_solid();
        let next = way.into_iter().find(|&pos| is_on_step && is_ground(world, pos));
        let forward = side.normal().as_dvec3();
        let to_middle = (feet.floor_center() - self.body.position) * 3.0;
        let walk = if next.is_some() { to_middle } else { forward + to_middle.reject_from_normalized(forward) };
        Some(TunnelStep { walk: walk.clamp_length_max(intent.walk.length()), next })
    }

    /// The nearest block at the level of the feet that has been left under a tunnel's mouth.
    pub(super) fn tunnel_floor(&self, world: &World) -> Option<BlockPos> {
        if self.aim.is_some() || self.look.pitch.abs() > TUNNEL_PITCH {
            return None;
        }
        let face = self.sight(world).map_or(REACH, |hit| hit.distance);
        let line =
            GridWalk::new(self.eye(), self.look.forward()).take_while(|crossing| crossing.distance < face - 0.01);
        let is_left = |&floor: &BlockPos| is_ground(world, floor) && world.get(floor.offset(0, 2, 0)).is_solid();
        line.skip(1).map(|head| head.pos.below()).find(is_left).filter(|&floor| self.reaches(floor))
    }

    /// The next log of the trunk that the log at `felled` was part of, from the bottom up.
    pub(super) fn rest_of_trunk(&self, world: &World, felled: BlockPos) -> Option<BlockPos> {
        let column = (-2..=4).map(|up| felled.offset(0, up, 0));
        column.filter(|&pos| self.reaches(pos)).find(|&pos| world.get(pos).has(Tag::Log))
    }
}
