//! Where chunks come from: the save if they were ever changed, or else the generator or the world that is viewed.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use super::eras::Eras;
use super::outlines::StoredColumns;
use crate::exchange::{ExternalColumn, ExternalWorld, ReadFor};
use crate::save::{RecordKey, Store};
use crate::sim::ChunkEntities;
use crate::space::{ColumnPos, DimensionId};
use crate::world::Column;
use crate::worldgen::{Generator, Landmark};

/// Gives any chunk of a dimension, on any thread. A chunk that is loaded may be newer than it is here. While any clone
/// lives, the world stays open.
#[derive(Clone)]
pub struct ChunkSource {
    pub dimension: DimensionId,
    pub(super) store: Arc<Store>,
    /// The generator for the packs that the world has now.
    pub generator: Arc<Generator>,
    pub(super) eras: Arc<Eras>,
    /// The world that is viewed, which takes the place of both the store and the generator.
    pub(super) external: Option<Arc<dyn ExternalWorld>>,
    /// The positions of the columns in the store, once an outline has needed them.
    pub(super) stored: Arc<Mutex<StoredColumns>>,
}

/// A chunk that is ready to be put in the world.
pub(super) struct FetchedColumn {
    pub pos: ColumnPos,
    pub column: Column,
    pub chunk_entities: Option<Box<ChunkEntities>>,
}

impl ChunkSource {
    pub(in crate::host) fn new(
        dimension: DimensionId,
        store: Arc<Store>,
        generator: Generator,
        eras: Eras,
        external: Option<Arc<dyn ExternalWorld>>,
    ) -> Self {
        Self {
            dimension,
            store,
            generator: Arc::new(generator),
            eras: Arc::new(eras),
            external,
            stored: Arc::default(),
        }
    }

    /// Returns the chunk, unlit. It counts as seen from now on. This may wait for the disk.
    pub fn column(&self, pos: ColumnPos) -> Column {
        if let Some(world) = &self.external {
            let read = world.read(self.dimension, pos, ReadFor::Survey);
            return read.unwrap_or_else(|| ExternalColumn::new(pos)).into_column(world.content());
        }
        let past = self.eras.mark_seen(pos, &self.store);
        match (self.saved(pos), past) {
            (Some(saved), _) => saved,
            (None, Some(past)) => past.column(pos),
            (None, None) => self.generator.column(pos),
        }
    }

    /// The structures that stand in the plots of a chunk. This may wait for the disk, unless the chunk has been loaded.
    pub fn landmarks(&self, pos: ColumnPos) -> Vec<Landmark> {
        self.eras.mark_seen(pos, &self.store).map_or(&*self.generator, |past| &past.generator).landmarks(pos)
    }

    /// Returns the saved chunk, or `None` if the chunk is as it was generated or is damaged.
    pub fn saved(&self, pos: ColumnPos) -> Option<Column> {
        self.store.get_column(self.dimension, pos, self.generator.heights())
    }

    /// Returns the chunk's saved entities and scheduled ticks, or `None` if there are none or they are damaged.
    pub fn chunk_entities(&self, pos: ColumnPos) -> Option<Box<ChunkEntities>> {
        self.store.get(&RecordKey::ChunkEntities(self.dimension, pos))
    }

    pub(super) fn fetch(&self, pos: ColumnPos) -> FetchedColumn {
        /// The entities of a viewed world are numbered anew each time that they are read.
        static NEXT_SERIAL: AtomicU64 = AtomicU64::new(0);
        let (mut column, chunk_entities) = match &self.external {
            Some(world) => {
                let mut read =
                    world.read(self.dimension, pos, ReadFor::Showing).unwrap_or_else(|| ExternalColumn::new(pos));
                let entities = read.take_entities(NEXT_SERIAL.fetch_add(ExternalColumn::SERIALS, Ordering::Relaxed));
                (read.into_column(world.content()), Some(Box::new(entities)))
            }
            None => (self.column(pos), self.chunk_entities(pos)),
        };
        column.illuminate(self.store.content());
        FetchedColumn { pos, column, chunk_entities }
    }
}
