//! Sky light and block light.
//!
//! A block's light is the brightest of what it emits and what reaches it from its six neighbours, which is one less
//! than their light. Full sky light falls without loss until it meets something that [`State::dims`]. An opaque block
//! takes in no light, and none crosses a [`State::sealed`] side. Chunks that are not loaded give none. The result
//! depends only on the blocks that are loaded, never on how the blocks came to be, once the light has [caught
//! up](World::catch_up_light).

mod flood;
mod pending;
mod single_chunk;

use rustc_hash::FxHashMap;

use self::flood::{Channel, LightFlood};
pub(super) use self::pending::PendingLight;
use super::chunk::Chunk;
use super::map::World;
use crate::content::State;
use crate::space::{ChunkPos, LocalPos};

const FULL: u8 = 15;
/// With this many changes in a chunk, lighting the chunk anew is cheaper than following each change.
const MANY_CHANGES: usize = 48;

/// The blocks that have changed in a way that matters to light.
#[derive(Default)]
pub(super) struct LightChanges(FxHashMap<ChunkPos, Vec<LocalPos>>);

impl LightChanges {
    #[inline]
    pub fn note(&mut self, chunk: ChunkPos, pos: LocalPos, old: &State, new: &State) {
        let light_traits = |state: &State| (state.opaque, state.sealed, state.dims, state.light);
        if light_traits(old) != light_traits(new) {
            let changed = self.0.entry(chunk).or_default();
            if changed.len() < MANY_CHANGES {
                changed.push(pos);
            }
        }
    }
}

impl World {
    /// Adds a chunk where there is none, and lets light cross its borders.
    pub(super) fn attach(&mut self, pos: ChunkPos, mut chunk: Box<Chunk>) {
        chunk.illuminate(self.content);
        chunk.is_lit_alone = false;
        chunk.revision = self.revision;
        self.chunks.insert(pos, chunk);
        for channel in Channel::BOTH {
            let mut flood = LightFlood::new(self, channel);
            flood.open_borders(pos);
            flood.settle();
        }
    }

    /// Takes out a chunk, and the light that the chunk gave its neighbours.
    pub(super) fn detach(&mut self, pos: ChunkPos) -> Option<Box<Chunk>> {
        let chunk = self.chunks.remove(&pos)?;
        for channel in Channel::BOTH {
            let mut flood = LightFlood::new(self, channel);
            flood.close_borders(pos, &chunk);
            flood.settle();
        }
        Some(chunk)
    }

    pub(super) fn relight(&mut self, changes: LightChanges) {
        if changes.0.is_empty() {
            return;
        }
        let (many, few): (Vec<_>, Vec<_>) = changes.0.into_iter().partition(|(_, list)| list.len() == MANY_CHANGES);
        let taken: Vec<_> = many.iter().filter_map(|(pos, _)| self.chunks.remove_entry(pos)).collect();
        for channel in Channel::BOTH {
            let mut flood = LightFlood::new(self, channel);
            // Close the borders before any light is removed, since closing compares the light on the two sides of a
            // border.
            for (pos, chunk) in &taken {
                flood.close_borders(*pos, chunk);
            }
            for (chunk, list) in &few {
                for &local in list {
                    flood.remove_light(chunk.block(local));
                }
            }
            flood.settle();
        }
        for (pos, chunk) in taken {
            self.attach(pos, chunk);
        }
    }
}
