//! 16×16×16 blocks as Minecraft stores them: a palette, and an index into it for each block.

use crate::content::StateId;

pub const SECTION_VOLUME: usize = 4096;

/// Numbers of a few bits each, with the lowest bit first.
pub struct PackedIndices {
    bits: usize,
    /// How many numbers a word holds, or `None` if they run on from one word into the next.
    per_word: Option<usize>,
    words: Vec<u64>,
}

impl PackedIndices {
    /// Indices that are all 0.
    pub const ZEROS: Self = Self { bits: 0, per_word: None, words: Vec::new() };

    /// `count` numbers of at least `min_bits` bits. `None` if no width fits the number of words.
    pub fn new(words: Vec<u64>, count: usize, min_bits: usize, spans_words: bool) -> Option<Self> {
        let fitting = |bits: usize, spans_words: bool| {
            let per_word = (!spans_words).then_some(64 / bits);
            let needed = per_word.map_or((count * bits).div_ceil(64), |per_word| count.div_ceil(per_word));
            (needed == words.len()).then_some((bits, per_word))
        };
        // Some programs give a chunk a version that its packing is not of, or use more bits than they need.
        let mut widths = min_bits.max(1)..=16;
        let (bits, per_word) = widths.find_map(|bits| fitting(bits, spans_words).or(fitting(bits, !spans_words)))?;
        Some(Self { bits, per_word, words })
    }

    pub fn of_numbers(numbers: &[u16; SECTION_VOLUME]) -> Self {
        let word = |four: &[u16; 4]| four.iter().rev().fold(0, |word, &number| word << 16 | u64::from(number));
        Self { bits: 16, per_word: None, words: numbers.as_chunks().0.iter().map(word).collect() }
    }

    #[inline]
    pub fn get(&self, index: usize) -> usize {
        let first_bit = match self.per_word {
            Some(per_word) => index / per_word * 64 + index % per_word * self.bits,
            None => index * self.bits,
        };
        let word = |place: usize| u128::from(self.words.get(place).copied().unwrap_or(0));
        ((word(first_bit / 64) | word(first_bit / 64 + 1) << 64) >> (first_bit % 64)) as usize & self.mask()
    }

    /// The indices of a section's blocks.
    pub fn unpack(&self) -> [u16; SECTION_VOLUME] {
        let mut numbers = [0; SECTION_VOLUME];
        match self.per_word {
            _ if self.bits == 0 => {}
            Some(per_word) => {
                for (numbers, mut word) in numbers.chunks_mut(per_word).zip(self.words.iter().copied()) {
                    for number in numbers {
                        *number = (word as usize & self.mask()) as u16;
                        word >>= self.bits;
                    }
                }
            }
            None => {
                for (index, number) in numbers.iter_mut().enumerate() {
                    *number = self.get(index) as u16;
                }
            }
        }
        numbers
    }

    #[inline]
    fn mask(&self) -> usize {
        (1 << self.bits) - 1
    }
}

/// Blocks are indexed by `(y * 16 + z) * 16 + x`, which is `y * 256` more than their stack.
pub struct Section {
    pub palette: Vec<StateId>,
    pub indices: PackedIndices,
}

impl Section {
    pub fn of_blocks(blocks: &[StateId; SECTION_VOLUME]) -> Self {
        let mut palette = blocks.chunk_by(PartialEq::eq).map(|run| run[0]).collect::<Vec<_>>();
        palette.sort_unstable();
        palette.dedup();
        let numbers = blocks.map(|state| palette.partition_point(|&other| other < state) as u16);
        Self { palette, indices: PackedIndices::of_numbers(&numbers) }
    }

    #[inline]
    pub fn get(&self, index: usize) -> StateId {
        self.state(self.indices.get(index))
    }

    pub fn blocks(&self) -> [StateId; SECTION_VOLUME] {
        self.indices.unpack().map(|number| self.state(number.into()))
    }

    /// Whether every block has an entry in the palette.
    pub fn is_whole(&self) -> bool {
        self.indices.unpack().into_iter().max().is_some_and(|highest| usize::from(highest) < self.palette.len())
    }

    #[inline]
    fn state(&self, number: usize) -> StateId {
        self.palette.get(number).copied().unwrap_or(StateId::AIR)
    }
}
