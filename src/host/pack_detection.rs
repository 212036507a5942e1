//! Telling which packs made the land of a world from format 1, which did not record them.
//!
//! A pack that is given to such a world may be new to it, or may have been given all along.

use std::cmp::Ordering;

use super::chunks::EraGenerator;
use crate::content::StateId;
use crate::save::{LOCAL_PLAYER, RecordKey, Store};
use crate::sim::{Player, Sim};
use crate::space::{CHUNK_AREA, CHUNK_VOLUME, ColumnPos, DimensionId};
use crate::world::Column;

/// How many of the oldest saved chunks are sampled.
const SAMPLED_CHUNKS: usize = 64;

/// What the world has saved that could show a pack.
pub(super) struct Evidence<'a> {
    chunks: Vec<(ColumnPos, Column)>,
    player: Option<Box<Player>>,
    sim: &'a Sim,
}

impl<'a> Evidence<'a> {
    pub fn gather(store: &Store, sim: &'a Sim) -> Self {
        let chunks = store.oldest_chunks(SAMPLED_CHUNKS).into_iter().filter_map(|pos| {
            Some((pos, store.get_column(DimensionId::Overworld, pos, sim.dimensions.overworld.world.heights())?))
        });
        Self { chunks: chunks.collect(), player: store.get(&RecordKey::Player(LOCAL_PLAYER.to_owned())), sim }
    }

    /// Returns `Greater` if the world was played `with` one more pack, `Less` if `without`, and `Equal` if nothing
    /// shows which.
    pub fn compare(&self, with: &EraGenerator, without: &EraGenerator) -> Ordering {
        if self.has_something_of(with, without) {
            return Ordering::Greater;
        }
        let starts_there = |land: &EraGenerator| land.generator.start().0 == self.sim.start.0;
        (self.matching_blocks(with), starts_there(with)).cmp(&(self.matching_blocks(without), starts_there(without)))
    }

    /// Whether the world holds a block, a biome or an item that only the added pack defines.
    fn has_something_of(&self, with: &EraGenerator, without: &EraGenerator) -> bool {
        let (content, with, without) = (self.sim.content(), with.content, without.content);
        let is_its_block = |id: StateId| {
            with.has_block(&content.state(id).block.name) && !without.has_block(&content.state(id).block.name)
        };
        let is_its_biome = |name: &str| with.biome_named(name).is_ok() && without.biome_named(name).is_err();
        let mut carried = self.player.iter().flat_map(|player| player.inventory.stacks());
        carried.any(|stack| with.has_item(&stack.item.name) && !without.has_item(&stack.item.name))
            || self.chunks.iter().any(|(_, column)| {
                blocks(column).chunk_by(PartialEq::eq).any(|run| is_its_block(run[0]))
                    || (0..CHUNK_AREA).any(|stack| is_its_biome(column.biomes.name(stack, content)))
            })
    }

    /// How many of the saved blocks and biomes are what that land has there. Air says nothing, since players dig.
    fn matching_blocks(&self, land: &EraGenerator) -> usize {
        let content = self.sim.content();
        let matches = |(pos, saved): &(ColumnPos, Column)| {
            let made = land.column(*pos);
            let blocks = blocks(saved).into_iter().zip(blocks(&made)).filter(|&(a, b)| a == b && a != StateId::AIR);
            let biomes =
                (0..CHUNK_AREA).filter(|&stack| saved.biomes.name(stack, content) == made.biomes.name(stack, content));
            blocks.count() + biomes.count()
        };
        self.chunks.iter().map(matches).sum()
    }
}

/// The blocks from y 0 to 63, which are all that format 1 had.
fn blocks(column: &Column) -> [StateId; CHUNK_VOLUME] {
    column.view().chunk(0).blocks()
}
