//! A 16×64×16 piece of the world.

use std::collections::BTreeMap;
use std::ops::Range;

use super::block_entity::BlockEntity;
use crate::content::{BiomeId, Content, State, StateId};
use crate::space::{CHUNK_VOLUME, LocalPos};

pub(super) const COLUMNS: usize = 256;

/// One bit for each height in a column: bit `y` stands for the block at height `y`.
pub type ColumnMask = u64;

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

/// Blocks and light are indexed by [`LocalPos::index`], and columns by [`LocalPos::column`].
#[derive(Clone)]
pub struct Chunk {
    blocks: [StateId; CHUNK_VOLUME],
    pub(super) light: [Light; CHUNK_VOLUME],
    filled: [ColumnMask; COLUMNS],
    opaque: [ColumnMask; COLUMNS],
    water: [ColumnMask; COLUMNS],
    layers: ColumnMask,
    pub biomes: [BiomeId; COLUMNS],
    /// The columns whose biome no pack defines, with the biome's name. In `biomes` these columns have the first biome.
    pub unknown_biomes: Vec<(Range<usize>, String)>,
    pub block_entities: BTreeMap<LocalPos, BlockEntity>,
    pub(super) revision: u64,
    /// Whether `light` is what the chunk's own blocks make it, with nothing from a neighbour.
    pub(super) is_lit_alone: bool,
}

impl Chunk {
    /// A chunk that is all air, under open sky.
    pub fn empty() -> Box<Self> {
        Box::new(Self {
            blocks: [StateId::AIR; CHUNK_VOLUME],
            light: [Light::OPEN_SKY; CHUNK_VOLUME],
            filled: [0; COLUMNS],
            opaque: [0; COLUMNS],
            water: [0; COLUMNS],
            layers: 0,
            biomes: [BiomeId::default(); COLUMNS],
            unknown_biomes: Vec::new(),
            block_entities: BTreeMap::new(),
            revision: 0,
            is_lit_alone: true,
        })
    }

    #[inline]
    pub fn get(&self, pos: LocalPos) -> StateId {
        self.blocks[pos.index()]
    }

    /// Sets a block, and leaves the light as it is.
    #[inline]
    pub fn set(&mut self, pos: LocalPos, state: &State) {
        let column = pos.column();
        let y = pos.y();
        self.blocks[pos.index()] = state.id;
        self.is_lit_alone = false;
        self.filled[column] = self.filled[column] & !(1 << y) | u64::from(!state.is_air()) << y;
        self.opaque[column] = self.opaque[column] & !(1 << y) | u64::from(state.opaque) << y;
        self.water[column] = self.water[column] & !(1 << y) | u64::from(state.is_water()) << y;
        self.layers |= self.filled[column];
    }

    pub fn biome_name(&self, column: usize, content: &Content) -> &str {
        let unknown = self.unknown_biomes.iter().find(|(columns, _)| columns.contains(&column));
        unknown.map_or(&content.biome(self.biomes[column]).name, |(_, name)| name)
    }

    pub fn set_biome_by_name(&mut self, columns: Range<usize>, name: &str, content: &Content) {
        let biome = content.biome_named(name).ok();
        self.biomes[columns.clone()].fill(biome.unwrap_or_default());
        if biome.is_none() {
            self.unknown_biomes.push((columns, name.to_owned()));
        }
    }

    #[inline]
    pub fn blocks(&self) -> &[StateId; CHUNK_VOLUME] {
        &self.blocks
    }

    #[inline]
    pub fn light(&self) -> &[Light; CHUNK_VOLUME] {
        &self.light
    }

    /// The blocks that are not air.
    #[inline]
    pub fn filled(&self) -> &[ColumnMask; COLUMNS] {
        &self.filled
    }

    /// The blocks that are [`State::opaque`].
    #[inline]
    pub fn opaque(&self) -> &[ColumnMask; COLUMNS] {
        &self.opaque
    }

    /// The blocks that are [`State::is_water`].
    #[inline]
    pub fn water(&self) -> &[ColumnMask; COLUMNS] {
        &self.water
    }

    /// The heights at which any column has, or once had, a block that is not air.
    #[inline]
    pub fn layers(&self) -> ColumnMask {
        self.layers
    }

    /// The world's [`super::World::revision`] when this chunk arrived or its blocks or light last changed.
    #[inline]
    pub fn revision(&self) -> u64 {
        self.revision
    }
}
