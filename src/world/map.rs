//! The loaded chunks, as one endless grid of blocks.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::biome_map::BiomeMap;
use super::block_entity::BlockEntity;
use super::change_log::ChangeLog;
use super::chunk::Chunk;
use super::column::{Column, ColumnRef};
use super::light::{Light, LightChanges, PendingLight, stops_light_alike};
use super::replaced::Replaced;
use crate::content::{Biome, Content, State, StateId};
use crate::space::{BlockPos, ChunkPos, ColumnPos, DimensionId, Heights};

/// The loaded chunks. They come and go a whole column at a time. Where no column is loaded, and above and below the
/// world's heights, there is air that cannot be changed.
pub struct World {
    pub content: &'static Content,
    pub dimension: DimensionId,
    heights: Heights,
    /// A chunk that a loaded column lacks is air under open sky. It is added when its blocks or light may change.
    chunks: HashMap<ChunkPos, Box<Chunk>, FxBuildHasher>,
    columns: FxHashMap<ColumnPos, LoadedColumn>,
    pub(super) revision: u64,
    pub(super) pending_light: PendingLight,
    edited: FxHashSet<ColumnPos>,
    changes: ChangeLog,
    /// What changes have replaced since [`World::watch`]. `None` while nothing is being recorded.
    replaced: Option<Replaced>,
}

/// What a loaded column has besides its chunks.
struct LoadedColumn {
    biomes: Box<BiomeMap>,
    /// The world's revision when the column arrived.
    arrival: u64,
}

impl World {
    /// An overworld with nothing loaded.
    pub fn new(content: &'static Content, heights: Heights) -> Self {
        Self::of_dimension(content, DimensionId::Overworld, heights)
    }

    pub fn of_dimension(content: &'static Content, dimension: DimensionId, heights: Heights) -> Self {
        Self {
            content,
            dimension,
            heights,
            chunks: HashMap::default(),
            columns: FxHashMap::default(),
            revision: 0,
            pending_light: PendingLight::default(),
            edited: FxHashSet::default(),
            changes: ChangeLog::default(),
            replaced: None,
        }
    }

    #[inline]
    pub fn heights(&self) -> Heights {
        self.heights
    }

    /// A counter that grows whenever a column comes or goes, or a block or its light changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// `None` also for a chunk of air that a loaded column lacks.
    #[inline]
    pub fn chunk(&self, pos: ChunkPos) -> Option<&Chunk> {
        self.chunks.get(&pos).map(Box::as_ref)
    }

    /// The chunk at `pos`, or [`Chunk::air`] if its column lacks it. `None` where nothing can be changed.
    pub fn loaded_chunk(&self, pos: ChunkPos) -> Option<&Chunk> {
        self.chunk(pos).or_else(|| self.contains(pos.origin()).then(Chunk::air))
    }

    /// The chunk at `pos`, which is added if its column lacks it. `None` where nothing can be changed.
    #[inline]
    pub(super) fn chunk_mut(&mut self, pos: ChunkPos) -> Option<&mut Chunk> {
        match self.chunks.entry(pos) {
            Entry::Occupied(entry) => Some(entry.into_mut()),
            Entry::Vacant(entry) => {
                let is_inside = self.heights.chunks().contains(&pos.y) && self.columns.contains_key(&pos.column);
                is_inside.then(|| entry.insert(Chunk::empty()).as_mut())
            }
        }
    }

