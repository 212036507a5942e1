//! Packing a chunk beside copying it, and a large world beside a small one.

use std::fs;

use divan::Bencher;
use tempfile::TempDir;
use tuxel::content::Content;
use tuxel::host::{Creation, Host, HostMode, LOCAL_PLAYER};
use tuxel::save::{RecordKey, Saves, Seed, Store};
use tuxel::space::DimensionId::Overworld;
use tuxel::space::{BlockPos, ColumnPos};
use tuxel::world::Column;
use tuxel::worldgen::{Generator, Terrain};

const WORLD_SIZES: [i32; 2] = [100, 100_000];

fn natural_column() -> Column {
    Generator::new(Content::builtin(), 42, Terrain::Natural).unwrap().column(ColumnPos::default())
}

#[divan::bench]
fn copy_column_baseline(bencher: Bencher) {
    let chunk = natural_column();
    bencher.bench_local(|| chunk.clone());
}

/// All that a changed chunk costs the loop's thread.
#[divan::bench]
fn pack_column(bencher: Bencher) {
    let (chunk, store) = (natural_column(), Store::temporary().unwrap());
    bencher.bench_local(|| store.put(RecordKey::Chunk(Overworld, ColumnPos::default()), &chunk));
}

#[divan::bench]
fn unpack_column(bencher: Bencher) {
    let (key, store) = (RecordKey::Chunk(Overworld, ColumnPos::default()), Store::temporary().unwrap());
    store.put(key.clone(), &natural_column());
    bencher.bench_local(|| store.get::<Column>(&key));
}

/// A folder with the world `w`, which has so many changed chunks round the origin.
fn world(chunks: i32) -> (TempDir, Saves) {
    let folder = TempDir::new().unwrap();
    let saves = Saves::locate(Some(folder.path().to_owned()), Vec::new()).unwrap();
    let creation = Creation { seed: Some(Seed(42)), terrain: Some(Terrain::Flat), ..Creation::default() };
    drop(Host::create(&saves, "w", creation, HostMode::Batch).unwrap());
    let (store, chunk, side) = (saves.open(&"w".parse().unwrap()).unwrap(), natural_column(), chunks.isqrt());
    for number in 0..chunks {
        store.put(
            RecordKey::Chunk(Overworld, ColumnPos::new(number % side - side / 2, number / side - side / 2)),
            &chunk,
        );
        if number % 4096 == 0 {
            store.spill().unwrap();
        }
    }
    store.commit(store.snapshot()).unwrap();
    (folder, saves)
}

fn open(saves: &Saves) -> Host {
    let mut host = Host::open(saves, "w", HostMode::Batch).unwrap();
    host.join(LOCAL_PLAYER).unwrap();
    host.load(Overworld, ColumnPos::default().square(2));
    host
}

#[divan::bench(args = WORLD_SIZES, sample_count = 30, sample_size = 1)]
fn open_and_load_25_chunks(bencher: Bencher, chunks: i32) {
    let (_folder, saves) = world(chunks);
    bencher.bench_local(|| drop(open(&saves)));
}

/// Until it is on the disk.
#[divan::bench(args = WORLD_SIZES, sample_count = 30, sample_size = 1)]
fn save_25_chunks(bencher: Bencher, chunks: i32) {
    let (_folder, saves) = world(chunks);
    let mut host = open(&saves);
    let mut states =
        ["stone", "dirt"].map(|name| saves.content().unwrap().parse_state(name).unwrap()).into_iter().cycle();
    bencher.bench_local(|| {
        let state = states.next().unwrap();
        ColumnPos::default()
            .square(2)
            .for_each(|pos| _ = host.sim.dimensions.overworld.world.set(BlockPos { y: 1, ..pos.origin() }, state));
        host.save_now().unwrap();
    });
}

/// Opening a world of format 1 and saving it for the first time.
#[divan::bench(args = WORLD_SIZES, sample_count = 30, sample_size = 1)]
fn upgrade(bencher: Bencher, chunks: i32) {
    const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/save/format-1/lived/world.sqlite");
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("w/world.sqlite");
    fs::create_dir(folder.path().join("w")).unwrap();
    fs::copy(RELEASED, &file).unwrap();
    let sql = |statements: &str| rusqlite::Connection::open(&file).unwrap().execute_batch(statements).unwrap();
    // Rows that are never read, each as large as a real one.
    sql(&format!(
        "WITH RECURSIVE far(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM far WHERE x < {chunks})
         INSERT INTO chunks SELECT x || ' 999', (SELECT data FROM chunks WHERE name = '0 0') FROM far"
    ));
    let saves = Saves::locate(Some(folder.path().to_owned()), Vec::new()).unwrap();
    let tables = || -> Vec<String> {
        let database = rusqlite::Connection::open(&file).unwrap();
        let mut names = database.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").unwrap();
        names.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
    };
    let released = tables();
    // A fresh copy of a large file would keep the disk busy during the sample.
    let reset = || {
        for table in tables().iter().filter(|table| !released.contains(table)) {
            sql(&format!("DROP TABLE {table}"));
        }
        sql("PRAGMA user_version = 1");
    };
    bencher.with_inputs(reset).bench_local_values(|()| {
        let mut host = Host::open(&saves, "w", HostMode::Batch).unwrap();
        host.join(LOCAL_PLAYER).unwrap();
        host.save_now().unwrap();
    });
}
