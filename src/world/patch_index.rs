//! Looking up blocks in a list of patches.

use rustc_hash::FxHashMap;

use super::chunk::{COLUMNS, ColumnMask};
use super::patch::{Patch, PendingTick};
use crate::content::StateId;
use crate::space::{BlockPos, ChunkPos};

/// Patches, which can be found by their chunk.
#[derive(Default)]
pub struct PatchIndex {
    patches: Vec<Patch>,
    indices: FxHashMap<ChunkPos, Vec<usize>>,
}

/// Which blocks some patches cover in a chunk and the eight around it.
pub struct Coverage {
    center: ChunkPos,
    masks: Box<[[ColumnMask; COLUMNS]; 9]>,
}

impl PatchIndex {
    pub fn new(patches: Vec<Patch>) -> Self {
        let mut indices: FxHashMap<ChunkPos, Vec<usize>> = FxHashMap::default();
        for (index, patch) in patches.iter().enumerate() {
            indices.entry(patch.chunk).or_default().push(index);
        }
        Self { patches, indices }
    }

    pub fn patches(&self) -> &[Patch] {
        &self.patches
    }

    pub fn into_patches(self) -> Vec<Patch> {
        self.patches
    }

    pub fn coverage_around(&self, center: ChunkPos) -> Coverage {
        let mut masks = Box::new([[0; COLUMNS]; 9]);
        for patch in self.around(center) {
            let masks = &mut masks[Coverage::slot(center, patch.chunk)];
            for (local, _) in patch.blocks() {
                masks[local.column()] |= 1 << local.y();
            }
        }
        Coverage { center, masks }
    }

    /// Each block in a chunk and the eight around it, with its update. Of two blocks at one position, the first counts.
    pub fn blocks_around(&self, center: ChunkPos) -> FxHashMap<BlockPos, (StateId, Option<PendingTick>)> {
        let mut blocks = FxHashMap::default();
        for patch in self.around(center) {
            for (local, state) in patch.blocks() {
                blocks.entry(patch.chunk.block(local)).or_insert((state, patch.updates.get(&local).copied()));
            }
        }
        blocks
    }

    fn around(&self, center: ChunkPos) -> impl Iterator<Item = &Patch> {
        center.square(1).filter_map(|chunk| self.indices.get(&chunk)).flatten().map(|&index| &self.patches[index])
    }
}

impl Coverage {
    /// Whether a patch covers `pos`. False for a block outside the nine chunks.
    #[inline]
    pub fn contains(&self, pos: BlockPos) -> bool {
        pos.chunk().rings_from(self.center) <= 1
            && pos.local().is_some_and(|local| {
                self.masks[Self::slot(self.center, pos.chunk())][local.column()] >> local.y() & 1 == 1
            })
    }

    #[inline]
    fn slot(center: ChunkPos, chunk: ChunkPos) -> usize {
        ((chunk.z - center.z + 1) * 3 + chunk.x - center.x + 1) as usize
    }
}
