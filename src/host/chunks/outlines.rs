//! The outline of any land: the generator's, with what players have changed laid over it.

use std::sync::{MutexGuard, PoisonError};

use glam::{IVec2, ivec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::ChunkSource;
use crate::content::BiomeId;
use crate::exchange::ReadFor;
use crate::space::{BlockPos, CHUNK_WIDTH, ColumnPos};
use crate::world::{OutlineArea, StackOutline, Stacks};
use crate::worldgen::Terrain;

/// A cell of a changed column is judged by at most this many stacks along each side of that column.
const SAMPLES_ALONG: i32 = 8;
/// An area of a void with more stored columns than this is of an imported world, and is only sampled.
const MAX_READ_WHOLE: usize = 32;
/// The most columns along each side of an area that are read when it is sampled.
const SAMPLED_COLUMNS_ALONG: i32 = 4;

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
        if let Some(world) = &self.external {
            return self.sampled(area, |pos, note| {
                if let Some(column) = world.read(self.dimension, pos, ReadFor::Survey) {
                    note(&column);
                }
            });
        }
        let stored = self.stored_in(area);
        if self.generator.terrain() == Terrain::Void && stored.len() > MAX_READ_WHOLE {
            return self.sampled(area, |pos, note| {
                if let Some(column) = self.saved(pos) {
                    note(&column.view());
                }
            });
        }
        let past = self.eras.peek(ColumnPos::of_block(area.corner().x, area.corner().y), &self.store);
        let mut cells = past.map_or_else(|| self.generator.outline(area), |past| past.outline(area));
        let spacing = if area.step() <= 4 { 1 } else { CHUNK_WIDTH / SAMPLES_ALONG };
        let along = || (0..CHUNK_WIDTH).step_by(spacing as usize);
        let mut samples = FxHashMap::<usize, Vec<StackOutline>>::default();
        for pos in stored {
            let Some(column) = self.saved(pos) else { continue };
            let (column, corner) = (column.view(), ivec2(pos.origin().x, pos.origin().z));
            for at in along().flat_map(|z| along().map(move |x| corner + IVec2::new(x, z))) {
                let cell = area.cell_at(at);
                let (stack, land_height) =
                    (BlockPos::new(at.x, 0, at.y).local().stack(), cells[cell].ground.map(|ground| ground.height));
                samples.entry(cell).or_default().push(StackOutline::of(
                    self.store.content(),
                    &column,
                    stack,
                    land_height,
                ));
            }
        }
        for (cell, stacks) in samples {
            cells[cell] = most_telling(stacks, area.step());
        }
        cells
    }

    /// The outline of an area whose land must all be read. Far off, one column stands for a square of columns around it,
    /// so no area takes more than a few reads. `read` shows a column to its second argument, if there is one.
    fn sampled(&self, area: OutlineArea, read: impl Fn(ColumnPos, &mut dyn FnMut(&dyn Stacks))) -> Vec<StackOutline> {
        let content = self.store.content();
        let mut cells = vec![StackOutline::empty(content.biome(BiomeId::default())); OutlineArea::CELLS];
        let square = |side: i32| (0..side * side).map(move |index| ivec2(index % side, index / side));
        let cells_along = (CHUNK_WIDTH / area.step()).max(OutlineArea::SIDE / SAMPLED_COLUMNS_ALONG);
        let spacing = CHUNK_WIDTH / cells_along;
        for first in square(OutlineArea::SIDE / cells_along).map(|group| group * cells_along) {
            let middle = area.corner() + (first + cells_along / 2) * area.step();
            read(ColumnPos::of_block(middle.x, middle.y), &mut |column| {
                for offset in square(cells_along) {
                    let (cell, at) = (first + offset, offset * spacing + spacing / 2);
                    cells[(cell.y * OutlineArea::SIDE + cell.x) as usize] =
                        StackOutline::of(content, column, (at.y * CHUNK_WIDTH + at.x) as usize, None);
                }
            });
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
