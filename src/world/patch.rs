//! Some of one chunk's blocks, held compactly: a change to make, or what it replaced.

use std::collections::BTreeMap;

use super::block_entity::BlockEntity;
use super::chunk::HeightMask;
use super::kept_entity::PlacedEntity;
use super::pending_tick::PendingTick;
use crate::content::StateId;
use crate::space::{BlockPos, CHUNK_AREA, CHUNK_HEIGHT, ChunkPos, ColumnPos, LocalPos, Region};

#[derive(Clone, Debug, PartialEq)]
pub struct Patch {
    pub chunk: ChunkPos,
    runs: Vec<Run>,
    pub block_entities: BTreeMap<LocalPos, BlockEntity>,
    pub updates: BTreeMap<LocalPos, PendingTick>,
    /// The kept entities that each of these blocks is to have in it. Those in any other block stay.
    pub entities: BTreeMap<LocalPos, Vec<PlacedEntity>>,
}

/// Blocks of one state whose indices follow each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run {
    pub start: LocalPos,
    pub length: u16,
    pub state: StateId,
}

impl Run {
    #[inline]
    pub fn places(self) -> impl Iterator<Item = LocalPos> {
        (self.start.index()..self.start.index() + usize::from(self.length)).filter_map(LocalPos::from_index)
    }

    /// Each stack that the run passes through, with the heights that it takes there.
    pub(super) fn stacks(self) -> impl Iterator<Item = (usize, HeightMask)> {
        const STACK: usize = CHUNK_HEIGHT as usize;
        let (start, end) = (self.start.index(), self.start.index() + usize::from(self.length));
        (start / STACK..end.div_ceil(STACK)).map(move |stack| {
            let from = |index: usize| HeightMask::MAX.unbounded_shl(index.saturating_sub(stack * STACK) as u32);
            (stack, from(start) & !from(end))
        })
    }
}

impl Patch {
    pub fn new(chunk: ChunkPos) -> Self {
        Self {
            chunk,
            runs: Vec::new(),
            block_entities: BTreeMap::new(),
            updates: BTreeMap::new(),
            entities: BTreeMap::new(),
        }
    }

    /// A patch for each chunk that has any of `blocks`, in the order of the chunks. Of two blocks at one position, the
    /// first counts.
    pub fn gather(
        blocks: impl IntoIterator<Item = (BlockPos, StateId)>,
        block_entities: impl IntoIterator<Item = (BlockPos, BlockEntity)>,
    ) -> Vec<Self> {
        let mut patches = BTreeMap::new();
        for (pos, state) in blocks {
            let (patch, seen) =
                patches.entry(pos.chunk()).or_insert_with(|| (Self::new(pos.chunk()), vec![0_u64; CHUNK_AREA]));
            let local = pos.local();
            if seen[local.stack()] >> local.y() & 1 == 0 {
                seen[local.stack()] |= 1 << local.y();
                patch.push(local, state);
            }
        }
        for (pos, block_entity) in block_entities {
            if let Some((patch, _)) = patches.get_mut(&pos.chunk()) {
                patch.block_entities.entry(pos.local()).or_insert(block_entity);
            }
        }
        patches.into_values().map(|(patch, _)| patch).collect()
    }

    /// Adds entities to patches that are in the order of their chunks, with new patches where there are none.
    pub fn add_entities(patches: &mut Vec<Self>, entities: impl IntoIterator<Item = (BlockPos, PlacedEntity)>) {
        for (pos, entity) in entities {
            let index = patches.binary_search_by_key(&pos.chunk(), |patch| patch.chunk).unwrap_or_else(|index| {
                patches.insert(index, Self::new(pos.chunk()));
                index
            });
            patches[index].entities.entry(pos.local()).or_default().push(entity);
        }
    }

    /// The bytes of data from Minecraft in the block entities and the entities.
    pub fn kept_bytes(&self) -> usize {
        let of_entities = self.entities.values().flatten().map(|placed| placed.entity.data.nbt.len());
        self.block_entities.values().map(BlockEntity::kept_bytes).chain(of_entities).sum()
    }

    /// Adds a block. Each position may be pushed only once. The patch is smallest when positions come in the order of
    /// their indices.
    #[inline]
    pub fn push(&mut self, pos: LocalPos, state: StateId) {
        match self.runs.last_mut() {
            Some(run) if run.state == state && run.start.index() + usize::from(run.length) == pos.index() => {
                run.length += 1;
            }
            _ => self.push_run(Run { start: pos, length: 1, state }),
        }
    }

    /// Adds a run, which must end within the chunk.
    pub fn push_run(&mut self, run: Run) {
        self.runs.push(run);
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty() && self.entities.is_empty()
    }

    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// The blocks in the order in which they were pushed.
    #[inline]
    pub fn blocks(&self) -> impl Iterator<Item = (LocalPos, StateId)> {
        self.runs.iter().flat_map(|run| run.places().map(|pos| (pos, run.state)))
    }

    /// The columns that have a block within `reach` blocks of the patch.
    pub fn columns_within(&self, reach: i32) -> impl Iterator<Item = ColumnPos> + use<> {
        let (mut min, mut max) = ((i32::MAX, i32::MAX), (0, 0));
        for pos in self.runs.iter().flat_map(|run| run.stacks()).map(|(stack, _)| LocalPos::in_stack(stack, 0)) {
            min = (min.0.min(pos.x()), min.1.min(pos.z()));
            max = (max.0.max(pos.x()), max.1.max(pos.z()));
        }
        let corner = |(x, z): (i32, i32), by| -> BlockPos { self.chunk.origin().offset(x + by, 0, z + by) };
        (!self.runs.is_empty())
            .then(|| Region::between(corner(min, -reach), corner(max, reach)))
            .into_iter()
            .flat_map(Region::columns)
    }
}
