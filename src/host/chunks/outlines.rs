//! The outline of any land: the generator's, with what players have changed laid over it.

use std::sync::{MutexGuard, PoisonError};

use glam::{IVec2, ivec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::ChunkSource;
use crate::space::{CHUNK_WIDTH, ColumnPos};
use crate::world::{OutlineArea, StackOutline};

/// A cell of a changed column is judged by at most this many stacks along each side of that column.
const SAMPLES_ALONG: i32 = 8;

/// The positions of the columns in the store.
#[derive(Default)]
pub(super) struct StoredColumns {
    positions: FxHashSet<ColumnPos>,
    /// Whether `positions` has those from before the world was opened.
    is_complete: bool,
}

impl ChunkSource {
    /// The outline of each cell of an area, row by row. It shows changes once they are staged, and leaves the land
    /// unseen. This may wait for the disk.
    pub fn outline(&self, area: OutlineArea) -> Vec<StackOutline> {
        let past = self.eras.peek(ColumnPos::of_block(area.corner().x, area.corner().y), &self.store);
        let mut cells = past.map_or_else(|| self.generator.outline(area), |past| past.outline(area));
        let spacing = if area.step() <= 4 { 1 } else { CHUNK_WIDTH / SAMPLES_ALONG };
        let along = || (0..CHUNK_WIDTH).step_by(spacing as usize);
        let mut samples = FxHashMap::<usize, Vec<StackOutline>>::default();
        for pos in self.stored_in(area) {
            let Some(column) = self.saved(pos) else { continue };
            let (column, corner) = (column.view(), ivec2(pos.origin().x, pos.origin().z));
            for at in along().flat_map(|z| along().map(move |x| corner + IVec2::new(x, z))) {
                let cell = area.cell_at(at);
                let land_height = cells[cell].ground.map_or(i32::MIN, |ground| ground.height);
                samples.entry(cell).or_default().push(StackOutline::of(self.store.content(), &column, at, land_height));
            }
        }
        for (cell, stacks) in samples {
            cells[cell] = most_telling(stacks, area.step());
        }
        cells
    }

    pub(super) fn note_stored(&self, pos: ColumnPos) {
        self.stored().positions.insert(pos);
    }

    fn stored_in(&self, area: OutlineArea) -> Vec<ColumnPos> {
        if !self.stored().is_complete {
            // The mutex is free while the store is read, so that the game's loop is not kept waiting.
            let mut positions = self.store.stored_columns(self.dimension);
            let mut stored = self.stored();
            positions.extend(stored.positions.drain());
            *stored = StoredColumns { positions, is_complete: true };
        }
        let stored = self.stored();
        area.region().columns().filter(|pos| stored.positions.contains(pos)).collect()
    }

    fn stored(&self) -> MutexGuard<'_, StoredColumns> {
        self.stored.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The stack that stands for a cell `step` blocks wide: the one of middle height, unless a tower or a wall stands out
/// from it by more than the cell is wide. `stacks` must not be empty.
fn most_telling(mut stacks: Vec<StackOutline>, step: i32) -> StackOutline {
    stacks.sort_by_key(StackOutline::top);
    let (middle, highest) = (stacks[stacks.len() / 2], stacks[stacks.len() - 1]);
    let chosen = if highest.top() > middle.top().map(|top| top + step) { highest } else { middle };
    StackOutline { light: stacks.iter().fold(0, |light, stack| stack.light.max(light)), ..chosen }
}
