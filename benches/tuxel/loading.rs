//! Reading the assets, which every start does, and importing a million blocks.

use std::fs;
use std::path::Path;

use divan::Bencher;
use divan::counter::ItemsCount;
use tuxel::content::Content;
use tuxel::exchange::{Extract, Format};
use tuxel::host::{Creation, Host, HostMode, LOCAL_PLAYER};
use tuxel::save::Seed;
use tuxel::space::{BlockPos, Region};
use tuxel::worldgen::{Generator, Terrain};

/// 140×52×140 is a little over a million.
const BOX: Region = Region { min: BlockPos::new(0, 0, 0), max: BlockPos::new(139, 51, 139) };

/// Each run is leaked, so there are few.
#[divan::bench(sample_count = 20, sample_size = 1)]
fn assets() -> &'static Content {
    Content::load(&[]).unwrap()
}

/// The baseline: the same files as plain TOML tables.
#[divan::bench(sample_count = 20)]
fn assets_only_parsed(bencher: Bencher) {
    let entries = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect::<Vec<_>>();
    let folders = entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("assets"));
    let files = folders.iter().flat_map(|folder| entries(folder));
    let texts: Vec<String> = files.map(|path| fs::read_to_string(path).unwrap()).collect();
    bencher.bench(|| texts.iter().map(|text| text.parse::<toml::Table>().unwrap()).collect::<Vec<_>>());
}

/// A piece of natural land, with its caves and lava.
fn schematic() -> Vec<u8> {
    let generator = Generator::new(Content::builtin(), 7, Terrain::Natural).unwrap();
    let extract = Extract::gather(Content::builtin(), generator.heights(), BOX, |pos| generator.column(pos)).unwrap();
    Format::Sponge.writer().unwrap()(&extract, &mut Default::default()).unwrap()
}

/// The baseline of an import: only the file is read.
#[divan::bench(sample_count = 5)]
fn import_only_read(bencher: Bencher) {
    let bytes = schematic();
    let read = || Format::Sponge.read(&bytes, Content::builtin(), None).unwrap();
    bencher.counter(ItemsCount::new(BOX.volume() as u64)).bench_local(read);
}

/// Reading, generating the land that it replaces, placing, lighting and recording it for `undo`.
#[divan::bench(sample_count = 5, sample_size = 1)]
fn import(bencher: Bencher) {
    let (bytes, corner) = (schematic(), BlockPos::new(0, 12, 0));
    let host = || {
        Host::scratch(Content::builtin(), Creation { seed: Some(Seed(1)), ..Creation::default() }, HostMode::Batch)
            .unwrap()
    };
    bencher.counter(ItemsCount::new(BOX.volume() as u64)).with_inputs(host).bench_local_refs(|host| {
        let build = Format::Sponge.read(&bytes, Content::builtin(), None).unwrap();
        let player = host.join(LOCAL_PLAYER).unwrap();
        host.place_build(host.actor(player), build.blocks(corner), build.block_entities(corner), [], [], |_, _| {})
            .unwrap()
    });
}
