//! Sand and gravel on their way down.

use super::Fate;
use crate::content::{State, Tag};
use crate::sim::{Body, Sim};
use crate::space::BlockPos;

impl Sim {
    pub(super) fn tick_falling(&mut self, body: &mut Body, state: &'static State) -> Fate {
        body.fall();
        body.advance(&self.dimension.world, 0.0);
        if !body.on_ground {
            return Fate::Stays;
        }
        // Others may have landed in its place.
        let mut pos = BlockPos::containing(body.position);
        while self.dimension.world.get(pos).has(Tag::Falls) {
            pos = pos.above();
        }
        if pos.local().is_some() && self.dimension.world.get(pos).has(Tag::Replaceable) {
            self.set_block(pos, state);
        } else {
            self.drop_loot(pos, state);
        }
        Fate::Goes
    }
}
