//! The loaded chunks, as one endless grid of blocks.

use std::collections::HashMap;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::block_entity::BlockEntity;
use super::chunk::{Chunk, Light};
use super::light::{LightChanges, PendingLight};
use crate::content::{Biome, Content, State, StateId};
use crate::space::{BlockPos, ChunkPos};

/// The loaded chunks. Where no chunk is loaded, and above and below the chunks, there is air that cannot be changed.
pub struct World {
    pub content: &'static Content,
    pub(super) chunks: HashMap<ChunkPos, Box<Chunk>, FxBuildHasher>,
    pub(super) revision: u64,
    pub(super) pending_light: PendingLight,
    edited: FxHashSet<ChunkPos>,
    /// What changes have replaced since [`World::watch`]. `None` while nothing is being recorded.
    replaced: Option<Replaced>,
}

/// The blocks and block entities that changes have replaced, oldest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Replaced {
    pub blocks: Vec<(BlockPos, StateId)>,
    pub block_entities: Vec<(BlockPos, BlockEntity)>,
}

impl World {
    pub fn new(content: &'static Content) -> Self {
        Self {
            content,
            chunks: HashMap::default(),
            revision: 0,
            pending_light: PendingLight::default(),
            edited: FxHashSet::default(),
            replaced: None,
        }
    }

    /// A counter that grows whenever a chunk comes or goes, or a block or its light changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    #[inline]
    pub fn chunk(&self, pos: ChunkPos) -> Option<&Chunk> {
        self.chunks.get(&pos).map(Box::as_ref)
    }

    #[inline]
    pub fn is_loaded(&self, pos: ChunkPos) -> bool {
        self.chunks.contains_key(&pos)
    }

    /// The positions of the loaded chunks, in no particular order.
    pub fn loaded(&self) -> impl ExactSizeIterator<Item = ChunkPos> {
        self.chunks.keys().copied()
    }

    /// Adds a chunk, in place of any that is there. This is cheapest after [`Chunk::illuminate`].
    pub fn insert(&mut self, pos: ChunkPos, chunk: Box<Chunk>) {
        self.revision += 1;
        self.detach(pos);
        self.attach(pos, chunk);
    }

    pub fn remove(&mut self, pos: ChunkPos) -> Option<Box<Chunk>> {
        self.revision += 1;
        self.edited.remove(&pos);
        self.detach(pos)
    }

