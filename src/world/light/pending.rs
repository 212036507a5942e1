//! Light that follows its source a little later, so that many flashing lamps cannot stall a tick.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::flood::LightFlood;
use super::levels::Channel;
use crate::space::BlockPos;
use crate::world::World;

/// The blocks whose own light has changed and has not been spread, oldest first.
#[derive(Default)]
pub(in crate::world) struct PendingLight {
    order: VecDeque<BlockPos>,
    waiting: FxHashSet<BlockPos>,
}

impl PendingLight {
    pub fn add(&mut self, pos: BlockPos) {
        if self.waiting.insert(pos) {
            self.order.push_back(pos);
        }
    }
}

impl World {
    /// Spreads the light of blocks that were [switched](World::switch), and stops once `max_visits` blocks have been
    /// visited.
    pub fn catch_up_light(&mut self, max_visits: usize) {
        let mut visited = 0;
        while visited < max_visits
            && let Some(pos) = self.pending_light.order.pop_front()
        {
            self.pending_light.waiting.remove(&pos);
            visited += 1;
            for channel in Channel::COLORS {
                let own = channel.emitted_by(self.get(pos));
                let shown = channel.of(self.light(pos));
                if own == shown {
                    continue;
                }
                self.revision += 1;
                let mut flood = LightFlood::new(self, channel);
                if own > shown {
                    flood.add_source(pos, own)
                } else {
                    flood.remove_light(pos)
                }
                visited += flood.settle();
            }
        }
    }
}
