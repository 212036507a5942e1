//! The light of a chunk's blocks, held so that darkness and open sky take no room.

use crate::space::{CHUNK_HEIGHT, CHUNK_VOLUME, LocalPos};
use crate::world::HeightMask;

/// Sky light and block light, each 0 to 15, as the high and low four bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Light(pub u8);

impl Light {
    pub const OPEN_SKY: Self = Self::new(15, 0);

    #[inline]
    pub const fn new(sky: u8, block: u8) -> Self {
        Self(sky << 4 | block)
    }

    #[inline]
    pub const fn sky(self) -> u8 {
        self.0 >> 4
    }

    #[inline]
    pub const fn block(self) -> u8 {
        self.0 & 15
    }
}

/// Light is held in segments of this many blocks of a stack.
const SEGMENT: usize = 16;
const SEGMENTS_IN_STACK: usize = CHUNK_HEIGHT as usize / SEGMENT;
/// How many segments are made room for at a time. Doubling would waste more than most chunks use.
const GROWTH: usize = 32;

/// The segments that any number of stacks share. Segment `n` is `n` dark blocks under open sky.
const SHARED: [[Light; SEGMENT]; SEGMENT + 1] = {
    let mut segments = [[Light::OPEN_SKY; SEGMENT]; SEGMENT + 1];
    let mut entry = 0;
    while entry < (SEGMENT + 1) * SEGMENT {
        if entry % SEGMENT < entry / SEGMENT {
            segments[entry / SEGMENT][entry % SEGMENT] = Light(0);
        }
        entry += 1;
    }
    segments
};

#[derive(Clone)]
pub(in crate::world) struct LightLevels {
    /// For each part of each stack, the index of its segment.
    indices: [u16; CHUNK_VOLUME / SEGMENT],
    /// [`SHARED`], and then segments that each belong to one stack.
    segments: Vec<[Light; SEGMENT]>,
}

impl LightLevels {
    pub fn open_sky() -> Self {
        Self { indices: [0; _], segments: SHARED.to_vec() }
    }

    /// In each stack, the top blocks have open sky and the rest are dark. `open` says how many have sky.
    pub fn under_sky(open: impl Fn(usize) -> u32) -> Self {
        let mut levels = Self::open_sky();
        for (stack, indices) in levels.indices.as_chunks_mut::<SEGMENTS_IN_STACK>().0.iter_mut().enumerate() {
            let dark = CHUNK_HEIGHT as usize - open(stack) as usize;
            *indices = std::array::from_fn(|part| dark.saturating_sub(part * SEGMENT).min(SEGMENT) as u16);
        }
        levels
    }

    #[inline(always)]
    pub fn get(&self, pos: LocalPos) -> Light {
        self.segments[usize::from(self.indices[pos.index() / SEGMENT])][pos.index() % SEGMENT]
    }

    #[inline]
    pub fn get_mut(&mut self, pos: LocalPos) -> &mut Light {
        let index = &mut self.indices[pos.index() / SEGMENT];
        if let Some(&shared) = SHARED.get(usize::from(*index)) {
            if self.segments.len() == self.segments.capacity() {
                self.segments.reserve_exact(GROWTH);
            }
            *index = self.segments.len() as u16;
            self.segments.push(shared);
        }
        &mut self.segments[usize::from(*index)][pos.index() % SEGMENT]
    }

    /// The heights at which a stack's light differs from that of a stack of `other`.
    #[inline]
    pub fn differences(&self, stack: usize, other: &Self, other_stack: usize) -> HeightMask {
        let mut heights = 0;
        for part in 0..SEGMENTS_IN_STACK {
            let here = &self.segments[usize::from(self.indices[stack * SEGMENTS_IN_STACK + part])];
            let there = &other.segments[usize::from(other.indices[other_stack * SEGMENTS_IN_STACK + part])];
            let differing = (0..SEGMENT).fold(0_u16, |bits, y| bits | u16::from(here[y] != there[y]) << y);
            heights |= HeightMask::from(differing) << (part * SEGMENT);
        }
        heights
    }
}
