//! A short run of each target, which is the same every time.

use arbitrary::Unstructured;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Target, builds, console, input, minecraft, packs, records};

/// Some of the inputs must be taken and some not, or the target tries only half of the code.
fn run(target: Target, rounds: u64) {
    let taken = (0..rounds).filter(|&seed| {
        let mut bytes = [0; 256];
        ChaCha8Rng::seed_from_u64(seed).fill_bytes(&mut bytes);
        println!("seed {seed}");
        target(&mut Unstructured::new(&bytes)) == Ok(true)
    });
    let taken = taken.count() as u64;
    assert!((rounds / 20..rounds - rounds / 20).contains(&taken), "{taken} of {rounds} were taken");
}

#[test]
fn the_decoder_types_no_control_and_depends_on_no_split() {
    run(input::decode, 5000);
}

#[test]
fn any_keys_leave_a_whole_world() {
    run(input::play, 40);
}

#[test]
fn any_commands_leave_a_whole_world() {
    run(console::run, 100);
}

#[test]
fn a_garbled_record_is_refused_or_can_be_played() {
    run(records::open, 420);
}

#[test]
fn a_garbled_pack_is_refused_with_a_line_or_can_be_played() {
    run(packs::load, 40);
}

#[test]
fn a_garbled_file_is_refused_or_makes_a_build_within_its_size() {
    run(builds::import, 4000);
}

#[test]
fn a_garbled_minecraft_world_loses_only_what_is_damaged() {
    run(minecraft::view_and_import, 500);
}

#[test]
fn a_garbled_resource_pack_gives_only_boxes_that_can_be_drawn() {
    run(minecraft::restyle, 200);
}
