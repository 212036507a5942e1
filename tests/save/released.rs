//! What release 9f604e3 wrote opens whole. The expected answers are the ones that it gave.

use std::fs;
use std::path::Path;

use tuxel::host::Host;
use tuxel::space::BlockPos;
use tuxel::world::{BlockEntity, Sign};

use crate::support::home::{FORMAT_1, Home};
use crate::support::operator::Operator;

const CHECKSUMS: [(&str, u32); 10] = [
    ("arcade-scores.toml", 0x27301024),
    ("crashed/world.sqlite", 0x80f54ac7),
    ("crashed/world.sqlite-wal", 0xd93820ba),
    ("lived/world.sqlite", 0xdb074668),
    ("moor-pack/biomes/moor.toml", 0x45c92abf),
    ("moor-pack/blocks/moor.toml", 0x0e070944),
    ("moor-pack/trees/moor.toml", 0xce7c42a4),
    ("packed/world.sqlite", 0x8607d10a),
    ("sample/world.sqlite", 0xfa40aaaa),
    ("served/world.sqlite", 0x7ae7f182),
];

#[test]
fn the_files_have_not_been_remade() {
    for (name, checksum) in CHECKSUMS {
        assert_eq!(crc32fast::hash(&fs::read(Path::new(FORMAT_1).join(name)).unwrap()), checksum, "{name}");
    }
}

/// As it is, and after a save has upgraded it.
fn both_formats(name: &str) -> [Home; 2] {
    let upgraded = Home::released(name);
    upgraded.exec("weather clear; count -64 0 -64 63 63 63");
    [Home::released(name), upgraded]
}

#[test]
fn land_things_and_history_are_as_they_were() {
    for home in both_formats("lived") {
        home.assert_whole();
        assert_eq!(
            home.exec("pos; inventory; mobs"),
            "0.5 51 0.5 45 -4; diamond 3; iron_pickaxe 1; pig 6.141 51 6.141"
        );
        let count = |block| format!("count -64 0 -64 63 63 63 {block}");
        assert_eq!(home.exec(&["", "oak_log", "iron_ore"].map(count).join(";")), "452636; 515; 4283");

        let mut reader = Operator::of(Host::read_only(&home.saves(), "w").unwrap());
        reader.run("getblock -4 50 -6");
        let block_entity =
            |y| reader.host.sim.dimensions.overworld.world.block_entity(BlockPos::new(-4, y, -6)).unwrap();
        assert_eq!(format!("{:?}", block_entity(50).slots()[3]), "Some(7 diamond (wear 0))");
        assert_eq!(block_entity(51), &BlockEntity::Sign(Sign::written("Old farm")));

        assert_eq!(home.exec("redo; count 100 20 100 131 40 131 glass"), "21504");
        assert_eq!(home.exec(&("undo;".repeat(7) + "getblock -6 51 -6; undo; getblock -6 51 -6")), "wheat[age=0]; air");
    }
}

#[test]
fn a_piston_and_a_repeater_finish_their_pulses() {
    for home in both_formats("lived") {
        assert_eq!(home.exec("getblock 5 51 0; tick 9; getblock 5 51 0"), "air; gold_block");
        assert_eq!(
            home.exec("getblock 0 51 5; tick 18; getblock 0 51 5"),
            "redstone_lamp[lit=false]; redstone_lamp[lit=true]"
        );
    }
}

#[test]
fn a_crop_that_was_imported_then_grows_now() {
    assert_eq!(Home::released("lived").exec("tick 25000; getblock -6 51 -6"), "wheat[age=7]");
}

#[test]
fn members_keep_their_standing() {
    for home in both_formats("served") {
        let expected = "ann operator SHA256:oQ/mfcUU3RRnPrXq4ryltn66r7pQNbkEADP+XS56cHk; \
            eve banned SHA256:BoRjFlWr0Jzr6xfuqqV1cSgkMvToih+MpLQl3hvsELY; Kit player no-key";
        assert_eq!(home.exec("members"), expected);
        assert!(home.run(&["check", "w"]).success().contains("old bytes kept: 1"));
    }
}

#[test]
fn the_last_save_before_a_crash_is_there() {
    for home in both_formats("crashed") {
        assert_eq!(home.exec("getblock 1 4 1; getblock 2 4 2"), "stone; gold_block");
    }
}

#[test]
fn scores_are_listed() {
    let home = Home::flat();
    fs::copy(Path::new(FORMAT_1).join("arcade-scores.toml"), home.path("saves/arcade-scores.toml")).unwrap();
    let expected = "maze 2x2\n 1.  0:04.0  6 steps, shortest 6, seed 1\n\
        stack\n 1.     206  lines 0, level 1\n 2.     206  lines 0, level 1\n";
    assert_eq!(home.run(&["arcade", "scores"]).success(), expected);
}
