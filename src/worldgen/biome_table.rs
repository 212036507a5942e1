//! Choosing a biome by climate.

use crate::content::{Biome, BiomeTerrain, Climate, Content};

/// The biomes of one terrain.
pub struct BiomeTable {
    /// In the order of their definitions.
    pub all: Vec<&'static Biome>,
    fallback: &'static Biome,
}

impl BiomeTable {
    pub fn new(content: &'static Content, terrain: BiomeTerrain) -> Self {
        Self {
            all: content.biomes().iter().filter(|biome| biome.is_in(terrain)).collect(),
            fallback: &content.biomes()[0],
        }
    }

    /// The last biome that suits `climate`, or the first of all if none does.
    #[inline]
    pub fn choose(&self, climate: &Climate) -> &'static Biome {
        self.all.iter().copied().rfind(|biome| biome.suits(climate)).unwrap_or(self.fallback)
    }
}
