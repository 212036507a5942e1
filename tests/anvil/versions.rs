//! Each form that a chunk has had, and each way to store one.

use fastnbt::nbt;

use super::made::*;
use super::{ask, home_with};

#[test]
fn one_region_may_mix_every_version_with_a_palette() {
    // Over 16 kinds take 5 bits, which do not fill a long evenly.
    let dyes =
        "white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue brown green red black";
    let versions = [V1_13, V1_15, V1_16, V1_18, V1_21, V26_3];
    let chunk = |(z, version): (i32, i32)| {
        let chunk = Chunk { biome: ("desert", 2), ..Chunk::land(-1, z, version) };
        let chunk = chunk.set([-16, 5, z * 16], "oak_log[axis=x]").set([-1, 255, z * 16 + 15], "gold_block");
        (0..).zip(dyes.split(' ')).fold(chunk, |chunk, (x, dye)| chunk.set([x - 16, 4, z * 16], &format!("{dye}_wool")))
    };
    let home = home_with(Files::default().chunks("region", &(0..).zip(versions).map(chunk).collect::<Vec<_>>()));
    for z in (0..).step_by(16).take(versions.len()) {
        let script = format!(
            "getblock -4 4 {z};getblock -16 5 {z};getblock -1 255 {};count -16 -64 {z} -1 319 {0};biome -8 {z}",
            z + 15
        );
        assert_eq!(ask(&home, "mc", &script), "brown_wool; oak_log[axis=x]; gold_block; 1042; desert", "at z {z}");
    }
}

#[test]
fn numbered_blocks_are_converted_and_joined_across_chunks() {
    for version in [V1_2, V1_12] {
        let chest = nbt!({ "id": "Chest", "Items": [{ "Slot": 2_i8, "id": 264_i16, "Count": 3_i8, "Damage": 0_i16 }] });
        let west = Chunk { biome: ("desert", 2), ..Chunk::land(0, 0, version) };
        let west = west.set([0, 4, 0], "35:14").set([1, 4, 0], "17:5").set([15, 4, 5], "85:0").set_with(
            [3, 4, 3],
            "54:3",
            chest,
        );
        let home =
            home_with(Files::default().chunks("region", &[west, Chunk::land(1, 0, version).set([16, 4, 5], "85:0")]));
        assert_eq!(
            ask(&home, "mc", "getblock 0 4 0;getblock 1 4 0;getblock 15 4 5;contents 3 4 3;biome 8 8"),
            "red_wool; spruce_log[axis=x]; oak_fence[east=true,north=false,south=false,west=false]; 2 diamond 3; desert"
        );
    }
}

#[test]
fn blocks_have_todays_names_and_missing_properties_their_defaults() {
    let old = Chunk::land(0, 0, V1_13)
        .set([0, 4, 0], "grass")
        .set([1, 4, 0], "grass_path")
        .set([2, 4, 0], "sign[rotation=3]");
    let new = Chunk::land(1, 0, V26_3).set([16, -64, 0], "oak_log").set([16, 319, 0], "lever[facing=west]");
    let home = home_with(Files::default().chunks("region", &[old, new]));
    assert_eq!(
        ask(&home, "mc", "getblock 0 4 0;getblock 1 4 0;getblock 2 4 0;getblock 16 -64 0;getblock 16 319 0"),
        "short_grass; dirt_path; oak_sign[rotation=3]; oak_log[axis=y]; lever[face=wall,facing=west,powered=false]"
    );
}

#[test]
fn every_compression_is_read_in_the_region_or_beside_it_and_from_a_zip() {
    let chunk =
        |(x, compression): (i32, u8)| Chunk::land(x, -1, V1_21).set([x * 16, 4, -1], "gold_block").stored(compression);
    let chunks: Vec<_> = (0..).zip([1, 2, 3, 4, 129, 130, 131, 132]).map(chunk).collect();
    let files = Files::default().stored("region", &chunks).file("region/r.5.5.mca", []);
    let home = home_with(files.clone().file("../mc.zip", files.zip()));
    for path in ["mc", "mc.zip"] {
        assert_eq!(ask(&home, path, "count 0 4 -16 127 4 -1"), "8");
    }
}

#[test]
fn an_unfinished_chunk_is_left_out_with_no_complaint() {
    let unfinished = |x, version, status| Chunk { status, ..Chunk::land(x, 0, version) };
    let chunks =
        [Chunk::land(0, 0, V1_21), unfinished(1, V1_21, "minecraft:features"), unfinished(2, V1_13, "decorated")];
    let home = home_with(Files::default().chunks("region", &chunks));
    assert_eq!(ask(&home, "mc", "count 0 0 0 47 9 15;top 20 0"), "1024; -65");
}
