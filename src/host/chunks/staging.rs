//! Staging a dimension's changes: packing them into the store, where the next commit finds them.

use super::{ChunkManager, LoadArea, UNLOAD_MARGIN};
use crate::save::RecordKey;
use crate::sim::{ChunkEntities, Sim};
use crate::space::{CHUNK_WIDTH, ColumnPos};

/// A chunk is near the edge of a view within this many chunks of the view distance.
const EDGE_RINGS: i64 = 2;

impl ChunkManager {
    /// Stages the blocks of at most `limit` changed chunks. Returns whether that was all of them.
    pub fn stage_dirty(&mut self, sim: &mut Sim, limit: usize) -> bool {
        self.dirty.extend(sim.dimensions[self.source.dimension].world.take_edited());
        let batch: Vec<ColumnPos> = self.dirty.iter().copied().take(limit).collect();
        for pos in batch {
            self.stage_blocks(sim, pos);
        }
        self.dirty.is_empty()
    }

    /// Notes the changed chunks that are near the edge of someone's view.
    pub(super) fn find_receding(&mut self, sim: &mut Sim, areas: &[LoadArea]) {
        self.dirty.extend(sim.dimensions[self.source.dimension].world.take_edited());
        let is_near_edge = |&pos: &ColumnPos, area: &LoadArea| {
            let inner = i64::from(area.distance / CHUNK_WIDTH as u32).saturating_sub(EDGE_RINGS).max(0);
            area.contains(pos, UNLOAD_MARGIN) && pos.distance_squared(area.center) >= inner * inner
        };
        self.receding =
            self.dirty.iter().copied().filter(|pos| areas.iter().any(|area| is_near_edge(pos, area))).collect();
    }

    /// Stages every changed chunk, and the entities and scheduled ticks of every column where those may have changed.
    pub fn stage_all(&mut self, sim: &mut Sim) {
        if self.source.external.is_some() {
            return;
        }
        self.stage_dirty(sim, usize::MAX);
        // An item dropped in a chunk that has not arrived must join the entities saved there, not replace them.
        self.load(sim, sim.dimensions[self.source.dimension].unsaved_columns());
        for (pos, chunk_entities) in sim.dimensions[self.source.dimension].take_unsaved() {
            let has_any = chunk_entities != ChunkEntities::default();
            if self.with_stored_entities.remove(&pos) || has_any {
                self.stage_entities(pos, &chunk_entities);
            }
            self.with_stored_entities.extend(has_any.then_some(pos));
        }
    }

    /// Stages a loaded chunk's blocks, if they have changed.
    pub(super) fn stage_blocks(&mut self, sim: &Sim, pos: ColumnPos) {
        let was_dirty = self.dirty.remove(&pos);
        if (was_dirty || sim.dimensions[self.source.dimension].world.is_edited(pos))
            && let Some(column) = sim.dimensions[self.source.dimension].world.column(pos)
        {
            self.source.store.put(RecordKey::Chunk(self.source.dimension, pos), &column.to_column());
            self.source.note_stored(pos);
            if self.fetcher.is_some() {
                self.restaged.insert(pos);
            }
        }
    }

    pub(super) fn stage_entities(&self, pos: ColumnPos, chunk_entities: &ChunkEntities) {
        if self.source.external.is_some() {
            return;
        }
        if *chunk_entities == ChunkEntities::default() {
            self.source.store.remove(RecordKey::ChunkEntities(self.source.dimension, pos));
        } else {
            self.source.store.put(RecordKey::ChunkEntities(self.source.dimension, pos), chunk_entities);
        }
    }
}
