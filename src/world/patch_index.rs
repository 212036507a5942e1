//! Looking up blocks in a list of patches.

use rustc_hash::FxHashMap;

use super::chunk::HeightMask;
use super::patch::Patch;
use super::pending_tick::PendingTick;
use crate::content::StateId;
use crate::space::{BlockPos, CHUNK_AREA, ChunkPos};

/// Patches, which can be found by their chunk.
#[derive(Default)]
pub struct PatchIndex {
    patches: Vec<Patch>,
    indices: FxHashMap<ChunkPos, Vec<usize>>,
}

/// Which blocks some patches cover in a chunk and the 26 around it.
pub struct Coverage {
    center: ChunkPos,
    /// By [`Self::slot`]. `None` for a chunk that has no patch.
    masks: [Option<Box<[HeightMask; CHUNK_AREA]>>; 27],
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
        let mut masks = [const { None }; 27];
        for patch in self.around(center) {
            let Some(slot) = Coverage::slot(center, patch.chunk) else { continue };
            let masks = masks[slot].get_or_insert_with(|| Box::new([0; CHUNK_AREA]));
            for (local, _) in patch.blocks() {
                masks[local.stack()] |= 1 << local.y();
            }
        }
        Coverage { center, masks }
    }

    /// Each block in a chunk and the 26 around it, with its update. Of two blocks at one position, the first counts.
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
        let chunks = center.column.square(1).flat_map(move |column| (-1..=1).map(move |y| column.chunk(center.y + y)));
        chunks.filter_map(|chunk| self.indices.get(&chunk)).flatten().map(|&index| &self.patches[index])
    }
}

impl Coverage {
    /// Whether a patch covers `pos`. False for a block outside the 27 chunks.
    #[inline]
    pub fn contains(&self, pos: BlockPos) -> bool {
        let local = pos.local();
        let masks = Self::slot(self.center, pos.chunk()).and_then(|slot| self.masks[slot].as_ref());
        masks.is_some_and(|masks| masks[local.stack()] >> local.y() & 1 == 1)
    }

    #[inline]
    fn slot(center: ChunkPos, chunk: ChunkPos) -> Option<usize> {
        let (x, y, z) = (chunk.column.x - center.column.x, chunk.y - center.y, chunk.column.z - center.column.z);
        (x.abs().max(y.abs()).max(z.abs()) <= 1).then(|| (z * 9 + x * 3 + y + 13) as usize)
    }
}
