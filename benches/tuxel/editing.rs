//! The largest fills and their undo, each with its light and its history, beside loading the land that they cover.

use divan::Bencher;
use tuxel::content::Content;
use tuxel::host::{Creation, Host, HostMode};
use tuxel::worldgen::Terrain;

use crate::operator::{FLAT, Operator};

/// A terrain and a command. The first of each terrain only loads the land, and is the baseline.
const EDITS: [&str; 10] = [
    "flat: count 0 4 0 255 67 255 water",
    "flat: fill 0 4 0 255 67 255 stone",
    "flat: fill 0 4 0 255 67 255 water",
    "flat: fill 0 200 0 255 263 255 water",
    "flat: fill 0 300 0 255 300 255 stone",
    "flat: fill 0 300 0 511 300 511 stone",
    "natural: count 0 40 0 255 103 255 water",
    "natural: fill 0 40 0 255 103 255 water",
    "natural: fill 0 200 0 255 263 255 water",
    "natural: fill 0 300 0 255 300 255 stone",
];

fn prepare(edit: &str) -> (Operator, &str) {
    let (terrain, command) = edit.split_once(": ").unwrap();
    let creation = Creation { terrain: Some(if terrain == "flat" { Terrain::Flat } else { Terrain::Natural }), ..FLAT };
    (Operator::of(Host::scratch(Content::builtin(), creation, HostMode::Batch).unwrap()), command)
}

#[divan::bench(args = EDITS, sample_count = 3, sample_size = 1)]
fn edit(bencher: Bencher, edit: &str) {
    bencher.with_inputs(|| prepare(edit)).bench_local_refs(|(operator, command)| operator.run(command));
}

#[divan::bench(args = EDITS.iter().filter(|edit| edit.contains("fill")), sample_count = 3, sample_size = 1)]
fn undo(bencher: Bencher, edit: &str) {
    let edited = || {
        let (mut operator, command) = prepare(edit);
        operator.run(command);
        operator
    };
    bencher.with_inputs(edited).bench_local_refs(|operator| operator.run("undo"));
}
