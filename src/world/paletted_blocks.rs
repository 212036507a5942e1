//! A chunk's blocks, each in as few bits as the number of different states allows.

use crate::content::StateId;
use crate::space::{CHUNK_HEIGHT, CHUNK_VOLUME, LocalPos};

/// With more states than fit in this many bits, a chunk holds the states' ids, and has no palette.
const MAX_PALETTE_BITS: u32 = 8;
/// A block is read and written through this many bytes, so the last block has spare bytes after it.
const WINDOW: usize = 4;

/// Blocks of one state that lie one above another.
#[derive(Clone, Copy)]
pub(super) struct StackRun {
    pub state: StateId,
    pub length: u8,
}

impl StackRun {
    /// The runs of a chunk's blocks, in the order of [`LocalPos::index`].
    pub fn all(blocks: &[StateId; CHUNK_VOLUME]) -> Vec<Self> {
        let mut runs = Vec::with_capacity(CHUNK_VOLUME / 4);
        for stack in blocks.as_chunks::<{ CHUNK_HEIGHT as usize }>().0 {
            // Finding the ends first, with no branch, is faster than a branch that is mispredicted for each run.
            let is_end = |y: usize| u64::from(stack[y] != stack[y + 1]) << y;
            let mut ends = (0..stack.len() - 1).fold(1 << (stack.len() - 1), |ends, y| ends | is_end(y));
            let mut start = 0;
            while ends != 0 {
                let last = ends.trailing_zeros() as usize;
                runs.push(Self { state: stack[last], length: (last + 1 - start) as u8 });
                start = last + 1;
                ends &= ends - 1;
            }
        }
        runs
    }
}

#[derive(Clone)]
pub(super) struct PalettedBlocks {
    /// May include states that are no longer used.
    palette: Vec<StateId>,
    bits: u32,
    /// For each block, `bits` bits that index the palette, with the lowest bit first.
    bytes: Box<[u8]>,
}

impl PalettedBlocks {
    pub fn uniform(state: StateId) -> Self {
        Self { palette: vec![state], bits: 0, bytes: Box::new([0; WINDOW]) }
    }

    /// `runs` must be those of a whole chunk.
    pub fn new(runs: &[StackRun]) -> Self {
        Self::with_spare_bits(runs, 0)
    }

    fn with_spare_bits(runs: &[StackRun], spare_bits: u32) -> Self {
        let mut palette: Vec<StateId> = Vec::new();
        let mut values = Vec::with_capacity(runs.len());
        for run in runs {
            let value = palette.iter().position(|&state| state == run.state).unwrap_or(palette.len());
            if value == palette.len() {
                palette.push(run.state);
            }
            if palette.len() > 1 << (MAX_PALETTE_BITS - spare_bits) {
                let ids: Vec<_> = runs.iter().map(|run| (run.state.index() as u16, run.length)).collect();
                return Self { palette: Vec::new(), bits: u16::BITS, bytes: pack(&ids, u16::BITS) };
            }
            values.push((value as u16, run.length));
        }
        match palette.len().next_power_of_two().ilog2() + spare_bits {
            0 => Self::uniform(palette[0]),
            bits => Self { palette, bits, bytes: pack(&values, bits) },
        }
    }

    #[inline(always)]
    pub fn get(&self, pos: LocalPos) -> StateId {
        let (byte, shift) = self.locate(pos);
        let value = (self.window(byte) >> shift & self.mask()) as u16;
        self.palette.get(usize::from(value)).copied().unwrap_or(StateId::from_index(value))
    }

    #[inline]
    pub fn set(&mut self, pos: LocalPos, state: StateId) {
        let value = match self.palette.iter().position(|&known| known == state) {
            Some(value) => value,
            None if self.palette.is_empty() => state.index(),
            None if self.palette.len() < 1 << self.bits => {
                self.palette.push(state);
                self.palette.len() - 1
            }
            None => return self.repack_with(pos, state),
        };
        let (byte, shift) = self.locate(pos);
        let window = self.window(byte) & !(self.mask() << shift) | (value as u32) << shift;
        self.bytes[byte..byte + WINDOW].copy_from_slice(&window.to_le_bytes());
    }

    /// Sets a block for whose state the palette has no room. Unused states are dropped, and at least as much room is
    /// left as is used, so that a block that keeps changing does not have the chunk packed again each time.
    #[cold]
    fn repack_with(&mut self, pos: LocalPos, state: StateId) {
        let mut blocks = self.unpack();
        blocks[pos.index()] = state;
        *self = Self::with_spare_bits(&StackRun::all(&blocks), 1);
    }

    pub fn unpack(&self) -> [StateId; CHUNK_VOLUME] {
        let mut blocks = [StateId::AIR; CHUNK_VOLUME];
        for (pos, block) in LocalPos::all().zip(&mut blocks) {
            *block = self.get(pos);
        }
        blocks
    }

    /// False only if no block passes `test`.
    pub fn may_have(&self, test: impl Fn(StateId) -> bool) -> bool {
        self.palette.is_empty() || self.palette.iter().copied().any(test)
    }

    /// The first byte that [`Self::get`] reads.
    #[inline(always)]
    pub fn address_of(&self, pos: LocalPos) -> *const u8 {
        self.bytes.as_ptr().wrapping_add(self.locate(pos).0)
    }

    /// The byte and the bit at which a block starts.
    #[inline(always)]
    fn locate(&self, pos: LocalPos) -> (usize, u32) {
        let bit = pos.index().wrapping_mul(self.bits as usize);
        (bit / 8, bit as u32 % 8)
    }

    #[inline(always)]
    fn window(&self, byte: usize) -> u32 {
        self.bytes[byte..].first_chunk().map_or(0, |&window| u32::from_le_bytes(window))
    }

    #[inline(always)]
    fn mask(&self) -> u32 {
        !u32::MAX.wrapping_shl(self.bits)
    }
}

/// Packs a chunk's values, which are given as runs of a value and a length, in `bits` bits each.
fn pack(runs: &[(u16, u8)], bits: u32) -> Box<[u8]> {
    let mut bytes = Vec::with_capacity(CHUNK_VOLUME * bits as usize / 8 + WINDOW);
    // Up to 32 bits are added at a time. Multiplying a value by `repeater` repeats it to fill them.
    let most = u32::BITS / bits;
    let repeater: u64 = (0..most).map(|place| 1 << (place * bits)).sum();
    let (mut pending, mut count) = (0_u64, 0);
    for &(value, length) in runs {
        let mut left = u32::from(length);
        while left > 0 {
            let added = left.min(most);
            pending |= ((u64::from(value) * repeater) & !(u64::MAX << (added * bits))) << count;
            count += added * bits;
            left -= added;
            if count >= u32::BITS {
                bytes.extend_from_slice(&(pending as u32).to_le_bytes());
                pending >>= u32::BITS;
                count -= u32::BITS;
            }
        }
    }
    bytes.extend_from_slice(&[0; WINDOW]);
    bytes.into()
}
