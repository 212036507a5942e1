//! The biomes of one column.

use std::ops::Range;

use crate::content::{BiomeId, Content};
use crate::space::CHUNK_AREA;

#[derive(Clone, Debug, PartialEq)]
pub struct BiomeMap {
    /// By [`crate::space::LocalPos::stack`].
    pub ids: [BiomeId; CHUNK_AREA],
    /// The stacks whose biome no pack defines, with the biome's name. In `ids` these have a look-alike.
    pub unknown: Vec<(Range<usize>, String)>,
}

impl Default for BiomeMap {
    fn default() -> Self {
        Self { ids: [BiomeId::default(); CHUNK_AREA], unknown: Vec::new() }
    }
}

impl BiomeMap {
    pub fn name(&self, stack: usize, content: &Content) -> &str {
        let unknown = self.unknown.iter().find(|(stacks, _)| stacks.contains(&stack));
        unknown.map_or(&content.biome(self.ids[stack]).name, |(_, name)| name)
    }

    pub fn set_by_name(&mut self, stacks: Range<usize>, name: &str, content: &Content) {
        let biome = content.biome_like(name);
        self.ids[stacks.clone()].fill(biome);
        if content.biome(biome).name != name {
            self.unknown.push((stacks, name.to_owned()));
        }
    }
}