    pub fn column(&self, pos: ColumnPos) -> Option<ColumnRef<'_>> {
        let LoadedColumn { biomes, arrival } = self.columns.get(&pos)?;
        Some(ColumnRef::new(self.heights, biomes, *arrival, |y| self.chunk(pos.chunk(y))))
    }

    #[inline]
    pub fn is_loaded(&self, pos: ColumnPos) -> bool {
        self.columns.contains_key(&pos)
    }

    /// Whether the block at `pos` can be changed: its column is loaded, and it is within the world's heights.
    #[inline]
    pub fn contains(&self, pos: BlockPos) -> bool {
        self.heights.contains(pos.y) && self.is_loaded(pos.column())
    }

    /// The positions of the loaded columns, in no particular order.
    pub fn loaded(&self) -> impl ExactSizeIterator<Item = ColumnPos> {
        self.columns.keys().copied()
    }

    /// Adds a column of the world's heights, in place of any that is there. This is cheapest after
    /// [`Column::illuminate`].
    pub fn insert(&mut self, pos: ColumnPos, column: Column) {
        assert_eq!(column.heights(), self.heights);
        self.revision += 1;
        self.detach(pos);
        self.attach(pos, column);
    }

    pub fn remove(&mut self, pos: ColumnPos) -> Option<Column> {
        self.revision += 1;
        self.edited.remove(&pos);
        self.detach(pos)
    }

    /// Adds a column where there is none, and leaves all light as it is.
    pub(super) fn put_column(&mut self, pos: ColumnPos, column: Column) {
        let (biomes, chunks) = column.into_parts();
        self.columns.insert(pos, LoadedColumn { biomes, arrival: self.revision });
        self.chunks.extend(chunks.map(|(y, chunk)| (pos.chunk(y), chunk)));
    }

    /// Takes out a column, and leaves all light as it is.
    pub(super) fn take_column(&mut self, pos: ColumnPos) -> Option<Column> {
        let mut column = Column::new(self.heights, self.columns.remove(&pos)?.biomes);
        for y in self.heights.chunks() {
            if let Some(chunk) = self.chunks.remove(&pos.chunk(y)) {
                column.set_chunk(y, chunk);
            }
        }
        Some(column)
    }

    #[inline]
    pub fn get(&self, pos: BlockPos) -> &'static State {
        self.content.state(self.chunk(pos.chunk()).map_or(StateId::AIR, |chunk| chunk.get(pos.local())))
    }

    /// The fluid at `pos`: the block itself, or the source of water that it holds.
    #[inline]
    pub fn fluid(&self, pos: BlockPos) -> Option<&'static State> {
        let state = self.get(pos);
        let fluid = if state.is_waterlogged { self.content.water() } else { state };
        fluid.is_fluid().then_some(fluid)
    }

    /// The light at `pos`, which is open sky where there is no chunk.
    #[inline]
    pub fn light(&self, pos: BlockPos) -> Light {
        self.chunk(pos.chunk()).map_or(Light::OPEN_SKY, |chunk| chunk.light(pos.local()))
    }

    /// The height of the highest block that is not air.
    pub fn top(&self, x: i32, z: i32) -> Option<i32> {
        let pos = BlockPos::new(x, 0, z);
        self.column(pos.column())?.top(pos.local().stack())
    }

    pub fn biome(&self, x: i32, z: i32) -> Option<&'static Biome> {
        self.biome_map(x, z).map(|(biomes, stack)| self.content.biome(biomes.ids[stack]))
    }

    /// The name of the biome at a place, even of a biome that no pack defines.
    pub fn biome_name(&self, x: i32, z: i32) -> Option<&str> {
        self.biome_map(x, z).map(|(biomes, stack)| biomes.name(stack, self.content))
    }

    fn biome_map(&self, x: i32, z: i32) -> Option<(&BiomeMap, usize)> {
        let pos = BlockPos::new(x, 0, z);
        Some((&self.columns.get(&pos.column())?.biomes, pos.local().stack()))
    }

    /// Changes one block: see [`BlockWriter::set`].
    pub fn set(&mut self, pos: BlockPos, state: &'static State) -> Option<&'static State> {
        self.edit(|edit| edit.set(pos, state))
    }

    /// Like [`Self::set`], but the light follows later, in [`Self::catch_up_light`].
    #[inline]
    pub fn switch(&mut self, pos: BlockPos, state: &'static State) -> Option<&'static State> {
        let old = self.put(pos, state)?;
        if !stops_light_alike(old, state) {
            self.pending_light.add(pos, Some(self.light(pos)));
        } else if old.light_colors != state.light_colors {
            self.pending_light.add(pos, None);
        }
        Some(old)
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
        let (local, revision, is_watched) = (pos.local(), self.revision + 1, self.replaced.is_some());
        let content = self.content;
        let chunk = match self.chunks.get_mut(&pos.chunk()) {
            Some(chunk) => chunk,
            None if state.id == StateId::AIR => return None,
            None => self.chunk_mut(pos.chunk())?,
        };
        let old = content.state(chunk.get(local));
        if old == state {
            return None;
        }
        chunk.set(local, state);
        chunk.revision = revision;
        let block_entity = if old.block != state.block {
            chunk.block_entities.remove(&local)
        } else {
            chunk.block_entities.get(&local).filter(|_| is_watched).cloned()
        };
        if let Some(replaced) = &mut self.replaced {
            replaced.blocks.push((pos, old.id));
            replaced.block_entities.extend(block_entity.map(|block_entity| (pos, block_entity)));
        }
        self.revision = revision;
        self.changes.note(pos, old.id);
        self.edited.insert(pos.column());
        Some(old)
    }

    pub fn block_entity(&self, pos: BlockPos) -> Option<&BlockEntity> {
        self.chunk(pos.chunk())?.block_entities.get(&pos.local())
    }

    pub fn block_entity_mut(&mut self, pos: BlockPos) -> Option<&mut BlockEntity> {
        let block_entity = self.chunks.get_mut(&pos.chunk())?.block_entities.get_mut(&pos.local())?;
        self.edited.insert(pos.column());
        Some(block_entity)
    }

    /// Sets or removes a block entity, and returns the block entity that was there.
    pub fn set_block_entity(&mut self, pos: BlockPos, block_entity: Option<BlockEntity>) -> Option<BlockEntity> {
        let block_entities = &mut self.chunks.get_mut(&pos.chunk())?.block_entities;
        let local = pos.local();
        let old = match block_entity {
            Some(block_entity) => block_entities.insert(local, block_entity),
            None => Some(block_entities.remove(&local)?),
        };
        self.edited.insert(pos.column());
        self.changes.note(pos, self.get(pos).id);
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

    /// Where blocks have changed since the last call, if any have.
    #[inline]
    pub fn take_changes(&mut self) -> Option<ChangeLog> {
        (!self.changes.is_empty()).then(|| std::mem::take(&mut self.changes))
    }

    /// Whether a column's blocks or block entities have changed since [`World::take_edited`].
    pub fn is_edited(&self, pos: ColumnPos) -> bool {
        self.edited.contains(&pos)
    }

    /// The columns whose blocks or block entities have changed since the last call, in no particular order.
    pub fn take_edited(&mut self) -> impl Iterator<Item = ColumnPos> + use<> {
        std::mem::take(&mut self.edited).into_iter()
    }
}

/// A run of changes whose light is not yet worked out.
pub struct BlockWriter<'a> {
    world: &'a mut World,
    changes: LightChanges,
}

impl BlockWriter<'_> {
    /// Sets a block. Returns the state that was there, or `None` if nothing changed. A block entity is removed with its
    /// block.
    pub fn set(&mut self, pos: BlockPos, state: &'static State) -> Option<&'static State> {
        let old = self.world.put(pos, state)?;
        self.changes.note(pos, old, state);
        Some(old)
    }
}
