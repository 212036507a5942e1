//! A 16×64×16 piece of the world.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::block_entity::BlockEntity;
use super::light::{Light, LightLevels};
use super::paletted_blocks::{PalettedBlocks, StackRun};
use crate::content::{Content, State, StateId};
use crate::space::{CHUNK_AREA, CHUNK_HEIGHT, CHUNK_VOLUME, LocalPos};

/// One bit for each height in a stack of a chunk: bit `y` stands for the block `y` above the chunk's floor.
pub type HeightMask = u64;

/// Masks are indexed by [`LocalPos::stack`].
#[derive(Clone)]
pub struct Chunk {
    blocks: PalettedBlocks,
    pub(super) light: LightLevels,
    filled: [HeightMask; CHUNK_AREA],
    opaque: [HeightMask; CHUNK_AREA],
    /// These two are `None` until the chunk has such a block, which many never do.
    water: Option<Box<[HeightMask; CHUNK_AREA]>>,
    waterlogged: Option<Box<[HeightMask; CHUNK_AREA]>>,
    layers: HeightMask,
    pub block_entities: BTreeMap<LocalPos, BlockEntity>,
    /// The world's [`super::World::revision`] when the chunk's blocks or light last changed.
    pub(super) revision: u64,
}

impl Chunk {
    /// A chunk that is all air, under open sky.
    pub fn empty() -> Box<Self> {
        Box::new(Self {
            blocks: PalettedBlocks::uniform(StateId::AIR),
            light: LightLevels::open_sky(),
            filled: [0; CHUNK_AREA],
            opaque: [0; CHUNK_AREA],
            water: None,
            waterlogged: None,
            layers: 0,
            block_entities: BTreeMap::new(),
            revision: 0,
        })
    }

    /// An [empty](Self::empty) chunk, to read in place of one that is absent.
    pub fn air() -> &'static Self {
        static AIR: LazyLock<Box<Chunk>> = LazyLock::new(Chunk::empty);
        &AIR
    }

    /// A chunk of `blocks`, which are in the order of [`LocalPos::index`]. Its light is not yet worked out.
    pub fn new(blocks: &[StateId; CHUNK_VOLUME], content: &Content) -> Box<Self> {
        let mut chunk = Self::empty();
        let runs = StackRun::all(blocks);
        chunk.blocks = PalettedBlocks::new(&runs);
        let mut start = 0;
        for StackRun { state, length } in runs {
            let heights = HeightMask::MAX >> (HeightMask::BITS - u32::from(length)) << (start % CHUNK_HEIGHT as usize);
            chunk.mark(start / CHUNK_HEIGHT as usize, heights, content.state(state));
            start += usize::from(length);
        }
        chunk
    }

    #[inline(always)]
    pub fn get(&self, pos: LocalPos) -> StateId {
        self.blocks.get(pos)
    }

    /// Sets a block, and leaves the light as it is.
    #[inline]
    pub fn set(&mut self, pos: LocalPos, state: &State) {
        self.blocks.set(pos, state.id);
        self.mark(pos.stack(), 1 << pos.y(), state);
    }

    /// Notes in the masks that a stack has `state` at `heights`.
    #[inline]
    fn mark(&mut self, stack: usize, heights: HeightMask, state: &State) {
        let update = |mask: &mut HeightMask, is_set: bool| *mask = *mask & !heights | if is_set { heights } else { 0 };
        update(&mut self.filled[stack], !state.is_air());
        update(&mut self.opaque[stack], state.opaque);
        for (masks, is_set) in [(&mut self.water, state.is_water()), (&mut self.waterlogged, state.is_waterlogged)] {
            if is_set || masks.is_some() {
                update(&mut masks.get_or_insert_with(|| Box::new([0; CHUNK_AREA]))[stack], is_set);
            }
        }
        self.layers |= self.filled[stack];
    }

    /// All blocks, in the order of [`LocalPos::index`].
    pub fn blocks(&self) -> [StateId; CHUNK_VOLUME] {
        self.blocks.unpack()
    }

    /// Whether every block is plain `air`. A chunk that once had another kind of air may count as not empty.
    pub fn is_empty(&self) -> bool {
        (self.layers == 0 || self.filled.iter().all(|&heights| heights == 0))
            && !self.may_have(|state| state.is_air() && state != StateId::AIR)
    }

    /// A quick way to pass over a chunk: false only if no block passes `test`.
    pub fn may_have(&self, test: impl Fn(StateId) -> bool) -> bool {
        self.blocks.may_have(test)
    }

    /// Those of `places` whose blocks pass `test`, which is asked only where a block differs from the one before.
    pub fn find(
        &self,
        places: impl Iterator<Item = LocalPos>,
        test: &dyn Fn(StateId) -> bool,
    ) -> impl Iterator<Item = LocalPos> {
        let mut last = (StateId::AIR, test(StateId::AIR));
        places.filter(move |&pos| {
            let state = self.get(pos);
            if state != last.0 {
                last = (state, test(state));
            }
            last.1
        })
    }

    /// Where a block is stored, for prefetching.
    #[inline(always)]
    pub fn address_of(&self, pos: LocalPos) -> *const u8 {
        self.blocks.address_of(pos)
    }

    #[inline(always)]
    pub fn light(&self, pos: LocalPos) -> Light {
        self.light.get(pos)
    }

    #[inline(always)]
    pub fn is_opaque(&self, pos: LocalPos) -> bool {
        self.opaque[pos.stack()] >> pos.y() & 1 == 1
    }

    /// The blocks that are not air.
    #[inline]
    pub fn filled(&self) -> &[HeightMask; CHUNK_AREA] {
        &self.filled
    }

    /// The blocks that are [`State::opaque`].
    #[inline]
    pub fn opaque(&self) -> &[HeightMask; CHUNK_AREA] {
        &self.opaque
    }

    /// The blocks that are [`State::is_water`].
    #[inline(always)]
    pub fn water(&self) -> &[HeightMask; CHUNK_AREA] {
        self.water.as_deref().unwrap_or(&[0; CHUNK_AREA])
    }

    /// The blocks of a stack that are water or hold some.
    #[inline(always)]
    pub fn wet(&self, stack: usize) -> HeightMask {
        self.water()[stack] | self.waterlogged.as_ref().map_or(0, |masks| masks[stack])
    }

    /// The heights at which any stack has, or once had, a block that is not air.
    #[inline]
    pub fn layers(&self) -> HeightMask {
        self.layers
    }
}
