//! Looking up blocks in a list of patches.

use rustc_hash::FxHashMap;

use super::chunk::HeightMask;
use super::patch::Patch;
use super::pending_tick::PendingTick;
use crate::content::StateId;
use crate::space::{BlockPos, CHUNK_AREA, CHUNK_HEIGHT, ChunkPos, Face, LocalPos};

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
            for (stack, heights) in patch.runs().iter().flat_map(|run| run.stacks()) {
                masks[stack] |= heights;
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
        self.stack_at(pos) >> pos.local().y() & 1 == 1
    }

    /// For each stack of the middle chunk, the blocks whose six neighbours are all covered.
    pub fn surrounded(&self) -> [HeightMask; CHUNK_AREA] {
        std::array::from_fn(|stack| {
            let foot = self.center.block(LocalPos::in_stack(stack, 0));
            let [below, own, above] = [-CHUNK_HEIGHT, 0, CHUNK_HEIGHT].map(|up| self.stack_at(foot.offset(0, up, 0)));
            let vertically = (own << 1 | below >> (CHUNK_HEIGHT - 1)) & (own >> 1 | above << (CHUNK_HEIGHT - 1));
            Face::COMPASS.into_iter().fold(vertically, |mask, side| mask & self.stack_at(foot.step(side)))
        })
    }

    /// The covered heights of the stack that `pos` is in, within its chunk.
    #[inline]
    fn stack_at(&self, pos: BlockPos) -> HeightMask {
        let masks = Self::slot(self.center, pos.chunk()).and_then(|slot| self.masks[slot].as_ref());
        masks.map_or(0, |masks| masks[pos.local().stack()])
    }

    #[inline]
    fn slot(center: ChunkPos, chunk: ChunkPos) -> Option<usize> {
        let (x, y, z) = (chunk.column.x - center.column.x, chunk.y - center.y, chunk.column.z - center.column.z);
        (x.abs().max(y.abs()).max(z.abs()) <= 1).then(|| (z * 9 + x * 3 + y + 13) as usize)
    }
}
