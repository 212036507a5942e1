//! Light that follows a change a little later, so that flashing lamps and busy pistons cannot stall a tick.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::LightChanges;
use super::flood::LightFlood;
use super::levels::{Channel, Light};
use crate::space::{BlockPos, ColumnPos, Face};
use crate::world::World;

/// The blocks whose change of shape is followed in one flood.
const BATCH: usize = 16;

/// The blocks that have changed in a way that light has yet to follow, oldest first.
#[derive(Default)]
pub(in crate::world) struct PendingLight {
    order: VecDeque<BlockPos>,
    /// For a block that now stops light differently, the light that it had then. `None` if it only emits differently.
    waiting: FxHashMap<BlockPos, Option<Light>>,
    /// See [`World::hold_light_at_borders`].
    pub(super) holds_borders: bool,
    /// The columns whose borders light has yet to cross.
    pub(super) closed_columns: Vec<ColumnPos>,
}

impl PendingLight {
    pub fn add(&mut self, pos: BlockPos, light_at_reshaping: Option<Light>) {
        let known = self.waiting.entry(pos).or_insert_with(|| {
            self.order.push_back(pos);
            None
        });
        *known = known.or(light_at_reshaping);
    }

    fn pop(&mut self) -> Option<(BlockPos, Option<Light>)> {
        self.waiting.remove_entry(&self.order.pop_front()?)
    }
}

impl World {
    /// Brings light up to date with the blocks that were [switched](World::switch), and stops once `max_visits` blocks
    /// have been visited. Returns how many were, which may be more, since each flood is finished.
    pub fn catch_up_light(&mut self, max_visits: usize) -> usize {
        let mut visited = 0;
        let mut reshaped = Vec::new();
        while visited < max_visits
            && let Some((pos, light_at_reshaping)) = self.pending_light.pop()
        {
            match light_at_reshaping {
                None => visited += 1 + self.follow_emission(pos),
                Some(light) => reshaped.extend(self.blocks_in_doubt(pos, light)),
            }
            if reshaped.len() >= BATCH {
                visited += self.follow_shapes(&mut reshaped);
            }
        }
        visited + self.follow_shapes(&mut reshaped)
    }

    /// Brings all light up to date. After many changes this is far faster than [`Self::catch_up_light`].
    pub fn finish_light(&mut self) {
        let mut changes = LightChanges::default();
        while let Some((pos, light_at_reshaping)) = self.pending_light.pop() {
            for pos in self.blocks_in_doubt(pos, light_at_reshaping.unwrap_or_else(|| self.light(pos))) {
                changes.add(pos);
            }
        }
        self.revision += 1;
        self.relight(changes);
    }

    /// While this holds, no light crosses the borders of a column that is loaded or is lit anew. In an edit of many
    /// columns, most of that light would be taken back as the next is written: under a roof, down to the ground.
    pub fn hold_light_at_borders(&mut self, holds: bool) {
        self.pending_light.holds_borders = holds;
    }

    /// Lets the light that was held cross the borders of up to `count` columns. Returns whether that was all.
    pub fn release_light_at_borders(&mut self, count: usize) -> bool {
        let closed = &mut self.pending_light.closed_columns;
        closed.dedup();
        for pos in closed.split_off(closed.len().saturating_sub(count)) {
            self.revision += 1;
            self.open_borders(pos);
        }
        self.pending_light.closed_columns.is_empty()
    }

    /// A block, and its neighbours too if its light has changed meanwhile: they may still have light that came through
    /// a side which is now sealed, and their levels no longer show that.
    fn blocks_in_doubt(&self, pos: BlockPos, light_then: Light) -> impl Iterator<Item = BlockPos> + use<> {
        let sides = if self.light(pos) == light_then { &[][..] } else { &Face::ALL };
        sides.iter().map(move |&side| pos.step(side)).chain([pos])
    }

    /// Returns the number of blocks visited, as does [`Self::follow_shapes`].
    fn follow_emission(&mut self, pos: BlockPos) -> usize {
        let mut visited = 0;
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
        visited
    }

    fn follow_shapes(&mut self, reshaped: &mut Vec<BlockPos>) -> usize {
        if reshaped.is_empty() {
            return 0;
        }
        self.revision += 1;
        let mut visited = 0;
        for channel in Channel::ALL {
            let mut flood = LightFlood::new(self, channel);
            for &pos in reshaped.iter() {
                flood.remove_light(pos);
            }
            visited += flood.settle();
        }
        reshaped.clear();
        visited
    }
}
