//! Whether a player has shut themselves in, with a light.

use rustc_hash::FxHashSet;

use crate::content::Tag;
use crate::space::{BlockPos, Face};
use crate::world::World;

/// A space with more places to stand or hover than this is a cave, or the open air.
const MAX_ROOM: usize = 1024;

/// Whether someone at `feet` is in a closed room that has a light in it. Doors close a room, and a hole that is too
/// low for a monster does not open it.
pub(super) fn is_lit_shelter(world: &World, feet: BlockPos) -> bool {
    if world.light(feet.above()).block() == 0 {
        return false;
    }
    let is_light = |pos| world.get(pos).light > 0 && !world.get(pos).has(Tag::Lava);
    let has_room = |pos: BlockPos| !world.get(pos).is_solid() && !world.get(pos.above()).is_solid();
    let mut reached = FxHashSet::from_iter([feet]);
    let mut frontier = vec![feet];
    let mut is_lit = false;
    while let Some(pos) = frontier.pop() {
        if pos.y > world.heights().top() || reached.len() > MAX_ROOM {
            return false;
        }
        for side in Face::ALL {
            let next = pos.step(side);
            is_lit |= is_light(next) || is_light(next.above());
            if next.y >= world.heights().bottom() && has_room(next) && reached.insert(next) {
                frontier.push(next);
            }
        }
    }
    is_lit
}
