//! The chunk map, light and generated terrain.

mod at_rest;
mod light;
mod packs;
mod terrain;

use tuxel::content::Content;
use tuxel::space::ChunkPos;
use tuxel::world::World;
use tuxel::worldgen::{Generator, Terrain};

fn natural(seed: i64) -> Generator {
    Generator::new(Content::builtin(), seed, Terrain::Natural).unwrap()
}

fn load(generator: &Generator, middle: ChunkPos, rings: i32) -> World {
    let mut world = World::new(Content::builtin());
    for pos in middle.square(rings) {
        world.insert(pos, generator.chunk(pos));
    }
    world
}

/// Chunks far apart, on both sides of both axes.
fn scattered(count: i32) -> impl Iterator<Item = ChunkPos> {
    (0..count).map(|number| ChunkPos::new(number * 613 % 4001 - 2000, number * 1087 % 4003 - 2000))
}
