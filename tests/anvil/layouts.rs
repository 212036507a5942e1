//! The ways in which a world's folders may lie.

use std::fs;

use fastnbt::nbt;

use super::made::*;
use super::{ask, attempt};
use crate::exchange::files::packed;
use crate::support::home::Home;

const EACH_DIMENSION: &str =
    "getblock 1 4 1;execute in the_nether run getblock 1 4 1;execute in minecraft:the_end run getblock 1 4 1";

fn in_folders([overworld, nether, end]: [&str; 3]) -> Files {
    let land = |block| [Chunk::land(0, 0, V1_21).set([1, 4, 1], block)];
    Files::default()
        .chunks(overworld, &land("dirt"))
        .chunks(nether, &land("netherrack"))
        .chunks(end, &land("end_stone"))
}

#[test]
fn each_layout_has_three_dimensions_as_a_folder_and_as_a_zip_at_any_depth() {
    let newest = ["overworld", "the_nether", "the_end"].map(|name| format!("dimensions/minecraft/{name}/region"));
    let single = in_folders(["region", "DIM-1/region", "DIM1/region"]);
    let other_world = Files::default().chunks("old/region", &[Chunk::land(0, 0, V1_21)]);
    let layouts = [
        single.clone(),
        in_folders(newest.each_ref().map(String::as_str)),
        in_folders(["Region", "dim-1/REGION", "dim1/region"]),
        in_folders(["world/region", "world_nether/DIM-1/region", "world_the_end/DIM1/region"]),
        single
            .within("my land")
            .and(other_world)
            .file("server.properties", "\u{feff}pvp=true\r\nlevel-name=my land\r\n"),
    ];
    for (number, files) in layouts.into_iter().enumerate() {
        let home = Home::default();
        files.write(&home.path("mc"));
        fs::write(home.path("flat.zip"), files.zip()).unwrap();
        fs::write(home.path("deep.ZIP"), files.within("a/b/c/d/e/f/g").zip()).unwrap();
        for path in ["mc", "flat.zip", "deep.ZIP"] {
            assert_eq!(ask(&home, path, EACH_DIMENSION), "dirt; netherrack; end_stone", "layout {number} as {path}");
        }
    }
}

#[test]
fn a_part_of_a_world_stands_for_the_world() {
    let home = Home::default();
    in_folders(["world/region", "world_nether/DIM-1/region", "world_the_end/DIM1/region"])
        .file("world/level.dat", packed(&nbt!({})))
        .write(home.0.path());
    for path in ["world", "world/", "world/region", "world/level.dat", "world/region/r.0.0.mca"] {
        assert_eq!(ask(&home, path, EACH_DIMENSION), "dirt; netherrack; end_stone", "{path}");
    }
}

#[test]
fn several_worlds_are_named_and_one_can_be_chosen_even_in_a_zip() {
    let home = Home::default();
    let land = |folder, block| Files::default().chunks(folder, &[Chunk::land(0, 0, V1_21).set([1, 4, 1], block)]);
    fs::write(home.path("all.zip"), land("one/region", "dirt").and(land("two/region", "sand")).zip()).unwrap();
    attempt(&home, "all.zip", "pos").fails_with("it holds 2 worlds; add one to the path, after a slash: one, two");
    assert_eq!(ask(&home, "all.zip/two", "getblock 1 4 1"), "sand");
}

#[test]
fn from_26_1_the_owner_has_a_file_like_any_other_player() {
    let home = Home::default();
    let files = Files::default()
        .chunks("dimensions/minecraft/overworld/region", &[Chunk::land(0, 0, V26_3)])
        .level(nbt!({ "DataVersion": V26_3, "singleplayer_uuid": [I; 5, 6, 7, 8] }))
        .file(&format!("players/data/{STEVE}.dat"), packed(&player("minecraft:overworld", [1.5, 4.0, 1.5])))
        .file(&format!("players/data/{ALEX}.dat"), packed(&player("minecraft:overworld", [9.25, 6.0, 2.5])));
    files.write(&home.path("mc"));
    assert_eq!(ask(&home, "mc", "pos"), "9.25 6 2.5 90 -10");
}

#[test]
fn what_is_no_java_world_is_refused_with_the_cause() {
    let bedrock = Files::default().file("level.dat", [10, 0, 0, 0]).file("levelname.txt", "a").file("db/CURRENT", "M");
    let cases = [
        (bedrock, "Bedrock Edition"),
        (Files::default().file("region/r.0.0.mcr", [0; 8192]), "1.2"),
        (Files::default().file("notes.txt", "a"), "it holds no Minecraft world"),
        (Files::default().file("region/r.0.0.mca", [0; 8192]), "no finished chunk"),
    ];
    for (files, cause) in cases {
        let home = Home::default();
        files.write(&home.path("mc"));
        fs::write(home.path("mc.mcworld"), files.zip()).unwrap();
        for path in ["mc", "mc.mcworld"] {
            attempt(&home, path, "pos").fails_with(cause);
            home.run(&["import", "w", path]).fails_with(cause);
        }
        assert!(home.saves().list().unwrap().is_empty());
    }
    let home = Home::default();
    attempt(&home, "missing", "pos").fails_with("cannot view missing");
    fs::write(home.path("cut.zip"), &homestead().zip()[..500]).unwrap();
    attempt(&home, "cut.zip", "pos").fails_with("the zip is cut off or damaged");
}
