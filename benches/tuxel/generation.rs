//! Generating and lighting columns. Flat terrain is the baseline, and for edits a change that light does not notice.

use divan::Bencher;
use divan::counter::ItemsCount;
use tuxel::content::Content;
use tuxel::space::{BlockPos, ColumnPos, DimensionId, Region};
use tuxel::world::World;
use tuxel::worldgen::{Generator, Terrain};

fn generator(seed: i64, terrain: Terrain) -> Generator {
    Generator::new(Content::builtin(), seed, terrain).unwrap()
}

fn load(generator: &Generator, chunks: impl Iterator<Item = ColumnPos>) -> World {
    let mut world = World::new(Content::builtin(), generator.heights());
    chunks.for_each(|pos| world.insert(pos, generator.column(pos)));
    world
}

/// A strip three chunks wide and 4,800 blocks long, so that it crosses many biomes. An item is a column.
#[divan::bench(args = [Terrain::Flat, Terrain::Classic, Terrain::Natural], sample_count = 5)]
fn generate_light_and_join(bencher: Bencher, terrain: Terrain) {
    let generator = generator(1, terrain);
    let strip = || (0..900).map(|number| ColumnPos::new(number / 3, number % 3));
    bencher.counter(ItemsCount::new(strip().count())).bench(|| load(&generator, strip()));
}

/// The same strip in the other dimensions. In the End it runs from the gateway through the outer islands.
#[divan::bench(args = [DimensionId::Nether, DimensionId::End], sample_count = 5)]
fn generate_light_and_join_in(bencher: Bencher, dimension: DimensionId) {
    let generator = Generator::of_dimension(dimension, Content::builtin(), 1, Terrain::Natural).unwrap();
    let strip = || (0..900).map(|number| ColumnPos::new(50 + number / 3, 3 + number % 3));
    bencher.counter(ItemsCount::new(strip().count())).bench(|| load(&generator, strip()));
}

/// What opening a world adds for its strongholds.
#[divan::bench(sample_count = 30, sample_size = 1)]
fn find_the_strongholds(bencher: Bencher) {
    let mut seeds = 0..;
    bencher.bench_local(|| generator(seeds.next().unwrap(), Terrain::Natural).strongholds());
}

#[divan::bench(args = ["village", "dungeon", "stronghold"], sample_count = 30, sample_size = 1)]
fn locate_and_put_together(bencher: Bencher, name: &str) {
    let mut seeds = 0..;
    bencher.bench_local(|| {
        generator(seeds.next().unwrap(), Terrain::Natural).locate_structure(name, BlockPos::new(0, 0, 0))
    });
}

/// What the loop's thread does when a column arrives among its neighbours, and when it leaves.
#[divan::bench(sample_count = 81, sample_size = 1)]
fn insert_and_remove(bencher: Bencher) {
    let generator = generator(1, Terrain::Natural);
    let middle = ColumnPos::containing(generator.start().0);
    let world = std::cell::RefCell::new(load(&generator, middle.square(5)));
    let mut places = middle.square(4).collect::<Vec<_>>().into_iter().cycle();
    let lit = || {
        let pos = places.next().unwrap();
        let mut chunk = generator.column(pos);
        chunk.illuminate(Content::builtin());
        (pos, chunk)
    };
    bencher.with_inputs(lit).bench_local_values(|(pos, chunk)| world.borrow_mut().insert(pos, chunk));
}

#[divan::bench(sample_count = 30, sample_size = 1)]
fn find_the_start(bencher: Bencher) {
    let mut seeds = 0..;
    bencher.bench_local(|| generator(seeds.next().unwrap(), Terrain::Natural).start());
}

#[divan::bench(args = ["poppy", "stone", "torch"])]
fn place_and_remove(bencher: Bencher, block: &str) {
    let content = Content::builtin();
    let mut world = load(&generator(1, Terrain::Flat), ColumnPos::default().square(1));
    let states = [content.parse_state(block).unwrap(), content.air()];
    bencher.bench_local(|| states.map(|state| world.set(BlockPos::new(0, 4, 0), state)));
}

#[divan::bench(args = ["stone", "glowstone", "air"], sample_count = 3)]
fn fill_four_million(bencher: Bencher, block: &str) {
    let (generator, state) = (generator(1, Terrain::Natural), Content::builtin().parse_state(block).unwrap());
    let region = Region::between(BlockPos::new(3, 1, 3), BlockPos::new(260, 60, 260));
    bencher
        .with_inputs(|| load(&generator, ColumnPos::new(8, 8).square(9)))
        .bench_local_refs(|world| world.edit(|edit| region.blocks().for_each(|pos| _ = edit.set(pos, state))));
}
