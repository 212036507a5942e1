//! The light of a chunk's blocks, held so that darkness and open sky take no room.

use crate::content::State;
use crate::space::{CHUNK_HEIGHT, CHUNK_VOLUME, LocalPos};
use crate::world::HeightMask;

/// The levels of sky light and of red, green and blue block light, each 0 to 15, from the highest four bits down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Light(pub u16);

impl Light {
    pub const OPEN_SKY: Self = Self::new(15, [0; 3]);

    #[inline]
    pub const fn new(sky: u8, [red, green, blue]: [u8; 3]) -> Self {
        Self((sky as u16) << 12 | (red as u16) << 8 | (green as u16) << 4 | blue as u16)
    }

    #[inline]
    pub const fn sky(self) -> u8 {
        (self.0 >> 12) as u8
    }

    /// The levels of red, green and blue block light.
    #[inline]
    pub const fn colors(self) -> [u8; 3] {
        [(self.0 >> 8 & 15) as u8, (self.0 >> 4 & 15) as u8, (self.0 & 15) as u8]
    }

    /// The level of block light that the rules go by, which is that of its brightest colour.
    #[inline]
    pub fn block(self) -> u8 {
        let [red, green, blue] = self.colors();
        red.max(green).max(blue)
    }

    /// The higher level of the two in each channel.
    pub fn brightest(self, other: Self) -> Self {
        Self::new(self.sky().max(other.sky()), [0, 1, 2].map(|color| self.colors()[color].max(other.colors()[color])))
    }
}

/// One of the four levels of a [`Light`]. Each spreads on its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Channel {
    Blue,
    Green,
    Red,
    Sky,
}

impl Channel {
    pub const ALL: [Self; 4] = [Self::Sky, Self::Red, Self::Green, Self::Blue];
    pub const COLORS: [Self; 3] = [Self::Red, Self::Green, Self::Blue];

    #[inline]
    pub fn of(self, light: Light) -> u8 {
        (light.0 >> (self as u16 * 4) & 15) as u8
    }

    #[inline]
    pub fn with(self, light: Light, level: u8) -> Light {
        Light(light.0 & !(15 << (self as u16 * 4)) | u16::from(level) << (self as u16 * 4))
    }

    /// The level that a state emits in this channel.
    #[inline]
    pub fn emitted_by(self, state: &State) -> u8 {
        self.of(Light::new(0, state.light_colors))
    }
}

/// Light is held in segments of this many blocks of a stack.
const SEGMENT: usize = 16;
const SEGMENTS_IN_STACK: usize = CHUNK_HEIGHT as usize / SEGMENT;
/// How many segments are made room for at a time. Doubling would waste more than most chunks use.
const GROWTH: usize = 32;

/// Marks the index of a segment that has block light.
const COLORED: u16 = 1 << 15;

/// A segment with no block light: four bits of sky light for each block, from the bottom up.
type SkySegment = u64;

/// The segments that any number of stacks share. Segment `n` is `n` dark blocks under open sky.
const SHARED: [SkySegment; SEGMENT + 1] = {
    let mut segments = [0; SEGMENT + 1];
    let mut dark = 0;
    while dark < SEGMENT {
        segments[dark] = SkySegment::MAX << (4 * dark);
        dark += 1;
    }
    segments
};

#[inline(always)]
fn sky_light(segment: SkySegment, y: usize) -> Light {
    Light((segment.wrapping_shr(y.wrapping_mul(4) as u32) as u16) << 12)
}

/// Adds a segment, and returns its index.
fn push<T>(segments: &mut Vec<T>, segment: T) -> u16 {
    if segments.len() == segments.capacity() {
        segments.reserve_exact(GROWTH);
    }
    segments.push(segment);
    segments.len() as u16 - 1
}

#[derive(Clone)]
pub(in crate::world) struct LightLevels {
    /// For each part of each stack, the index of its segment in `sky`, or with [`COLORED`] in `colored`.
    indices: [u16; CHUNK_VOLUME / SEGMENT],
    /// [`SHARED`], and then segments that each belong to one stack.
    sky: Vec<SkySegment>,
    colored: Vec<[Light; SEGMENT]>,
}

impl LightLevels {
    pub fn open_sky() -> Self {
        Self { indices: [0; _], sky: SHARED.to_vec(), colored: Vec::new() }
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
        let (index, y) = (self.indices[pos.index() / SEGMENT], pos.index() % SEGMENT);
        match self.sky.get(usize::from(index)) {
            Some(&segment) => sky_light(segment, y),
            None => self.colored[usize::from(index & !COLORED)][y],
        }
    }

    #[inline]
    pub fn set(&mut self, pos: LocalPos, light: Light) {
        let (index, y) = (&mut self.indices[pos.index() / SEGMENT], pos.index() % SEGMENT);
        if let Some(&old) = self.sky.get(usize::from(*index)) {
            if light.block() == 0 {
                let new = old & !(15 << (4 * y)) | SkySegment::from(light.sky()) << (4 * y);
                if usize::from(*index) < SHARED.len() {
                    *index = push(&mut self.sky, new);
                } else {
                    self.sky[usize::from(*index)] = new;
                }
                return;
            }
            *index = COLORED | push(&mut self.colored, std::array::from_fn(|y| sky_light(old, y)));
        }
        self.colored[usize::from(*index & !COLORED)][y] = light;
    }

    #[inline]
    fn segment(&self, index: u16) -> [Light; SEGMENT] {
        match self.sky.get(usize::from(index)) {
            Some(&segment) => std::array::from_fn(|y| sky_light(segment, y)),
            None => self.colored[usize::from(index & !COLORED)],
        }
    }

    /// The heights at which a stack's light differs from that of a stack of `other`.
    #[inline]
    pub fn differences(&self, stack: usize, other: &Self, other_stack: usize) -> HeightMask {
        let mut heights = 0;
        for part in 0..SEGMENTS_IN_STACK {
            let here = self.indices[stack * SEGMENTS_IN_STACK + part];
            let there = other.indices[other_stack * SEGMENTS_IN_STACK + part];
            if here == there && usize::from(here) < SHARED.len() {
                continue;
            }
            let (here, there) = (self.segment(here), other.segment(there));
            let differing = (0..SEGMENT).fold(0_u16, |bits, y| bits | u16::from(here[y] != there[y]) << y);
            heights |= HeightMask::from(differing) << (part * SEGMENT);
        }
        heights
    }
}
