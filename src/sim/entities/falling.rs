//! Sand and gravel on their way down.

use super::Fate;
use crate::content::{State, Tag};
use crate::sim::{BlockContext, Body};
use crate::space::BlockPos;

pub(super) fn tick(blocks: &mut BlockContext, body: &mut Body, state: &'static State) -> Fate {
    body.fall();
    body.advance(blocks.world(), 0.0);
    if !body.on_ground {
        return Fate::Stays;
    }
    // Other blocks may have landed in this one's place.
    let mut pos = BlockPos::containing(body.position);
    while blocks.get(pos).has(Tag::Falls) {
        pos = pos.above();
    }
    if blocks.world().contains(pos) && blocks.get(pos).has(Tag::Replaceable) {
        blocks.set_block(pos, state);
    } else {
        blocks.drop_loot(pos, state);
    }
    Fate::Goes
}
