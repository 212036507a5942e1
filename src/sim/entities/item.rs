//! Items that lie in the world.

use super::{Fate, tumble};
use crate::sim::{Body, TICKS_PER_SECOND};
use crate::space::BlockPos;
use crate::world::World;

/// The ticks until an item that is not persistent despawns.
pub(super) const LIFETIME: u32 = 5 * 60 * TICKS_PER_SECOND;

pub(super) fn tick(world: &World, body: &mut Body, age: u32, persistent: bool) -> Fate {
    let inside = BlockPos::containing(body.center());
    if world.get(inside).opaque {
        body.position.y = f64::from(inside.y + 1);
    }
    tumble(body, world);
    if persistent || age < LIFETIME && !body.is_in_void(world) { Fate::Stays } else { Fate::Goes }
}