    #[inline]
    pub fn get(&self, pos: BlockPos) -> &'static State {
        match (self.chunk(pos.chunk()), pos.local()) {
            (Some(chunk), Some(local)) => self.content.state(chunk.get(local)),
            _ => self.content.air(),
        }
    }

    /// The light at `pos`, which is open sky where there is no chunk.
    #[inline]
    pub fn light(&self, pos: BlockPos) -> Light {
        match (self.chunk(pos.chunk()), pos.local()) {
            (Some(chunk), Some(local)) => chunk.light[local.index()],
            _ => Light::OPEN_SKY,
        }
    }

    /// The height of the highest block that is not air.
    pub fn top(&self, x: i32, z: i32) -> Option<i32> {
        let (chunk, column) = self.column(x, z)?;
        chunk.filled()[column].checked_ilog2().map(|y| y as i32)
    }

    pub fn biome(&self, x: i32, z: i32) -> Option<&'static Biome> {
        self.column(x, z).map(|(chunk, column)| self.content.biome(chunk.biomes[column]))
    }

    /// The name of a column's biome, even of a biome that no pack defines.
    pub fn biome_name(&self, x: i32, z: i32) -> Option<&str> {
        self.column(x, z).map(|(chunk, column)| chunk.biome_name(column, self.content))
    }

    fn column(&self, x: i32, z: i32) -> Option<(&Chunk, usize)> {
        let pos = BlockPos::new(x, 0, z);
        Some((self.chunk(pos.chunk())?, pos.local()?.column()))
    }

    /// Changes one block: see [`BlockWriter::set`].
    pub fn set(&mut self, pos: BlockPos, state: &'static State) -> Option<&'static State> {
        self.edit(|edit| edit.set(pos, state))
    }

    /// Changes a block to a state that stops light just as the old state does. If the new state emits a different
    /// light, the light is spread later, in [`Self::catch_up_light`].
    pub fn switch(&mut self, pos: BlockPos, state: &'static State) {
        let old = self.put(pos, state);
        if old.is_some_and(|old| old.light != state.light) {
            self.pending_light.add(pos);
        }
    }

    /// Changes any number of blocks, and brings the light up to date once, afterwards.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut BlockWriter) -> T) -> T {
        let mut edit = BlockWriter { world: self, changes: LightChanges::default() };
        let result = change(&mut edit);
        edit.world.relight(edit.changes);
        result
    }

    /// Like [`BlockWriter::set`], but leaves the light as it is.
    #[inline]
    fn put(&mut self, pos: BlockPos, state: &'static State) -> Option<&'static State> {
        let chunk = self.chunks.get_mut(&pos.chunk())?;
        let local = pos.local()?;
        let old = self.content.state(chunk.get(local));
        if old == state {
            return None;
        }
        chunk.set(local, state);
        let block_entity = if old.block != state.block { chunk.block_entities.remove(&local) } else { None };
        if let Some(replaced) = &mut self.replaced {
            replaced.blocks.push((pos, old.id));
            if let Some(block_entity) = block_entity.or_else(|| chunk.block_entities.get(&local).cloned()) {
                replaced.block_entities.push((pos, block_entity));
            }
        }
        self.revision += 1;
        chunk.revision = self.revision;
        self.edited.insert(pos.chunk());
        Some(old)
    }

    pub fn block_entity(&self, pos: BlockPos) -> Option<&BlockEntity> {
        self.chunk(pos.chunk())?.block_entities.get(&pos.local()?)
    }

    pub fn block_entity_mut(&mut self, pos: BlockPos) -> Option<&mut BlockEntity> {
        let block_entity = self.chunks.get_mut(&pos.chunk())?.block_entities.get_mut(&pos.local()?)?;
        self.edited.insert(pos.chunk());
        Some(block_entity)
    }

    /// Sets or removes a block entity, and returns the block entity that was there.
    pub fn set_block_entity(&mut self, pos: BlockPos, block_entity: Option<BlockEntity>) -> Option<BlockEntity> {
        let block_entities = &mut self.chunks.get_mut(&pos.chunk())?.block_entities;
        let local = pos.local()?;
        let old = match block_entity {
            Some(block_entity) => block_entities.insert(local, block_entity),
            None => Some(block_entities.remove(&local)?),
        };
        self.edited.insert(pos.chunk());
        if let (Some(replaced), Some(old)) = (&mut self.replaced, &old) {
            replaced.block_entities.push((pos, old.clone()));
        }
        old
    }

    /// Notes what every change replaces, until [`Self::take_replaced`].
    pub fn watch(&mut self) {
        self.replaced = Some(Replaced::default());
    }

    pub fn take_replaced(&mut self) -> Replaced {
        self.replaced.take().unwrap_or_default()
    }

    /// Whether a chunk's blocks or block entities have changed since [`World::take_edited`].
    pub fn is_edited(&self, pos: ChunkPos) -> bool {
        self.edited.contains(&pos)
    }

    /// The chunks whose blocks or block entities have changed since the last call, in no particular order.
    pub fn take_edited(&mut self) -> impl Iterator<Item = ChunkPos> + use<> {
        std::mem::take(&mut self.edited).into_iter()
    }
}

/// A run of changes whose light is not yet worked out.
pub struct BlockWriter<'a> {
    world: &'a mut World,
    changes: LightChanges,
}

impl BlockWriter<'_> {
    pub fn get(&self, pos: BlockPos) -> &'static State {
        self.world.get(pos)
    }

    /// Sets a block. Returns the state that was there, or `None` if nothing changed. A block entity is removed with its
    /// block.
    pub fn set(&mut self, pos: BlockPos, state: &'static State) -> Option<&'static State> {
        let old = self.world.put(pos, state)?;
        self.changes.note(pos.chunk(), pos.local()?, old, state);
        Some(old)
    }
}
