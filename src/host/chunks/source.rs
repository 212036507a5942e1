//! Where chunks come from: the save if they were ever changed, or else the generator.

use std::sync::Arc;

use super::eras::Eras;
use crate::save::{Key, Store};
use crate::sim::ChunkEntities;
use crate::space::ChunkPos;
use crate::world::Chunk;
use crate::worldgen::Generator;

/// All of a world's land, for any thread. A chunk that is loaded may be newer than it is here. While any clone lives,
/// the world stays open.
#[derive(Clone)]
pub struct Land {
    pub(super) store: Arc<Store>,
    /// With the packs that the world has now.
    pub generator: Arc<Generator>,
    eras: Arc<Eras>,
}

/// A chunk that is ready to be put in the world.
pub(super) struct Arrival {
    pub pos: ChunkPos,
    pub chunk: Box<Chunk>,
    pub chunk_entities: Option<Box<ChunkEntities>>,
}

impl Land {
    pub(in crate::host) fn new(store: Arc<Store>, generator: Generator, eras: Eras) -> Self {
        Self { store, generator: Arc::new(generator), eras: Arc::new(eras) }
    }

    /// Unlit. It counts as seen from now on. It may wait for the disk.
    pub fn chunk(&self, pos: ChunkPos) -> Box<Chunk> {
        let past = self.eras.see(pos, &self.store);
        self.saved(pos).unwrap_or_else(|| past.map_or_else(|| self.generator.chunk(pos), |past| past.chunk(pos)))
    }

    /// `None` if the chunk is as it was generated, or is damaged.
    pub fn saved(&self, pos: ChunkPos) -> Option<Box<Chunk>> {
        self.store.get(&Key::Chunk(pos))
    }

    /// `None` if there are none, or they are damaged.
    pub fn chunk_entities(&self, pos: ChunkPos) -> Option<Box<ChunkEntities>> {
        self.store.get(&Key::ChunkEntities(pos))
    }

    pub(super) fn fetch(&self, pos: ChunkPos) -> Arrival {
        let mut chunk = self.chunk(pos);
        chunk.illuminate(self.store.content());
        Arrival { pos, chunk, chunk_entities: self.chunk_entities(pos) }
    }
}
