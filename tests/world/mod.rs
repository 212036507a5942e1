//! The chunk map, light and generated terrain.

mod at_rest;
mod chunks;
mod classic;
mod end;
mod jigsaw_packs;
mod jigsaws;
mod light;
mod locate;
mod natural;
mod nether;
mod packs;
mod terrain;
mod underground;
mod villages;
mod visit;

use tuxel::content::{Content, Structure};
use tuxel::space::{BlockPos, ColumnPos, DimensionId, WORLD_EDGE};
use tuxel::world::{Column, World};
use tuxel::worldgen::{Generator, Terrain};

/// The terrains that have biomes and structures.
const LANDSCAPES: [Terrain; 2] = [Terrain::Natural, Terrain::Classic];
const ORIGIN: BlockPos = BlockPos::new(0, 0, 0);

fn generator(terrain: Terrain, seed: i64) -> Generator {
    Generator::new(Content::builtin(), seed, terrain).unwrap()
}

fn natural(seed: i64) -> Generator {
    generator(Terrain::Natural, seed)
}

fn classic(seed: i64) -> Generator {
    generator(Terrain::Classic, seed)
}

fn of_dimension(dimension: DimensionId, seed: i64) -> Generator {
    Generator::of_dimension(dimension, Content::builtin(), seed, Terrain::Natural).unwrap()
}

fn load(generator: &Generator, middle: ColumnPos, rings: i32) -> World {
    let mut world = World::new(Content::builtin(), generator.heights());
    for pos in middle.square(rings) {
        world.insert(pos, generator.column(pos));
    }
    world
}

/// The structures of one piece that the generator's terrain has.
fn plain_structures(generator: &Generator) -> Vec<&'static Structure> {
    let content = Content::builtin();
    let is_replaced = |name| content.jigsaw_structures().iter().any(|jigsaw| jigsaw.replaces.contains(name));
    content
        .structures()
        .iter()
        .filter(|one| generator.terrain() == Terrain::Classic || !is_replaced(&one.name))
        .collect()
}

/// Columns far apart, on both sides of both axes.
fn scattered(count: i32) -> impl Iterator<Item = ColumnPos> {
    (0..count).map(|number| ColumnPos::new(number * 613 % 4001 - 2000, number * 1087 % 4003 - 2000))
}

/// Some of the waterfalls of rivers, in a square of this `side`: the top block of each, and its drop.
fn waterfalls(generator: &Generator, side: i32) -> impl Iterator<Item = (BlockPos, i32)> {
    let water_level = |x, z| generator.site(x, z).filter(|site| !site.is_dry()).map(|site| site.water_level);
    let grid = (0..side).step_by(4).flat_map(move |z| (0..side).step_by(4).map(move |x| (x, z)));
    let wet = grid.filter(move |&(x, z)| water_level(x, z).is_some());
    wet.flat_map(|(x, z)| (x..x + 4).map(move |x| (x, z))).filter_map(move |(x, z)| {
        let (lower, upper) = (water_level(x, z)?, water_level(x + 1, z)?);
        (upper > lower).then_some((BlockPos::new(x, upper, z), upper - lower))
    })
}

/// Hashes the names of a column's blocks and biomes, so that the hash does not depend on their ids.
fn hash(column: &Column, hasher: &mut crc32fast::Hasher) {
    let content = Content::builtin();
    for (_, chunk) in column.view().chunks() {
        for run in chunk.blocks().chunk_by(|a, b| a == b) {
            hasher.update(format!("{} {},", run.len(), content.state(run[0])).as_bytes());
        }
    }
    for biome in column.biomes.ids {
        hasher.update(content.biome(biome).name.as_bytes());
    }
    for (_, chunk) in column.view().chunks() {
        hasher.update(format!("{:?}", chunk.block_entities).as_bytes());
    }
}

/// For each of six seeds, a hash of `plain` columns, two at the world's edge, and those among `searched` columns that
/// have a structure.
fn golden_hashes(terrain: Terrain, plain: i32, searched: i32) -> [u32; 6] {
    [0, 1, -1, 1 << 32, i64::MIN, i64::MAX].map(|seed| {
        let (generator, mut hasher) = (generator(terrain, seed), crc32fast::Hasher::new());
        let edge = WORLD_EDGE / 16;
        let far = [ColumnPos::new(edge, -edge), ColumnPos::new(-edge, edge)];
        let is_built =
            |&pos: &ColumnPos| !generator.buildings(pos).is_empty() || generator.jigsaw_layout(pos).is_some();
        let built = scattered(searched).filter(is_built);
        for pos in scattered(plain).chain(far).chain(built) {
            hash(&generator.column(pos), &mut hasher);
        }
        hasher.finalize()
    })
}
