//! A column: the chunks that lie one above another, and their biomes.

use super::biome_map::BiomeMap;
use super::chunk::{Chunk, HeightMask};
use crate::content::StateId;
use crate::space::{BlockPos, CHUNK_HEIGHT, Heights, LocalPos};

const LOWEST_CHUNK: i32 = *Heights::ALL.chunks().start();

/// The index in a column's array of the chunk at `y`. It is out of bounds if no world has such a chunk.
#[inline(always)]
fn slot(y: i32) -> usize {
    y.wrapping_sub(LOWEST_CHUNK) as usize
}

/// A column on its way into or out of a [`super::World`]. A chunk that it lacks is air.
#[derive(Clone)]
pub struct Column {
    heights: Heights,
    pub biomes: Box<BiomeMap>,
    chunks: [Option<Box<Chunk>>; Heights::MAX_CHUNKS],
    /// Whether the light is what the column's own blocks make it, with nothing from a neighbour.
    pub(super) is_lit_alone: bool,
}

impl Column {
    /// A column of air.
    pub fn new(heights: Heights, biomes: Box<BiomeMap>) -> Self {
        Self { heights, biomes, chunks: Default::default(), is_lit_alone: true }
    }

    pub fn heights(&self) -> Heights {
        self.heights
    }

    /// `y` must be within the column's heights.
    pub fn set_chunk(&mut self, y: i32, chunk: Box<Chunk>) {
        *self.slot_mut(y) = Some(chunk);
    }

    /// The chunk at `y`, which must be within the column's heights. It is added if the column lacks it.
    pub fn chunk_mut(&mut self, y: i32) -> &mut Chunk {
        self.slot_mut(y).get_or_insert_with(Chunk::empty)
    }

    fn slot_mut(&mut self, y: i32) -> &mut Option<Box<Chunk>> {
        assert!(self.heights.chunks().contains(&y));
        self.is_lit_alone = false;
        &mut self.chunks[slot(y)]
    }

    pub(super) fn remove_chunks_above(&mut self, y: i32) {
        self.chunks[slot(y + 1)..].fill(None);
    }

    /// The chunks that the column has, from the bottom up. Each comes with its y.
    pub fn chunks_mut(&mut self) -> impl Iterator<Item = (i32, &mut Chunk)> {
        self.is_lit_alone = false;
        (LOWEST_CHUNK..).zip(&mut self.chunks).filter_map(|(y, chunk)| Some((y, chunk.as_deref_mut()?)))
    }

    pub fn view(&self) -> ColumnRef<'_> {
        ColumnRef::new(self.heights, &self.biomes, 0, |y| self.chunks[slot(y)].as_deref())
    }

    pub(super) fn into_parts(self) -> (Box<BiomeMap>, impl Iterator<Item = (i32, Box<Chunk>)>) {
        (self.biomes, (LOWEST_CHUNK..).zip(self.chunks).filter_map(|(y, chunk)| Some((y, chunk?))))
    }
}

/// A column to read, whose chunks have been looked up once. Stacks are indexed by [`LocalPos::stack`].
#[derive(Clone, Copy)]
pub struct ColumnRef<'a> {
    pub heights: Heights,
    pub biomes: &'a BiomeMap,
    /// [`Chunk::air`] where there is none.
    chunks: [&'a Chunk; Heights::MAX_CHUNKS],
    arrival: u64,
}

impl<'a> ColumnRef<'a> {
    #[inline]
    pub(super) fn new(
        heights: Heights,
        biomes: &'a BiomeMap,
        arrival: u64,
        chunk_at: impl Fn(i32) -> Option<&'a Chunk>,
    ) -> Self {
        let mut chunks = [Chunk::air(); Heights::MAX_CHUNKS];
        for y in heights.chunks() {
            chunks[slot(y)] = chunk_at(y).unwrap_or(chunks[slot(y)]);
        }
        Self { heights, biomes, chunks, arrival }
    }

    /// The chunk at any `y`, or [`Chunk::air`] where there is none.
    #[inline(always)]
    pub fn chunk(&self, y: i32) -> &'a Chunk {
        self.chunks.get(slot(y)).copied().unwrap_or_else(|| Chunk::air())
    }

    /// The chunks that are not all air, from the bottom up. Each comes with its y.
    pub fn chunks(&self) -> impl DoubleEndedIterator<Item = (i32, &'a Chunk)> + use<'a> {
        let column = *self;
        self.heights.chunks().map(move |y| (y, column.chunk(y))).filter(|(_, chunk)| !chunk.is_empty())
    }

    /// The block at `pos`, whose x and z are taken to be in this column.
    #[inline]
    pub fn get(&self, pos: BlockPos) -> StateId {
        self.chunk(pos.chunk().y).get(pos.local())
    }

    #[inline]
    pub fn block_in(&self, stack: usize, y: i32) -> StateId {
        self.chunk(y.div_euclid(CHUNK_HEIGHT)).get(LocalPos::in_stack(stack, y.rem_euclid(CHUNK_HEIGHT) as u32))
    }

    /// The height of a stack's highest block that is not air.
    #[inline]
    pub fn top(&self, stack: usize) -> Option<i32> {
        self.highest(self.heights.top(), |chunk| chunk.filled()[stack])
    }

    /// The greatest height, up to `limit`, that is set in the mask which `mask_of` gives for its chunk.
    #[inline]
    pub fn highest(&self, limit: i32, mask_of: impl Fn(&Chunk) -> HeightMask) -> Option<i32> {
        let limit = limit.min(self.heights.top());
        let mut floor = limit - limit.rem_euclid(CHUNK_HEIGHT);
        let mut allowed = HeightMask::MAX >> (CHUNK_HEIGHT - 1 - (limit - floor));
        while floor >= self.heights.bottom() {
            if let Some(y) = (mask_of(self.chunk(floor.div_euclid(CHUNK_HEIGHT))) & allowed).checked_ilog2() {
                return Some(floor + y as i32);
            }
            floor -= CHUNK_HEIGHT;
            allowed = HeightMask::MAX;
        }
        None
    }

    /// The world's [`super::World::revision`] when this column arrived or its blocks or light last changed.
    #[inline]
    pub fn revision(&self) -> u64 {
        self.chunks.iter().fold(self.arrival, |newest, chunk| newest.max(chunk.revision))
    }

    /// A copy of the blocks, block entities and biomes.
    pub fn to_column(&self) -> Column {
        let mut column = Column::new(self.heights, Box::new(self.biomes.clone()));
        for (y, chunk) in self.chunks() {
            column.set_chunk(y, Box::new(chunk.clone()));
        }
        column
    }
}
