//! A short run of each target, which is the same every time.

use std::collections::{BTreeMap, BTreeSet};

use arbitrary::Unstructured;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{TARGETS, Verdict};

/// The target must feed just these `readers`. Each must take some inputs and refuse some, or only half of its code is
/// tried.
fn run(name: &str, rounds: u64, readers: &str) {
    let (_, target) = TARGETS.iter().find(|(known, _)| *known == name).unwrap();
    let mut counts = BTreeMap::<String, [u32; 2]>::new();
    for seed in 0..rounds {
        let mut bytes = [0; 256];
        ChaCha8Rng::seed_from_u64(seed).fill_bytes(&mut bytes);
        println!("seed {seed}");
        if let Ok(Verdict { reader, is_taken }) = target(&mut Unstructured::new(&bytes)) {
            counts.entry(reader).or_default()[usize::from(is_taken)] += 1;
        }
    }
    let with_both: BTreeSet<&str> =
        counts.iter().filter(|(_, both)| !both.contains(&0)).map(|(name, _)| &**name).collect();
    assert!(
        with_both == readers.split(", ").collect() && counts.len() == with_both.len(),
        "refused, taken: {counts:?}"
    );
}

#[test]
fn the_script_runs_every_target() {
    let names = TARGETS.map(|(name, _)| name).join(" ");
    assert!(include_str!("run").contains(&format!("targets=({names})")));
}

#[test]
fn the_decoder_types_no_control_and_any_reply_leaves_a_seat_that_can_draw() {
    run("decoder", 5000, "decoder, replies");
}

#[test]
fn any_keys_leave_a_whole_world() {
    run("keys", 40, "sandbox");
}

#[test]
fn any_commands_leave_a_whole_world() {
    run("console", 200, "console, script, mcfunction");
}

#[test]
fn a_garbled_record_or_world_file_is_refused_or_can_be_played() {
    run(
        "records",
        700,
        "Origin, Level, Members, SpareMembers, PackList, Pack, Region, Chunk, ChunkEntities, Player, Journal, History, \
         Edit, world.sqlite, world.sqlite-wal, unsaved.rescue",
    );
}

#[test]
fn a_garbled_file_beside_the_worlds_is_refused_or_can_be_used() {
    let of_server = if cfg!(feature = "server") { ", authorized_keys, host key, password hash" } else { "" };
    run("files", 1000, &format!("config, scores, last played{of_server}"));
}

#[test]
fn a_garbled_pack_is_refused_with_a_line_or_can_be_played() {
    run("packs", 40, "pack");
}

#[test]
fn a_garbled_file_is_refused_or_makes_a_build_within_its_size() {
    run("builds", 4000, "schem, litematic, schematic, nbt, vox, gzip");
}

#[test]
fn a_garbled_minecraft_world_loses_only_what_is_damaged() {
    run("worlds", 600, "chunk, compression, region, data file, text file, zip");
}

#[test]
fn a_garbled_resource_pack_gives_only_boxes_that_can_be_drawn() {
    run("resource-packs", 300, "png, json, zip");
}
